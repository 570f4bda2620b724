//! Moving maps between requests, the cache and the store.

use std::sync::Arc;

use uuid::Uuid;

use super::request_maze::RequestMaze;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::{Estimate, Share, Task, estimate};
use crate::maps::{self, CachedMap, MapError};
use crate::solver::maze::{Maze, Terrain};
use crate::solver::{Work, WorkLimit};

/// A cached map comes without a visit to the store, unless it has been idle or is about to expire.
pub(super) async fn load(id: Uuid, job: &mut Job) -> Result<Arc<CachedMap>> {
    let app = job.app.clone();
    // Boxed, since only a miss needs this large future.
    let map = app
        .map_cache
        .get_or_load(id, async { Box::pin(fetch(id, job)).await })
        .await?;
    if let Some(renewal) = app.maps.keep(&map)
        && app.store_health.was_up()
    {
        let gone = job
            .in_store(move |app, _| Ok(app.maps.renew(&[renewal])?))
            .await;
        // While the store is down, the cache has the last word.
        if gone.is_ok_and(|gone| gone.contains(&id)) {
            app.map_cache.remove(id).await;
            return Err(MapError::NotFound.into());
        }
    }
    Ok(map)
}

async fn fetch(id: Uuid, job: &mut Job) -> Result<Arc<CachedMap>> {
    let app = job.app.clone();
    let turn = app.map_traffic.acquire().await;
    let (bytes, stored_until) = job.in_store(move |app, _| Ok(app.maps.fetch(id)?)).await?;
    drop(turn);
    job.run_once(estimate::map_record(bytes.len()), move || {
        Ok(CachedMap::new(id, maps::decode(&bytes)?).stored_until(stored_until))
    })
    .await
}

/// A map that is ready for the store.
pub(super) struct NewMap {
    pub map: CachedMap,
    record: Vec<u8>,
}

/// The caller holds a permit of `map_creations`.
pub(super) async fn encode(id: Uuid, maze: RequestMaze, job: &mut Job) -> Result<NewMap> {
    let app = job.app.clone();
    let (new_map, share) = job.run(EncodeMap { app, id, maze }).await?;
    job.hold(share);
    Ok(new_map)
}

pub(super) async fn create(NewMap { map, record }: NewMap, job: &mut Job) -> Result<()> {
    let (app, id) = (job.app.clone(), map.id);
    let turn = app.map_traffic.acquire().await;
    let stored_until = job
        .in_store(move |app, cancel| {
            let stored_until = app.maps.create(id, record)?;
            // If the request has timed out or hung up meanwhile, nobody will learn the map's id.
            cancel.check().inspect_err(|_| _ = app.maps.delete(id))?;
            Ok(stored_until)
        })
        .await?;
    drop(turn);
    app.map_cache.insert(map.stored_until(stored_until)).await;
    Ok(())
}

/// Makes a new map out of a request's maze, and its record for the store.
struct EncodeMap {
    app: App,
    id: Uuid,
    maze: RequestMaze,
}

impl EncodeMap {
    fn original(&self) -> &Maze {
        match &self.maze {
            RequestMaze::Sent(maze) => maze,
            RequestMaze::Stored { map, .. } => &map.maze,
        }
    }
}

impl Task for EncodeMap {
    type Output = (NewMap, Share);

    fn estimate(&self) -> Estimate {
        let editing = match &self.maze {
            RequestMaze::Sent(_) => Work::NONE,
            RequestMaze::Stored { changes, .. } => changes.work(1),
        };
        let original = self.original();
        Estimate::About(
            editing + estimate::map_record(original.byte_count()) + original.work_for_columns(),
        )
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        // The copy and the record are each about as large as the original.
        let bytes = 2 * self.original().byte_count();
        let share = self.app.budget.reserve_grid(bytes)?;
        let mut maze = self.original().clone();
        if let RequestMaze::Stored { changes, .. } = &self.maze {
            changes.apply_to(&mut maze, self.app.cell_limit, work.cancel())?;
        }
        maze.terrain = Terrain::compacted(maze.terrain.into_cells(), &maze.open);
        let record = maps::encode(&maze);
        let map = CachedMap::new(self.id, maze);
        Ok((NewMap { map, record }, share))
    }
}

pub(super) async fn delete(id: Uuid, job: &mut Job) -> Result<()> {
    job.in_store(move |app, _| Ok(app.maps.delete(id)?)).await?;
    job.app.map_cache.remove(id).await;
    Ok(())
}
