//! Making a new map out of a request's maze, with its record for the store.

use crate::api::maze::request_maze::RequestMaze;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::{Estimate, estimate};
use crate::input::request::MapDefaults;
use crate::maps::{self, CachedMap, MapId};
use crate::solver::maze::Maze;

pub(in crate::api::maze) struct NewMap {
    pub map: CachedMap,
    pub(super) record: Vec<u8>,
}

/// The caller holds a permit of `map_creations`.
pub(in crate::api::maze) async fn encode(
    id: MapId,
    maze: RequestMaze,
    defaults: MapDefaults,
    job: &mut Job,
) -> Result<NewMap> {
    let (original, version, changes) = match maze {
        RequestMaze::Sent(maze) => (maze, None, None),
        RequestMaze::Stored { map, changes, .. } => {
            let version = map.latest();
            (version.maze.clone(), Some(version), Some(changes))
        }
    };
    let mut work = estimate::map_record(original.byte_count()) + original.work_for_columns();
    work += changes.iter().map(|changes| changes.work(1)).sum();
    let encoding = job.run_once(Estimate::About(work), move |app, cancel| {
        // While it is held, no change has to copy the original to get past this.
        let _version = version;
        let permit = app.budget.reserve(bytes_to_encode(&original))?;
        let mut maze = std::sync::Arc::unwrap_or_clone(original);
        if let Some(changes) = changes {
            changes.apply_to(&mut maze, app.cell_limit, cancel)?;
        }
        defaults.apply_to(&mut maze)?;
        maze.check_kinds()?;
        maze.compact();
        let record = maps::encode(&maze);
        let map = CachedMap::new(id, maze);
        Ok((NewMap { map, record }, permit))
    });
    let (new_map, permit) = encoding.await?;
    job.hold(permit);
    Ok(new_map)
}

/// A copy and a record are each about as large as the maze.
pub(super) fn bytes_to_encode(maze: &Maze) -> usize {
    2 * maze.byte_count()
}
