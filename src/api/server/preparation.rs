//! Giving busy stored maps their landmarks, one at a time, with no request waiting on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;
use uuid::Uuid;

use crate::api::app::App;
use crate::api::work::{CancelOnDrop, Lane, Ticket};
use crate::maps::CachedMap;
use crate::solver::maze::Moves;

/// How soon work stops on a map that has left the cache.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) async fn prepare_maps_forever(app: App) {
    loop {
        let (id, held, moves) = app.map_cache.next_in_need().await;
        prepare(&app, id, &held, moves).await;
    }
}

async fn prepare(app: &App, id: Uuid, held: &CachedMap, moves: Moves) {
    let cache = &app.map_cache;
    // The cache makes room first, so that it also accounts for landmarks that are half placed.
    cache.replace(id, held.with_room_to_prepare()).await;

    let began = Instant::now();
    let guard = CancelOnDrop::default();
    let (maze, cancel) = (held.maze.clone(), guard.clone());
    let placing = app.pool.run(Ticket::new(Lane::Heavy), move || {
        maze.prepared_for(moves, &cancel)
    });
    let eviction = async {
        while cache.contains(id) {
            sleep(WATCH_INTERVAL).await;
        }
    };
    tokio::select! {
        () = eviction => {}
        outcome = placing => match outcome {
            Ok(Ok(maze)) => {
                cache.replace(id, held.with_maze(Arc::new(maze))).await;
                tracing::info!(?moves, ms = began.elapsed().as_millis(), "prepared a map");
            }
            // The workers are too busy. A later request for the map brings it up again.
            _ => cache.replace(id, held.with_maze(held.maze.clone())).await,
        }
    }
}
