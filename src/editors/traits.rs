//! All that a legend can ask of a tile, an IntGrid value or an object.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub(super) struct Traits {
    /// Its class, its name, its enum tags or its identifier, the most general first.
    pub names: Vec<String>,
    /// An object's own come first, and override its template's and then its tile's.
    pub properties: Vec<Rc<Properties>>,
    /// A tile's number, as its layer's data has it.
    pub number: Option<u32>,
    /// A tile's tileset, and its number there.
    pub tileset: Option<(Rc<TilesetTraits>, u32)>,
    /// Whether Tiled's collision editor has given it a shape.
    pub has_shape: bool,
}

#[derive(Default)]
pub(super) struct TilesetTraits {
    pub name: String,
    pub properties: Properties,
}

/// Each value is text, as in Tiled's XML.
#[derive(Default)]
pub(super) struct Properties {
    pub own: BTreeMap<String, String>,
    /// Those of its class properties' members, and of its collision shapes.
    pub nested: BTreeMap<String, BTreeSet<String>>,
}

impl Properties {
    pub fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let nested = self.nested.get(name).into_iter().flatten();
        self.own
            .get(name)
            .into_iter()
            .chain(nested)
            .map(String::as_str)
    }

    pub fn nest(&mut self, other: Self) {
        for (name, value) in other.own {
            self.nested.entry(name).or_default().insert(value);
        }
        for (name, values) in other.nested {
            self.nested.entry(name).or_default().extend(values);
        }
    }
}

impl Traits {
    pub fn own_value(&self, property: &str) -> Option<&str> {
        let mut values = self
            .properties
            .iter()
            .filter_map(|properties| properties.own.get(property));
        values.next().map(String::as_str)
    }

    /// What it says of a property itself, and what its tileset does.
    pub fn values<'a>(&'a self, property: &'a str) -> impl Iterator<Item = &'a str> {
        let mut own = self.properties.iter().map(Rc::as_ref);
        let nearest = own.find(|properties| properties.values(property).next().is_some());
        let of_tileset = self.tileset.iter().map(|(tileset, _)| &tileset.properties);
        nearest
            .into_iter()
            .chain(of_tileset)
            .flat_map(move |properties| properties.values(property))
    }
}

/// `None` for a value that is neither true nor false.
pub(super) fn truth_of(value: &str) -> Option<bool> {
    match value {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// A JSON value as a property's text.
pub(super) fn text_of(value: &serde_json::Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}
