//! A named map's changes, each in the form that a `PATCH` takes.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::{LinkTaken, StoredLink};
use crate::solver::Cell;
use crate::solver::maze::{Edge, Edit, Link, Side, Tile};

/// Without its `version`, it is a body for `PATCH /maze/maps/{id}`.
#[derive(Serialize, ToSchema)]
pub(crate) struct MapChange {
    /// The version that it made.
    version: u64,
    edits: Vec<StoredEdit>,
    links: Vec<StoredLink>,
    remove_links: Vec<LinkTaken>,
}

#[derive(Default, Serialize, ToSchema)]
struct StoredEdit {
    row: usize,
    col: usize,
    rows: usize,
    cols: usize,
    /// `wall` or `floor`. Absent beside a `kind` or an `edge`.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<Edge>,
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
        let mut edit = Self {
            row: window.row,
            col: window.col,
            rows: window.rows,
            cols: window.cols,
            ..Self::default()
        };
        match tile {
            Tile::Wall => edit.tile = Some("wall"),
            Tile::Floor { cost } => (edit.tile, edit.cost) = (Some("floor"), cost.map(CostNumber)),
            Tile::Kind(name) => edit.kind = Some(name.to_string()),
            Tile::Edge(side, edge) => (edit.side, edit.edge) = (Some(side), Some(edge)),
            Tile::AddCost(_) => unreachable!("a change adds no cost"),
        }
        edit
    }
}
