//! A project's definitions, arranged once for all its levels to look up.

use std::collections::HashMap;
use std::rc::Rc;

use super::format::{self, Definitions, LayerDefinition, Rule};
use crate::editors::traits::{Properties, TilesetTraits, Traits};
use crate::editors::vocabulary::Vocabulary;

#[derive(Default)]
pub(super) struct Catalogue {
    pub layers: HashMap<String, LayerDefinition>,
    pub rules: HashMap<i64, Rule>,
    pub tilesets: HashMap<i64, Tileset>,
    pub vocabulary: Vocabulary,
}

pub(super) struct Tileset {
    traits: Rc<TilesetTraits>,
    /// Those that have tags or custom data.
    tiles: HashMap<u32, Traits>,
    pub tile_size: Option<f64>,
}

impl From<Definitions> for Catalogue {
    fn from(definitions: Definitions) -> Self {
        let mut catalogue = Self::default();
        let vocabulary = &mut catalogue.vocabulary;
        vocabulary.classes.extend(
            definitions
                .entities
                .into_iter()
                .map(|entity| entity.identifier),
        );
        for saved in definitions.tilesets {
            catalogue
                .tilesets
                .insert(saved.uid, Tileset::new(saved, vocabulary));
        }
        for mut layer in definitions.layers {
            vocabulary.layers.insert(layer.identifier.clone());
            let values = layer.int_grid_values.iter();
            vocabulary.classes.extend(
                values.map(|defined| value_name(&layer.identifier, defined.value, Some(&layer))),
            );
            let rules = layer
                .auto_rule_groups
                .drain(..)
                .flat_map(|group| group.rules);
            catalogue.rules.extend(rules.map(|rule| (rule.uid, rule)));
            catalogue.layers.insert(layer.identifier.clone(), layer);
        }
        catalogue
    }
}

impl Tileset {
    fn new(saved: format::Tileset, vocabulary: &mut Vocabulary) -> Self {
        let mut tiles: HashMap<u32, Traits> = HashMap::new();
        for tag in saved.enum_tags {
            for id in tag.tile_ids {
                tiles
                    .entry(id)
                    .or_default()
                    .names
                    .push(tag.enum_value_id.clone());
            }
            vocabulary.classes.insert(tag.enum_value_id);
        }
        for custom in saved.custom_data {
            let properties = Properties {
                own: [("data".to_owned(), custom.data)].into(),
                ..Properties::default()
            };
            vocabulary.add_properties(&properties);
            tiles
                .entry(custom.tile_id)
                .or_default()
                .properties
                .push(properties.into());
        }
        vocabulary
            .tilesets
            .extend(Some(saved.identifier.clone()).filter(|name| !name.is_empty()));
        let traits = TilesetTraits {
            name: saved.identifier,
            ..TilesetTraits::default()
        };
        Self {
            traits: traits.into(),
            tiles,
            tile_size: saved.tile_grid_size,
        }
    }

    pub fn traits_of(&self, id: u32) -> Traits {
        Traits {
            tileset: Some((self.traits.clone(), id)),
            ..self.tiles.get(&id).cloned().unwrap_or_default()
        }
    }
}

/// An IntGrid value with no identifier goes by its layer and its number, as in `Collisions:1`.
pub(super) fn value_name(layer: &str, value: u32, definition: Option<&LayerDefinition>) -> String {
    let mut values = definition
        .into_iter()
        .flat_map(|layer| &layer.int_grid_values);
    let identifier = values
        .find(|defined| defined.value == value)
        .and_then(|defined| defined.identifier.clone());
    identifier.unwrap_or_else(|| format!("{layer}:{value}"))
}
