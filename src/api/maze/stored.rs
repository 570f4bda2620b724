//! Moving maps between requests, the cache and the store.

use std::sync::Arc;

use uuid::Uuid;

use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::Work;
use crate::maps::{self, CachedMap, MapError};
use crate::solver::maze::Maze;

/// A cached map comes without a visit to the store, unless it is about to expire.
pub(super) async fn load(id: Uuid, job: &mut Job) -> Result<Arc<Maze>> {
    let app = job.app.clone();
    // Boxed, since only a miss needs this large future.
    let held = app
        .map_cache
        .get_or_load(id, async { Box::pin(fetch(id, job)).await })
        .await?;
    if let Some(renewal) = app.maps.keep(id, &held) {
        let gone = job
            .in_store(move |app, _| Ok(app.maps.renew(&[renewal])?))
            .await;
        // While the store is down, the cache has the last word.
        if gone.is_ok_and(|gone| gone.contains(&id)) {
            app.map_cache.remove(id).await;
            return Err(MapError::NotFound.into());
        }
    }
    Ok(held.maze.clone())
}

async fn fetch(id: Uuid, job: &mut Job) -> Result<Arc<CachedMap>> {
    let app = job.app.clone();
    let turn = app.map_traffic.acquire().await;
    let (bytes, stored_until) = job.in_store(move |app, _| Ok(app.maps.fetch(id)?)).await?;
    drop(turn);
    job.prepare(Work::map_record(bytes.len()), move |_| {
        Ok(CachedMap::new(
            Arc::new(maps::decode(&bytes)?),
            stored_until,
        ))
    })
    .await
}

pub(super) async fn create(id: Uuid, mut maze: Arc<Maze>, job: &mut Job) -> Result<()> {
    let encoding = job.prepare(Work::map_record(maze.byte_count()), move |_| {
        let own = Arc::make_mut(&mut maze);
        own.forget_preparation();
        own.terrain.drop_unused_costs();
        maze.warm_up();
        Ok((maps::encode(&maze), maze))
    });
    let (bytes, maze) = encoding.await?;

    let app = job.app.clone();
    let turn = app.map_traffic.acquire().await;
    let stored_until = job
        .in_store(move |app, _| Ok(app.maps.create(id, bytes)?))
        .await?;
    drop(turn);
    app.map_cache
        .insert(id, CachedMap::new(maze, stored_until))
        .await;
    Ok(())
}

pub(super) async fn delete(id: Uuid, job: &mut Job) -> Result<()> {
    job.in_store(move |app, _| Ok(app.maps.delete(id)?)).await?;
    job.app.map_cache.remove(id).await;
    Ok(())
}
