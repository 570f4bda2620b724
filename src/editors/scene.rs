//! One level of any editor. Positions are in pixels, as x and then y.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::shape::{Point, Shape};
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
    pub(super) layers: Vec<Layer>,
    /// Every name that it, its tilesets or its project define.
    pub names: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub name: String,
    pub offset: Point,
    pub cell: Point,
    pub blocks: Vec<Block>,
    /// The names of each tile in those blocks.
    pub tile_names: HashMap<u32, Vec<String>>,
    /// An IntGrid's values are there for the game, while tiles may be only a picture.
    pub tiles_need_roles: bool,
    pub objects: Vec<Object>,
    /// Why it lies on no grid of squares.
    pub misfit: Option<&'static str>,
}

/// Rows of tiles, with 0 for none.
pub(super) struct Block {
    /// In the layer's own cells.
    pub corner: [i64; 2],
    pub width: usize,
    pub tiles: Vec<u32>,
}

pub(super) struct Object {
    /// The most general first.
    pub names: Vec<String>,
    pub shape: Shape,
    /// Why its cells cannot be told.
    pub misfit: Option<&'static str>,
}

impl Layer {
    /// Each tile with its cell.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.blocks.iter().flat_map(|block| {
            let ([left, top], width) = (block.corner, block.width as i64);
            let placed = (0..).zip(&block.tiles).filter(|&(_, &tile)| tile != 0);
            placed.map(move |(index, &tile)| ([left + index % width, top + index / width], tile))
        })
    }

    /// Fills `tile_names` for the tiles that are in use.
    pub fn name_tiles(&mut self, names_of: impl Fn(u32) -> Vec<String>) {
        for block in &self.blocks {
            for run in block.tiles.chunk_by(u32::eq).filter(|run| run[0] != 0) {
                self.tile_names
                    .entry(run[0])
                    .or_insert_with(|| names_of(run[0]));
            }
        }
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
