//! From an LDtk level to a scene.

use std::path::PathBuf;

use super::catalogue::{Catalogue, value_name};
use super::format::{self, Entity, Level};
use crate::editors::scene::{
    Block, Layer, LayerTraits, Object, Result, Scene, Tile, checked_cell, checked_size,
};
use crate::editors::shape::{Outline, Shape};
use crate::editors::traits::Traits;

pub(super) fn scene_of(
    name: String,
    level: Level,
    catalogue: &Catalogue,
    file: PathBuf,
) -> Result<Scene> {
    let mut layers = Vec::new();
    for saved in level.layer_instances.unwrap_or_default() {
        layers.extend(
            layers_of(saved, catalogue).map_err(|fault| format!("In the level {name}: {fault}"))?,
        );
    }
    let main_layer = layers
        .iter()
        .find(|layer| layer.has_values)
        .or(layers.first());
    let cell = main_layer
        .ok_or_else(|| format!("The level {name} has no layers."))?
        .cell;
    let mut vocabulary = catalogue.vocabulary.clone();
    for layer in &layers {
        vocabulary.layers.insert(layer.name().to_owned());
        let tiles = layer.tiles.iter().map(|tile| &tile.traits);
        let things = tiles.chain(layer.objects.iter().map(|object| &object.traits));
        things.for_each(|thing| vocabulary.add_tile(thing));
    }
    Ok(Scene {
        stagger: None,
        name: Some(name),
        file,
        extent: Some([level.px_wid, level.px_hei]),
        cell,
        layers,
        vocabulary,
    })
}

/// An IntGrid layer may also paint tiles, which get a layer of their own.
fn layers_of(saved: format::Layer, catalogue: &Catalogue) -> Result<Vec<Layer>> {
    let own = LayerTraits {
        name: saved.identifier.clone(),
        properties: Default::default(),
    };
    let (path, cell) = (vec![own.into()], checked_cell([saved.grid_size; 2])?);
    let blank = || Layer {
        path: path.clone(),
        offset: [saved.offset_x, saved.offset_y],
        cell,
        ..Layer::default()
    };
    let has_values = saved.kind == "IntGrid" || !saved.int_grid_csv.is_empty();
    let tiles = saved.grid_tiles.iter().chain(&saved.auto_layer_tiles);
    let mut picture = Layer {
        blocks: tiles
            .map(|tile| block_of(tile, &saved, catalogue))
            .collect(),
        objects: saved.entity_instances.iter().map(object_of).collect(),
        is_picture_of_values: has_values,
        ..blank()
    };
    picture.describe_tiles(|number| tile_of(number - 1, has_values, &saved, catalogue));
    if !has_values {
        return Ok(vec![picture]);
    }

    let (name, mut values) = (&saved.identifier, blank());
    let (count, found) = (
        checked_size(saved.cols, saved.rows)?.cells(),
        saved.int_grid_csv.len(),
    );
    if found != count {
        return Err(format!(
            "The layer {name:?} needs {count} values for its size, and has {found}."
        ));
    }
    values.has_values = true;
    values.blocks.push(Block {
        corner: [0, 0],
        width: saved.cols,
        tiles: saved.int_grid_csv,
        shift: [0.0; 2],
    });
    values.describe_tiles(|value| Tile {
        traits: Traits {
            names: vec![value_name(name, value, catalogue.layers.get(name))],
            number: Some(value),
            ..Traits::default()
        },
        drawn: [[0.0; 2], cell],
    });
    Ok(vec![values, picture])
}

/// A rule's tile belongs to the cell that the rule has matched. Each of a stamp's belongs where it would be without
/// the rule's offset.
fn block_of(tile: &format::Tile, layer: &format::Layer, catalogue: &Catalogue) -> Block {
    let drawn_at = tile.px.map(f64::from);
    let nearest = |offset: [f64; 2]| {
        [0, 1].map(|axis| ((drawn_at[axis] - offset[axis]) / layer.grid_size).round() as i64)
    };
    let corner = match (&tile.source[..], layer.cols as i64) {
        (&[rule, index], cols @ 1..) => match catalogue.rules.get(&rule) {
            Some(rule) if rule.tile_mode == "Stamp" => {
                nearest([rule.tile_x_offset, rule.tile_y_offset])
            }
            _ => [index % cols, index / cols],
        },
        _ => nearest([0.0; 2]),
    };
    let corner = corner.map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()));
    Block {
        corner,
        width: 1,
        // 0 would be no tile.
        tiles: vec![tile.id.saturating_add(1)],
        shift: [0, 1].map(|axis| drawn_at[axis] - corner[axis] as f64 * layer.grid_size),
    }
}

/// The numbers in an IntGrid layer's data are its values, and not its tiles.
fn tile_of(
    id: u32,
    is_picture_of_values: bool,
    layer: &format::Layer,
    catalogue: &Catalogue,
) -> Tile {
    let tileset = layer.tileset.and_then(|uid| catalogue.tilesets.get(&uid));
    let size = tileset
        .and_then(|tileset| tileset.tile_size)
        .unwrap_or(layer.grid_size);
    let definition = catalogue.layers.get(&layer.identifier);
    let pivot = definition.map_or([0.0; 2], |layer| [layer.tile_pivot_x, layer.tile_pivot_y]);
    let top_left = pivot.map(|pivot| pivot * (layer.grid_size - size));
    Tile {
        traits: Traits {
            number: (!is_picture_of_values).then_some(id),
            ..tileset
                .map(|tileset| tileset.traits_of(id))
                .unwrap_or_default()
        },
        drawn: [top_left, top_left.map(|at| at + size)],
    }
}

fn object_of(entity: &Entity) -> Object {
    Object {
        traits: Traits {
            names: vec![entity.identifier.clone()],
            ..Traits::default()
        },
        shape: Shape::anchored(
            Outline::Box,
            entity.px,
            entity.pivot,
            [entity.width, entity.height],
        ),
        misfit: None,
    }
}
