//! All that some maps define for a legend to pick by, and offering it in a bounded length.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde_json::json;

use super::selector::{Entry, is_value};
use super::traits::{Properties, Traits, truth_of};

const MOST_BYTES_LISTED: usize = 1500;
/// A property of free text has as many values as there are objects.
const MOST_VALUES_OFFERED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    /// Groups too.
    pub(super) layers: BTreeSet<String>,
    pub(super) tilesets: BTreeSet<String>,
    /// Classes, enum tags and IntGrid values.
    pub(super) classes: BTreeSet<String>,
    /// These are offered last, since there may be one for each object.
    pub(super) object_names: BTreeSet<String>,
    properties: BTreeMap<String, BTreeSet<String>>,
    pub(super) has_shapes: bool,
}

impl Vocabulary {
    pub fn extend(&mut self, other: &Self) {
        self.layers.extend(other.layers.iter().cloned());
        self.tilesets.extend(other.tilesets.iter().cloned());
        self.classes.extend(other.classes.iter().cloned());
        self.object_names.extend(other.object_names.iter().cloned());
        for (name, values) in &other.properties {
            self.properties
                .entry(name.clone())
                .or_default()
                .extend(values.iter().cloned());
        }
        self.has_shapes |= other.has_shapes;
    }

    pub(super) fn add_properties(&mut self, properties: &Properties) {
        for name in properties.own.keys().chain(properties.nested.keys()) {
            let values = self.properties.entry(name.clone()).or_default();
            values.extend(properties.values(name).map(str::to_owned));
        }
    }

    pub(super) fn add_tile(&mut self, tile: &Traits) {
        self.classes.extend(tile.names.iter().cloned());
        tile.properties
            .iter()
            .for_each(|properties| self.add_properties(properties));
        self.has_shapes |= tile.has_shape;
    }

    /// Whether it has every word of an entry. One that it lacks is a typo, which would make walls vanish.
    pub(super) fn defines(&self, entry: &Entry) -> bool {
        let selector = match entry {
            Entry::Name(name) => {
                let mut sets = [&self.layers, &self.classes, &self.object_names].into_iter();
                return sets.any(|set| set.contains(name)) || self.properties.contains_key(name);
            }
            Entry::Selector(selector) => selector,
        };
        let has_value = |values: &BTreeSet<String>| {
            selector
                .value
                .as_ref()
                .is_none_or(|wanted| values.iter().any(|value| is_value(value, wanted)))
        };
        selector
            .layer
            .iter()
            .all(|layer| self.layers.contains(layer))
            && selector
                .tileset
                .iter()
                .all(|tileset| self.tilesets.contains(tileset))
            && selector
                .property
                .iter()
                .all(|name| self.properties.get(name).is_some_and(has_value))
            && (selector.shape.is_none() || self.has_shapes)
    }
}

/// One or two sentences.
impl Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_flag =
            |values: &BTreeSet<String>| values.iter().all(|value| truth_of(value).is_some());
        let (flags, valued): (Vec<_>, Vec<_>) = self
            .properties
            .iter()
            .partition(|(_, values)| is_flag(values));
        let mut names: BTreeSet<&String> = self.layers.iter().chain(&self.classes).collect();
        names.extend(flags.iter().map(|&(name, _)| name));
        let object_names = self
            .object_names
            .iter()
            .filter(|name| !names.contains(name));
        write!(
            f,
            "The names are {}.",
            listed(
                names
                    .iter()
                    .copied()
                    .chain(object_names)
                    .map(|name| json!(name))
            )
        )?;

        let shapes = self.has_shapes.then(|| json!({"shape": true}));
        let values = valued.iter().flat_map(|(name, values)| {
            values
                .iter()
                .take(MOST_VALUES_OFFERED)
                .map(move |value| json!({"property": name, "value": value}))
        });
        let tilesets = self
            .tilesets
            .iter()
            .map(|name| json!({"tileset": name, "tiles": [0]}));
        let selectors = listed(shapes.into_iter().chain(values).chain(tilesets));
        if selectors.is_empty() {
            return Ok(());
        }
        write!(f, " Selectors can pick too, as in {selectors}.")
    }
}

/// As many as fit.
pub(super) fn listed(items: impl IntoIterator<Item: Display>) -> String {
    let (mut shown, mut room, mut is_cut) = (Vec::new(), MOST_BYTES_LISTED, false);
    for item in items.into_iter().map(|item| item.to_string()) {
        match room.checked_sub(item.len() + ", ".len()) {
            Some(left) => {
                room = left;
                shown.push(item);
            }
            None => is_cut = true,
        }
    }
    shown.extend(is_cut.then(|| "…".to_owned()));
    shown.join(", ")
}
