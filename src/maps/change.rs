//! One change to a named map, and its stored form: a byte of format version, and then postcard.
//!
//! Format 2 is format 1 with more variants of a tile. Never edit a format's types: add a format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::MapError;
use crate::solver::maze::{Edge, Edit, Link, Links, Maze, Side, Tile};
use crate::solver::{self, Cell};

const NEWEST_FORMAT: u8 = 2;

pub(crate) struct Change {
    /// None adds a cost.
    pub edits: Vec<Edit>,
    /// These go first, each by the cell that it leads from and the one that it leads to.
    pub removed_links: Vec<(Cell, Cell)>,
    pub added_links: Vec<Link>,
}

#[derive(Serialize, Deserialize)]
struct ChangeV1 {
    edits: Vec<EditV1>,
    removed_links: Vec<[[u32; 2]; 2]>,
    added_links: Vec<LinkV1>,
}

#[derive(Serialize, Deserialize)]
struct EditV1 {
    corner: [u32; 2],
    size: [u32; 2],
    tile: TileV1,
}

#[derive(Serialize, Deserialize)]
enum TileV1 {
    Wall,
    Floor(Option<f64>),
    /// From format 2: places in `SIDES_V2` and `EDGES_V2`.
    Edge(u8, u8),
    /// From format 2.
    Kind(String),
}

const SIDES_V2: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];
const EDGES_V2: [Edge; 3] = [Edge::Wall, Edge::Open, Edge::OneWay];

fn place_in<T: PartialEq>(all: &[T], item: T) -> u8 {
    all.iter()
        .position(|other| *other == item)
        .expect("it lists them all") as u8
}

#[derive(Serialize, Deserialize)]
struct LinkV1 {
    ends: [[u32; 2]; 2],
    length: f64,
    is_one_way: bool,
}

impl Change {
    /// A maze's links once `changes` are made.
    pub fn links_after<'a>(
        changes: impl IntoIterator<Item = &'a Self>,
        maze: &Maze,
    ) -> solver::Result<Option<Arc<Links>>> {
        let of_links = |change: &'a Self| (&change.removed_links[..], &change.added_links[..]);
        let changes = changes.into_iter().map(of_links);
        Links::changed(maze.size(), maze.links.as_ref(), changes)
    }

    /// How many cells its edits cover.
    pub fn area(&self) -> usize {
        self.edits
            .iter()
            .map(|edit| edit.window.size().cells())
            .sum()
    }

    pub fn encode(&self) -> Vec<u8> {
        let pair = |cell: Cell| [cell.row as u32, cell.col as u32];
        let edit = |&Edit { window, tile }: &Edit| EditV1 {
            corner: [window.row as u32, window.col as u32],
            size: [window.rows as u32, window.cols as u32],
            tile: match tile {
                Tile::Wall => TileV1::Wall,
                Tile::Floor { cost } => TileV1::Floor(cost),
                Tile::Kind(name) => TileV1::Kind(name.to_string()),
                Tile::Edge(side, edge) => {
                    TileV1::Edge(place_in(&SIDES_V2, side), place_in(&EDGES_V2, edge))
                }
                Tile::AddCost(_) => unreachable!("a change adds no cost"),
            },
        };
        let link = |link: &Link| LinkV1 {
            ends: [link.from, link.to].map(pair),
            length: link.length,
            is_one_way: link.is_one_way,
        };
        let stored = ChangeV1 {
            edits: self.edits.iter().map(edit).collect(),
            removed_links: self
                .removed_links
                .iter()
                .map(|&(from, to)| [from, to].map(pair))
                .collect(),
            added_links: self.added_links.iter().map(link).collect(),
        };
        postcard::to_extend(&stored, vec![NEWEST_FORMAT]).expect("plain numbers always encode")
    }

    /// Whether it fits its map is found when it is made.
    pub fn decode(bytes: &[u8]) -> Result<Self, MapError> {
        let stored: ChangeV1 = match *bytes {
            [1 | 2, ref rest @ ..] => postcard::from_bytes(rest).map_err(|_| MapError::Damaged)?,
            [found, ..] if found > NEWEST_FORMAT => {
                return Err(MapError::NewerFormat {
                    found,
                    known: NEWEST_FORMAT,
                });
            }
            _ => return Err(MapError::Damaged),
        };
        let cell = |[row, col]: [u32; 2]| Cell::new(row as usize, col as usize);
        let edit = |EditV1 {
                        corner,
                        size: [rows, cols],
                        tile,
                    }| {
            let tile = match tile {
                TileV1::Wall => Tile::Wall,
                TileV1::Floor(cost) => Tile::Floor { cost },
                TileV1::Kind(name) => Tile::of_kind(&name).ok()?,
                TileV1::Edge(side, edge) => Tile::Edge(
                    *SIDES_V2.get(usize::from(side))?,
                    *EDGES_V2.get(usize::from(edge))?,
                ),
            };
            Some(Edit::of(cell(corner), tile).spanning(rows as usize, cols as usize))
        };
        let link = |LinkV1 {
                        ends: [from, to],
                        length,
                        is_one_way,
                    }| Link {
            from: cell(from),
            to: cell(to),
            length,
            is_one_way,
        };
        Ok(Self {
            edits: stored
                .edits
                .into_iter()
                .map(edit)
                .collect::<Option<_>>()
                .ok_or(MapError::Damaged)?,
            removed_links: stored
                .removed_links
                .into_iter()
                .map(|[from, to]| (cell(from), cell(to)))
                .collect(),
            added_links: stored.added_links.into_iter().map(link).collect(),
        })
    }
}
