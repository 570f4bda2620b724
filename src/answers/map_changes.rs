//! A named map's changes, each in the form that a `PATCH` takes.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::{LinkTaken, StoredLink};
use crate::solver::Cell;
use crate::solver::maze::{Edit, Link, Tile};

/// Without its `version`, it is a body for `PATCH /maze/maps/{id}`.
#[derive(Serialize, ToSchema)]
pub(crate) struct MapChange {
    /// The version that it made.
    version: u64,
    edits: Vec<StoredEdit>,
    links: Vec<StoredLink>,
    remove_links: Vec<LinkTaken>,
}

#[derive(Serialize, ToSchema)]
struct StoredEdit {
    row: usize,
    col: usize,
    rows: usize,
    cols: usize,
    /// `wall` or `floor`.
    tile: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
}

impl MapChange {
    pub fn new(version: u64, edits: &[Edit], added: &[Link], removed: &[(Cell, Cell)]) -> Self {
        Self {
            version,
            edits: edits.iter().map(StoredEdit::of).collect(),
            links: StoredLink::list(added),
            remove_links: LinkTaken::list(removed.iter().copied()),
        }
    }
}

impl StoredEdit {
    fn of(&Edit { window, tile }: &Edit) -> Self {
        let (tile, cost) = match tile {
            Tile::Wall => ("wall", None),
            Tile::Floor { cost } => ("floor", cost.map(CostNumber)),
            Tile::AddCost(_) => unreachable!("a change adds no cost"),
        };
        Self {
            row: window.row,
            col: window.col,
            rows: window.rows,
            cols: window.cols,
            tile,
            cost,
        }
    }
}
