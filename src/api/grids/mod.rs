//! The routes that take a grid, one to a file.

pub(super) mod climb;
pub(super) mod gold;
mod legend;
mod lift;
mod listing;
pub(super) mod options;
pub(super) mod path;
pub(super) mod paths;
pub(super) mod reachable;
mod schema;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use self::lift::with_grid_lifted;
use self::options::Cols;
use super::App;
use super::body::Body;
use super::job::Job;
use super::pool::Lane;
use super::problem::Result;
use super::reply::{Format, Reply};
use super::upload::Upload;
use crate::input::grid::{CellLimit, Note, ReadOptions};
use crate::render;
use crate::solver::grid::Size;

/// The most cells, times the number of queries, that are searched in the quick lane.
const QUICK_CELLS: usize = 100_000;

impl App {
    /// As `solve`, for a body that may be mostly grid.
    async fn solve_grid<T: Serialize>(
        &self,
        upload: Upload,
        work: impl Fn(Body, &Job) -> Result<Reply<T>> + Send + Sync + 'static,
    ) -> Result<Response> {
        self.solve(Lane::Quick, upload, move |body, job| {
            with_grid_lifted(body, job.cancel, |body| work(body, job))
        })
        .await
    }
}

impl Job<'_> {
    fn reading(&self, cols: Option<Cols>) -> ReadOptions {
        ReadOptions {
            cols: cols.map(|cols| cols.0),
            limit: CellLimit {
                cells: self.app.max_cells,
                advice: "Send a smaller one, or raise --max-cells.",
            },
            cancel: self.cancel.clone(),
        }
    }

    /// Moves a large search to the heavy lane.
    fn weigh(&self, size: Size, queries: usize) -> Result<()> {
        self.heavy_if(size.cells().saturating_mul(queries) > QUICK_CELLS)
    }

    /// As `weigh`, on a route that can draw. Returns whether to, unless the grid is too large for
    /// that.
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
