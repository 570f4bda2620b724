//! One level of any editor. Positions are in pixels, as x and then y.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::shape::{Point, Shape};
use super::tiled::Stagger;
use super::traits::{Properties, Traits};
use super::vocabulary::Vocabulary;
use crate::input::grid::CellLimit;
use crate::input::request::to_utf8;
use crate::solver::grid::Size;

/// An error is one sentence for a designer.
pub(super) type Result<T> = std::result::Result<T, String>;

pub(crate) struct Scene {
    /// That of a level in a project.
    pub name: Option<String>,
    /// The file that has its layers.
    pub file: PathBuf,
    /// An infinite map has none.
    pub(super) extent: Option<Point>,
    /// The size of a cell, unless the layers that have roles say otherwise.
    pub(super) cell: Point,
    /// Only a hexagonal map has one.
    pub(super) stagger: Option<Stagger>,
    pub(super) layers: Vec<Layer>,
    /// All that it, its tilesets or its project define.
    pub vocabulary: Vocabulary,
}

#[derive(Default)]
pub(super) struct Layer {
    /// Its groups from the outermost, and then itself.
    pub path: Vec<Rc<LayerTraits>>,
    pub offset: Point,
    pub cell: Point,
    pub blocks: Vec<Block>,
    /// The different tiles in those blocks.
    pub tiles: Vec<Tile>,
    /// An IntGrid's values are there for the game, while tiles may be only a picture.
    pub has_values: bool,
    /// Whether these are the tiles that an IntGrid layer paints. Its name alone does not cover them.
    pub is_picture_of_values: bool,
    /// Whether its cells are drawn as diamonds or hexagons, so that pixels say nothing of rows and columns.
    pub is_projected: bool,
    pub objects: Vec<Object>,
}

pub(super) struct LayerTraits {
    pub name: String,
    pub properties: Properties,
}

/// Rows of tiles, with 0 for none.
pub(super) struct Block {
    /// In the layer's own cells.
    pub corner: [i64; 2],
    pub width: usize,
    /// The editor's numbers, until `Layer::describe_tiles` makes them places in `Layer::tiles`, from 1.
    pub tiles: Vec<u32>,
    /// How far an LDtk rule has moved them.
    pub shift: Point,
}

pub(super) struct Tile {
    pub traits: Traits,
    /// The corners of its picture, from the top left of its cell.
    pub drawn: [Point; 2],
}

pub(super) struct Object {
    pub traits: Traits,
    pub shape: Shape,
    /// Why its cells cannot be told.
    pub misfit: Option<&'static str>,
}

impl Layer {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", |own| &own.name)
    }

    /// How many groups lie around the innermost part of its path that has this name.
    pub fn depth_of(&self, name: &str) -> Option<usize> {
        self.path.iter().rposition(|part| part.name == name)
    }

    pub fn is_of_tiles(&self) -> bool {
        !self.blocks.is_empty() && !self.has_values && !self.is_picture_of_values
    }

    /// Fills `tiles` with those that are in use.
    pub fn describe_tiles(&mut self, describe: impl Fn(u32) -> Tile) {
        const RECENT: usize = 1 << 12;
        // An empty cell is looked up like any other, which spares a branch that is hard to predict.
        let mut places = HashMap::from([(0, 0)]);
        // Most numbers are found here, which is far quicker than hashing.
        let mut recent = vec![(0, 0); RECENT];
        let numbers = self.blocks.iter_mut().flat_map(|block| &mut block.tiles);
        numbers.for_each(|number| {
            let slot = &mut recent[*number as usize % RECENT];
            if slot.0 != *number {
                let place = places.entry(*number).or_insert_with(|| {
                    self.tiles.push(describe(*number));
                    self.tiles.len() as u32
                });
                *slot = (*number, *place);
            }
            *number = slot.1;
        });
    }
}

impl Block {
    /// Each wanted tile's cell, and its index in `Layer::tiles`. `is_wanted` gets that index plus 1, or 0 for no tile.
    pub fn placed(
        &self,
        is_wanted: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = ([i64; 2], usize)> {
        let [left, top] = self.corner;
        let rows = self.tiles.chunks(self.width.max(1)).zip(top..);
        rows.flat_map(move |(row, y)| {
            let filled = row
                .iter()
                .zip(left..)
                .filter(move |&(&tile, _)| is_wanted(tile as usize));
            filled.map(move |(&tile, x)| ([x, y], tile as usize - 1))
        })
    }
}

pub(super) fn checked_size(cols: usize, rows: usize) -> Result<Size> {
    let size = Size { rows, cols };
    CellLimit::default()
        .check(size)
        .map_err(|error| error.to_string())?;
    Ok(size)
}

pub(super) fn checked_cell(cell: Point) -> Result<Point> {
    if cell.iter().all(|side| (1.0..=1e6).contains(side)) {
        return Ok(cell);
    }
    Err(format!(
        "A cell cannot be {} by {} pixels.",
        cell[0], cell[1]
    ))
}

/// Reads a file that a map refers to. `what` says what it is to that map.
pub(super) fn read_part<T>(
    what: &str,
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    // Reading a pipe or a device might never end.
    let bytes = if path.exists() && !path.is_file() {
        Err("This is not a regular file.".to_owned())
    } else {
        std::fs::read(path).map_err(|error| format!("{error}."))
    };
    bytes
        .and_then(|bytes| parse(&bytes))
        .map_err(|cause| format!("The {what} {} cannot be read: {cause}", path.display()))
}

pub(super) fn from_json<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let text = to_utf8(file).map_err(|error| error.to_string())?;
    serde_json::from_slice(&text).map_err(not_as_saved)
}

pub(super) fn not_as_saved(error: serde_json::Error) -> String {
    format!("This is not as the editor saves it: {error}.").replace("missing field", "it lacks")
}
