//! The routes that take a grid, one to a file.

pub(super) mod climb;
pub(super) mod gold;
mod legend;
mod listing;
pub(super) mod options;
pub(super) mod path;
pub(super) mod paths;
pub(super) mod reachable;
mod schema;

use serde::Serialize;
use utoipa::ToSchema;

use self::options::Cols;
use super::job::Job;
use super::problem::Result;
use super::reply::Format;
use crate::render;
use crate::solver::grid::Size;
use crate::solver::grid::read::{Legend, Note, Options};

/// The most cells, times the number of queries, that are searched in the quick lane.
const QUICK_CELLS: usize = 100_000;

impl Job<'_> {
    fn reading<'a>(&'a self, legend: &'a Legend, cols: Option<Cols>) -> Options<'a> {
        Options { legend, cols: cols.map(|cols| cols.0), max_cells: self.app.max_cells, cancel: self.cancel }
    }

    /// Moves a large search to the heavy lane.
    fn weigh(&self, size: Size, queries: usize) -> Result<()> {
        self.heavy_if(size.cells().saturating_mul(queries) > QUICK_CELLS)
    }

    /// As `weigh`, on a route that can draw. Returns whether to, unless the grid is too large for that.
    fn weigh_drawing(&self, size: Size, format: Option<Format>) -> Result<bool> {
        let draw = format == Some(Format::Svg);
        if draw {
            render::check_size(size)?;
        }
        self.weigh(size, 1).map(|()| draw)
    }
}

/// How the grid was read.
#[derive(Serialize, ToSchema)]
struct GridSummary {
    rows: usize,
    cols: usize,
    /// Whatever was dropped or assumed. Empty for a clean grid.
    notes: Vec<Note>,
}

impl GridSummary {
    fn new(Size { rows, cols }: Size, notes: Vec<Note>) -> Self {
        Self { rows, cols, notes }
    }
}
