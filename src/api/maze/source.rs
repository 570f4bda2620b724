//! The one way from a request to its maze.

use std::sync::Arc;

use super::request_maze::RequestMaze;
use super::stored;
use crate::answers::GridSummary;
use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::input::grid::{Purpose, ReadOptions, Source};
use crate::input::request::{Changes, Fields, GridInput, MazeReader};
use crate::maps::MapId;
use crate::solver::Error;
use crate::solver::maze::{Maze, Profile};

pub(super) struct MazeSource {
    grid: GridInput,
    reader: MazeReader,
    map_id: Option<String>,
    changes: Changes,
}

impl MazeSource {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        let reader = MazeReader::declare(fields);
        let map_id = fields.option(
            "map_id",
            "A stored map's id or name, in place of `grid` and the options for reading it.",
        );
        fields.waive("grid");
        if map_id.is_some()
            && let Some(clash) = grid.first_given().or(reader.first_given())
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
            reader,
            map_id,
            changes: Changes::declare(fields),
        }
    }

    pub async fn load(
        self,
        mut purpose: Purpose,
        profile: Profile,
        job: &mut Job,
    ) -> Result<Loaded<RequestMaze>> {
        let changes = self.changes;
        if let Some(id) = self.map_id {
            let map = stored::load(MapId::parse(&id)?, job).await?;
            let maze = &map.latest().maze;
            profile.check(maze)?;
            match profile.is_empty() {
                true => maze.markers.check(purpose.default_ends, &maze.open)?,
                false => maze.markers.check_ambiguities(purpose.default_ends)?,
            }
            return Ok(Loaded {
                summary: GridSummary::of_stored(maze.size(), None),
                world: RequestMaze::Stored {
                    map,
                    profile,
                    changes,
                },
            });
        }
        let cell_limit = job.app.cell_limit;
        purpose.cells.extend(changes.cells());
        let editing = changes.work(1);
        let read_and_edit = move |source: Source, options: &ReadOptions| {
            let mut reading = self.reader.read(source, &purpose, &profile, options)?;
            changes.apply_to(&mut reading.world, cell_limit, &options.cancel)?;
            Ok(reading)
        };
        let Loaded { world, summary } = job
            .read_grid(self.grid, editing, Maze::byte_count, read_and_edit)
            .await?;
        Ok(Loaded {
            world: RequestMaze::Sent(Arc::new(world)),
            summary,
        })
    }
}
