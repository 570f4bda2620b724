//! As much of Tiled's JSON as says where things are, and what they are called.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::data::Data;
use super::xml;
use crate::editors::scene::{Result, from_json, not_as_saved};
use crate::editors::traits::{Properties, text_of};
use crate::input::request::to_utf8;

/// Each file may be in either form, whatever the others are in.
pub(super) fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let text = to_utf8(file).map_err(|error| error.to_string())?;
    if text.trim_ascii_start().starts_with(b"<") {
        let xml = encoding_rs::UTF_8.decode_without_bom_handling(&text).0;
        serde_json::from_value(xml::to_json(&xml)?).map_err(not_as_saved)
    } else {
        from_json(&text)
    }
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    #[serde(default)]
    pub hexsidelength: f64,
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
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub properties: Value,
    /// Those of a group.
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that has the rest.
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Vertex,
    /// With `grid`, a layer draws each tile at the size of its cell.
    pub tilerendersize: String,
    pub objectalignment: String,
    pub properties: Value,
    pub tiles: Tiles,
    /// Before Tiled 1.2, its tiles' properties stood here, by their numbers.
    pub tileproperties: BTreeMap<String, Value>,
}

/// Only those that have something to say.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ByNumber(BTreeMap<String, Tile>),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    /// Tiled 1.9 alone calls it `class`.
    pub r#type: String,
    pub class: String,
    pub properties: Value,
    /// Its collision shapes.
    pub objectgroup: Shapes,
    /// In a collection of images: the size of its image, and of the part that it uses.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    pub properties: Value,
    pub objects: Vec<Object>,
}

/// `saved` is a list of names and values. Before Tiled 1.2 it is an object, as the value of a class property is.
pub(super) fn properties_of(saved: &Value) -> Properties {
    let listed = saved
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|property| {
            // XML has a class property's members in a list of their own.
            Some((
                property["name"].as_str()?,
                property.get("properties").or(property.get("value"))?,
            ))
        });
    let members = saved.as_object().into_iter().flatten();
    let mut properties = Properties::default();
    for (name, value) in listed.chain(members.map(|(name, value)| (name.as_str(), value))) {
        match value {
            Value::Array(_) | Value::Object(_) => properties.nest(properties_of(value)),
            _ => _ = properties.own.insert(name.to_owned(), text_of(value)),
        }
    }
    properties
}

/// What it leaves out comes from its template.
#[derive(Default, Deserialize)]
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
    pub properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
