//! From an LDtk level to a scene.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::format::{self, Definitions, Entity, Level};
use crate::editors::scene::{Block, Layer, Object, Result, Scene, checked_cell, checked_size};
use crate::editors::shape::{Outline, Shape};

pub(super) fn scene_of(
    name: String,
    level: Level,
    definitions: &Definitions,
    file: PathBuf,
) -> Result<Scene> {
    let mut layers = Vec::new();
    for saved in level.layer_instances.unwrap_or_default() {
        layers.extend(
            layers_of(saved, definitions)
                .map_err(|fault| format!("In the level {name}: {fault}"))?,
        );
    }
    let main_layer = layers
        .iter()
        .find(|layer| layer.tiles_need_roles)
        .or(layers.first());
    let cell = main_layer
        .ok_or_else(|| format!("The level {name} has no layers."))?
        .cell;
    let mut names = defined_names(definitions);
    for layer in &layers {
        let things = layer
            .tile_names
            .values()
            .chain(layer.objects.iter().map(|object| &object.names));
        names.extend(
            things
                .flatten()
                .chain([&layer.name])
                .filter(|name| !name.is_empty())
                .cloned(),
        );
    }
    Ok(Scene {
        name: Some(name),
        file,
        extent: Some([level.px_wid, level.px_hei]),
        cell,
        layers,
        names,
    })
}

/// An IntGrid layer may also paint tiles. Its name does not cover those, so they get a layer with none.
fn layers_of(saved: format::Layer, definitions: &Definitions) -> Result<Vec<Layer>> {
    let (offset, cell) = (
        [saved.offset_x, saved.offset_y],
        checked_cell([saved.grid_size; 2])?,
    );
    let block = |tile: &format::Tile| Block {
        corner: tile
            .px
            .map(|pixels| (f64::from(pixels) / saved.grid_size).round() as i64),
        width: 1,
        // 0 would be no tile.
        tiles: vec![tile.id.saturating_add(1)],
    };
    let mut picture = Layer {
        name: saved.identifier,
        offset,
        cell,
        blocks: saved
            .grid_tiles
            .iter()
            .chain(&saved.auto_layer_tiles)
            .map(block)
            .collect(),
        objects: saved.entity_instances.into_iter().map(object_of).collect(),
        ..Layer::default()
    };
    let tileset = definitions
        .tilesets
        .iter()
        .find(|tileset| Some(tileset.uid) == saved.tileset);
    picture.name_tiles(|tile| {
        let tags = tileset.iter().flat_map(|tileset| &tileset.enum_tags);
        tags.filter(|tag| tag.tile_ids.contains(&(tile - 1)))
            .map(|tag| tag.enum_value_id.clone())
            .collect()
    });
    if saved.kind != "IntGrid" && saved.int_grid_csv.is_empty() {
        return Ok(vec![picture]);
    }

    let name = std::mem::take(&mut picture.name);
    let (count, found) = (
        checked_size(saved.cols, saved.rows)?.cells(),
        saved.int_grid_csv.len(),
    );
    if found != count {
        return Err(format!(
            "The layer {name:?} needs {count} values for its size, and has {found}."
        ));
    }
    let mut values = Layer {
        name: name.clone(),
        offset,
        cell,
        blocks: vec![Block {
            corner: [0, 0],
            width: saved.cols,
            tiles: saved.int_grid_csv,
        }],
        tiles_need_roles: true,
        ..Layer::default()
    };
    values.name_tiles(|value| vec![value_name(&name, value, definitions)]);
    Ok(vec![values, picture])
}

fn object_of(entity: Entity) -> Object {
    Object {
        names: vec![entity.identifier],
        shape: Shape::anchored(
            Outline::Box,
            entity.px,
            entity.pivot,
            [entity.width, entity.height],
        ),
        misfit: None,
    }
}

/// One with no identifier goes by its layer and its number, as in `Collisions:1`.
fn value_name(layer: &str, value: u32, definitions: &Definitions) -> String {
    let layers = definitions
        .layers
        .iter()
        .filter(|defined| defined.identifier == layer);
    let defined = layers
        .flat_map(|layer| &layer.int_grid_values)
        .find(|defined| defined.value == value);
    defined
        .and_then(|defined| defined.identifier.clone())
        .unwrap_or_else(|| format!("{layer}:{value}"))
}

fn defined_names(definitions: &Definitions) -> BTreeSet<String> {
    let mut names: BTreeSet<_> = definitions
        .entities
        .iter()
        .map(|entity| entity.identifier.clone())
        .collect();
    for layer in &definitions.layers {
        names.insert(layer.identifier.clone());
        names.extend(
            layer
                .int_grid_values
                .iter()
                .map(|defined| value_name(&layer.identifier, defined.value, definitions)),
        );
    }
    let tags = definitions
        .tilesets
        .iter()
        .flat_map(|tileset| &tileset.enum_tags);
    names.extend(tags.map(|tag| tag.enum_value_id.clone()));
    names
}
