//! Preparing busy stored maps, one at a time, with no request waiting on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{CancelOnDrop, Lane, Ticket};
use crate::maps::{CachedMap, StoredMap, Versions};
use crate::solver::WorkLimit;
use crate::solver::maze::{Maze, Moves, Preparation};

/// How soon work stops on a map that has left the cache.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) async fn prepare_maps_forever(app: App) {
    loop {
        let (stored, profile, unit) = app.map_cache.next_to_prepare().await;
        let map = stored.latest();
        let Some(priced) = map.priced_by(&profile) else {
            continue;
        };
        let Some((maze, room)) = priced.begin_preparing(unit) else {
            continue;
        };
        // The cache makes room first, so that it also accounts for a preparation that is half made.
        app.map_cache.reweigh(&map.id).await;
        let began = Instant::now();
        let preparation = prepare(&app, &map, maze, unit.moves, room).await;
        let is_prepared = preparation.is_some();
        priced.finish_preparing(unit, preparation);
        drop(priced);
        let id = map.id.clone();
        if let StoredMap::Named(versions) = stored
            && !Arc::ptr_eq(&map, &versions.latest())
        {
            drop(map);
            bring_forward(&app, versions).await;
        }
        app.map_cache.reweigh(&id).await;
        if is_prepared {
            let (moves, size) = (unit.moves, unit.size);
            tracing::info!(
                ?moves,
                size,
                ms = began.elapsed().as_millis(),
                "prepared a map"
            );
        }
    }
}

/// The map has changed while a version of it was being prepared. This makes that one the latest.
async fn bring_forward(app: &App, versions: Arc<Versions>) {
    let most_bytes = app.map_cache.most_bytes_for_versions();
    let catch_up = move || {
        let head = versions.head();
        versions.advance(head.version, &[], head, most_bytes)
    };
    // Failing that, the next change does it.
    _ = app.pool.run(Ticket::new(Lane::Change), catch_up).await;
}

/// `None` if the map leaves the cache first, or the workers are too busy.
async fn prepare(
    app: &App,
    map: &CachedMap,
    maze: Arc<Maze>,
    moves: Moves,
    room: usize,
) -> Option<Preparation> {
    let guard = CancelOnDrop::default();
    let cancel = guard.clone();
    let preparing = app.pool.run(Ticket::new(Lane::Heavy), move || {
        Preparation::thorough(&maze, moves, room, &WorkLimit::unlimited(&cancel))
    });
    let eviction = async {
        while app.map_cache.contains(&map.id) {
            sleep(WATCH_INTERVAL).await;
        }
    };
    tokio::select! {
        () = eviction => None,
        outcome = preparing => outcome.ok()?.ok(),
    }
}
