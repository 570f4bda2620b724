//! An entry of a legend, and whether it picks a tile or an object. This is the one place that decides it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::scene::{Layer, Result};
use super::traits::{Traits, text_of, truth_of};

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    /// Of a layer, a group, a class, an object, an IntGrid value, or a property that is true.
    Name(String),
    Selector(Selector),
}

/// All of its keys must hold.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Selector {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<bool>,
}

/// Why an entry picks something. Its own marker goes before its layer's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pick {
    ByItself,
    ByItsLayer,
}

impl Entry {
    /// An error is its cause.
    pub fn new(given: &Value) -> Result<Self> {
        if let Some(name) = given.as_str() {
            return Ok(Self::Name(name.to_owned()));
        }
        if !given.is_object() {
            return Err(format!("{given} is neither"));
        }
        let mut selector = Selector::deserialize(given)
            .map_err(|error| error.to_string().replace("field", "key"))?;
        selector
            .tiles
            .iter_mut()
            .for_each(|tiles| tiles.sort_unstable());
        match selector {
            _ if selector == Selector::default() => Err("a selector needs a key".to_owned()),
            Selector {
                value: Some(_),
                property: None,
                ..
            } => Err("`value` goes with `property`".to_owned()),
            Selector {
                shape: Some(false), ..
            } => Err("`shape` can only be true".to_owned()),
            _ => Ok(Self::Selector(selector)),
        }
    }

    /// The layer or the group that it names, if it may name one.
    pub fn layer(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Selector(selector) => selector.layer.as_deref(),
        }
    }

    /// Whether it asks for nothing more than a layer.
    pub fn may_be_a_whole_layer(&self) -> bool {
        match self {
            Self::Name(_) => true,
            Self::Selector(selector) => {
                *selector
                    == Selector {
                        layer: selector.layer.clone(),
                        ..Selector::default()
                    }
            }
        }
    }

    /// It is an error if the thing's property is neither true nor false, or is both.
    pub fn picks(&self, thing: &Traits, layer: &Layer) -> Result<Option<Pick>> {
        let is_in_layer = self
            .layer()
            .is_some_and(|name| layer.depth_of(name).is_some());
        if is_in_layer && self.may_be_a_whole_layer() && !layer.is_picture_of_values {
            let is_its_name = matches!(self, Self::Name(name) if thing.names.contains(name));
            return Ok(Some(if is_its_name {
                Pick::ByItself
            } else {
                Pick::ByItsLayer
            }));
        }
        let is_picked = match self {
            Self::Name(name) => thing.names.contains(name) || is_true(name, thing, layer)?,
            Self::Selector(_) if self.may_be_a_whole_layer() => false,
            Self::Selector(selector) => {
                (is_in_layer || selector.layer.is_none()) && selector.holds(thing, layer)?
            }
        };
        Ok(is_picked.then_some(Pick::ByItself))
    }
}

impl Selector {
    /// All but its `layer`.
    fn holds(&self, thing: &Traits, layer: &Layer) -> Result<bool> {
        let number = match (&self.tileset, &thing.tileset) {
            (None, _) => thing.number,
            (Some(name), Some((tileset, number))) if *name == tileset.name => Some(*number),
            _ => return Ok(false),
        };
        let is_listed =
            |tiles: &Vec<u32>| number.is_some_and(|number| tiles.binary_search(&number).is_ok());
        if !self.tiles.as_ref().is_none_or(is_listed) || self.shape.is_some() && !thing.has_shape {
            return Ok(false);
        }
        Ok(match (&self.property, &self.value) {
            (None, _) => true,
            (Some(property), None) => is_true(property, thing, layer)?,
            (Some(property), Some(wanted)) => thing
                .own_value(property)
                .is_some_and(|value| is_value(value, wanted)),
        })
    }
}

pub(super) fn is_value(text: &str, wanted: &Value) -> bool {
    match wanted {
        &Value::Bool(wanted) => truth_of(text) == Some(wanted),
        Value::Number(wanted) => text.parse().ok() == wanted.as_f64(),
        _ => text == text_of(wanted),
    }
}

fn is_true(property: &str, thing: &Traits, layer: &Layer) -> Result<bool> {
    let of_layer = layer
        .path
        .iter()
        .flat_map(|part| part.properties.values(property));
    let mut truth = None;
    for value in thing.values(property).chain(of_layer) {
        let with_value = |value: Value| json!({"property": property, "value": value});
        let Some(said) = truth_of(value) else {
            let mut message = format!(
                "In the layer {:?}, the property {property:?} has the value {value:?}, which is neither true nor false.",
                layer.name()
            );
            message += &match thing.own_value(property) == Some(value) {
                true => format!(
                    " To pick what has that value, put {} in the legend.",
                    with_value(value.into())
                ),
                false => format!(
                    " Pick those tiles by {}, or by their numbers.",
                    where_it_is(thing, layer)
                ),
            };
            return Err(message);
        };
        if truth.replace(said) == Some(!said) {
            return Err(format!(
                "In the layer {:?}, the property {property:?} is both true and false for {}. Put {} in the legend to go \
                 by what each says itself, or pick by {}.",
                layer.name(),
                thing
                    .number
                    .map_or("an object".to_owned(), |number| format!("tile {number}")),
                with_value(true.into()),
                where_it_is(thing, layer)
            ));
        }
    }
    Ok(truth == Some(true))
}

/// The selectors that pick a thing whatever its properties.
fn where_it_is(thing: &Traits, layer: &Layer) -> String {
    let of_tileset = thing
        .tileset
        .as_ref()
        .map(|(tileset, _)| json!({"tileset": tileset.name}));
    let of_shape = thing.has_shape.then(|| json!({"shape": true}));
    let selectors = [Some(json!({"layer": layer.name()})), of_tileset, of_shape];
    let shown: Vec<String> = selectors.iter().flatten().map(Value::to_string).collect();
    shown.join(" or ")
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => json!(name).fmt(f),
            Self::Selector(selector) => json!(selector).fmt(f),
        }
    }
}
