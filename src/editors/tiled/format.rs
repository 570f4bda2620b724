//! As much of Tiled's JSON as says where things are, and what they are called.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::xml;
use crate::editors::scene::{Result, from_json, not_as_saved};
use crate::input::request::to_utf8;

/// Each file may be in either form, whatever the others are in.
pub(super) fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let text = to_utf8(file).map_err(|error| error.to_string())?;
    if text.trim_ascii_start().starts_with(b"<") {
        serde_json::from_value(xml::to_json(&String::from_utf8_lossy(&text))?).map_err(not_as_saved)
    } else {
        from_json(&text)
    }
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub r#type: String,
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Box<RawValue>>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// Those of a group.
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// A list of numbers, or else text in the layer's encoding.
    pub data: Box<RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that has the rest.
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    /// Tiled 1.9 alone calls it `class`.
    pub r#type: String,
    pub class: String,
    pub properties: Vec<Property>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

/// The boolean properties. Later ones override earlier ones.
pub(super) fn flags<'a>(
    properties: impl IntoIterator<Item = &'a Property>,
) -> BTreeMap<&'a String, bool> {
    let flag = |property: &'a Property| Some((&property.name, property.value.as_bool()?));
    properties.into_iter().filter_map(flag).collect()
}

/// The names of those that end up true.
pub(super) fn true_flags<'a>(
    properties: impl IntoIterator<Item = &'a Property>,
) -> impl Iterator<Item = &'a String> {
    flags(properties)
        .into_iter()
        .filter_map(|(name, is_set)| is_set.then_some(name))
}

/// What it leaves out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub template: Option<String>,
    pub name: Option<String>,
    pub r#type: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<Vec<Vertex>>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
