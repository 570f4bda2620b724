//! The one way from a request to its maze.

use std::sync::Arc;

use super::stored;
use crate::answers::GridSummary;
use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::api::work::Work;
use crate::input::grid::{Legend, read_maze};
use crate::input::request::{Edits, Fields, GridInput, MazeLegend};
use crate::maps::parse_id;
use crate::solver::Error;
use crate::solver::maze::Maze;

pub(super) struct MazeSource {
    grid: GridInput,
    legend: Option<Legend>,
    map_id: Option<String>,
    edits: Edits,
}

impl MazeSource {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        let legend = MazeLegend::declare(fields);
        let map_id = fields.option(
            "map_id",
            "A map from `POST /maze/maps`, in place of `grid` and the options for reading it.",
        );
        fields.waive("grid");
        if map_id.is_some()
            && let Some(clash) = grid.first_given().or(legend.as_ref().map(|_| "legend"))
        {
            let message = format!(
                "Give either `map_id` or `{clash}`, not both: a stored map has already been read."
            );
            fields.refuse(Error::request(
                if clash == "grid" { "map_id" } else { clash },
                message,
            ));
        }
        Self {
            grid,
            legend,
            map_id,
            edits: Edits::declare(fields),
        }
    }

    pub async fn load(self, job: &mut Job) -> Result<Loaded<Arc<Maze>>> {
        let Loaded { world, summary } = match self.map_id {
            Some(id) => load_stored(&id, job).await?,
            None => read(self.grid, self.legend.unwrap_or_default(), job).await?,
        };
        let world = edit(world, self.edits, job).await?;
        Ok(Loaded { world, summary })
    }
}

async fn load_stored(id: &str, job: &mut Job) -> Result<Loaded<Arc<Maze>>> {
    let world = stored::load(parse_id(id)?, job).await?;
    job.is_on_stored_map = true;
    Ok(Loaded {
        summary: GridSummary::of_stored(world.size()),
        world,
    })
}

async fn read(grid: GridInput, legend: Legend, job: &mut Job) -> Result<Loaded<Arc<Maze>>> {
    let reading = job.read_grid(grid, Work::tiles, move |source, options| {
        read_maze(source, &legend, options)
    });
    let Loaded { world, summary } = reading.await?;
    Ok(Loaded {
        world: Arc::new(world),
        summary,
    })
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
