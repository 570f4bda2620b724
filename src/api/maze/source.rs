//! The one way from a request to its maze.

use std::sync::Arc;

use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::api::work::Work;
use crate::input::grid::{Legend, read_maze};
use crate::input::request::{Edits, Fields, GridInput, MazeLegend};
use crate::solver::maze::Maze;

pub(super) struct MazeSource {
    grid: GridInput,
    legend: Option<Legend>,
    edits: Edits,
}

impl MazeSource {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            grid: GridInput::declare(fields),
            legend: MazeLegend::declare(fields),
            edits: Edits::declare(fields),
        }
    }

    pub async fn load(self, job: &mut Job) -> Result<Loaded<Arc<Maze>>> {
        let legend = self.legend.unwrap_or_default();
        let reading = job.read_grid(self.grid, Work::tiles, move |source, options| {
            read_maze(source, &legend, options)
        });
        let Loaded { world, summary } = reading.await?;
        let world = edit(Arc::new(world), self.edits, job).await?;
        Ok(Loaded { world, summary })
    }
}

/// A maze that others share is copied first.
async fn edit(mut maze: Arc<Maze>, edits: Edits, job: &mut Job) -> Result<Arc<Maze>> {
    if edits.count() == 0 {
        return Ok(maze);
    }
    let limit = job.app.cell_limit;
    job.prepare(Work::editing(&maze, &edits), move |_| {
        edits.apply(Arc::make_mut(&mut maze), limit)?;
        Ok(maze)
    })
    .await
}
