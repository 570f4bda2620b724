//! The one way from a request to its maze.

use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::api::work::Work;
use crate::input::grid::{Legend, read_maze};
use crate::input::request::{Fields, GridInput, MazeLegend};
use crate::solver::maze::Maze;

pub(super) struct MazeSource {
    grid: GridInput,
    legend: Legend,
}

impl MazeSource {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            grid: GridInput::declare(fields),
            legend: MazeLegend::declare(fields),
        }
    }

    pub async fn load(self, job: &mut Job) -> Result<Loaded<Maze>> {
        let Self { grid, legend } = self;
        job.read_grid(grid, Work::tiles, move |source, options| {
            read_maze(source, &legend, options)
        })
        .await
    }
}
