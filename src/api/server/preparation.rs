//! Preparing busy stored maps, one at a time, with no request waiting on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{CancelOnDrop, Lane, Ticket};
use crate::maps::CachedMap;
use crate::solver::WorkLimit;
use crate::solver::maze::{Moves, Preparation};

/// How soon work stops on a map that has left the cache.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) async fn prepare_maps_forever(app: App) {
    loop {
        let (map, moves) = app.map_cache.next_to_prepare().await;
        if !map.begin_preparing(moves) {
            continue;
        }
        // The cache makes room first, so that it also accounts for a preparation that is half made.
        app.map_cache.reweigh(map.id).await;
        let began = Instant::now();
        let preparation = prepare(&app, &map, moves).await;
        let is_prepared = preparation.is_some();
        map.finish_preparing(moves, preparation);
        app.map_cache.reweigh(map.id).await;
        if is_prepared {
            tracing::info!(?moves, ms = began.elapsed().as_millis(), "prepared a map");
        }
    }
}

/// `None` if the map leaves the cache first, or the workers are too busy.
async fn prepare(app: &App, map: &Arc<CachedMap>, moves: Moves) -> Option<Preparation> {
    let guard = CancelOnDrop::default();
    let (shared, cancel) = (map.clone(), guard.clone());
    let preparing = app.pool.run(Ticket::new(Lane::Heavy), move || {
        Preparation::new(&shared.maze, moves, &WorkLimit::unlimited(&cancel))
    });
    let eviction = async {
        while app.map_cache.contains(map.id) {
            sleep(WATCH_INTERVAL).await;
        }
    };
    tokio::select! {
        () = eviction => None,
        outcome = preparing => outcome.ok()?.ok(),
    }
}
