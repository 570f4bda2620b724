//! Chores that no request asks for.

use std::fmt::Display;
use std::time::Duration;

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{Lane, Ticket};
use crate::maps::{MapId, RENEWAL_INTERVAL};
use crate::store::now_ms;

const INTERVAL: Duration = Duration::from_secs(5);
/// How many records are renewed in one call to the store.
const BATCH: usize = 200;

/// Keeps the buffers small, and the store's health known, when nobody asks for them.
pub(super) async fn refresh_forever(app: App) {
    loop {
        app.metrics.run_upkeep();
        // By itself, the allocator gives memory back only while it is in use.
        mimalloc::collect(true);
        app.store_health.report().await;
        sleep(INTERVAL).await;
    }
}

/// Brings the maps that expire from `from_ms` on under this server's `--map-ttl-secs`. Returns whether
/// it could.
pub(super) async fn adopt_maps(app: &App, from_ms: i64) -> bool {
    in_batches(app, "change the expiry of stored maps", move |app| {
        app.maps.adopt(from_ms)
    })
    .await
}

/// `are_adopted` is whether the maps were at start-up. Until they are, none is purged.
pub(super) async fn purge_expired_forever(app: App, mut are_adopted: bool) {
    loop {
        // An older replica may still store maps that expire. One whose write was never confirmed
        // has only a few seconds, and is left to go.
        let from_ms = if are_adopted {
            now_ms() + INTERVAL.as_millis() as i64
        } else {
            0
        };
        are_adopted |= adopt_maps(&app, from_ms).await;
        if are_adopted {
            in_batches(&app, "purge expired records", |app| {
                app.store.purge_expired()
            })
            .await;
        }
        sleep(INTERVAL).await;
    }
}

/// Repeats `batch` while it says that there is more, so that requests get their turn in between.
/// Returns whether it came to an end.
async fn in_batches<E: Display + Send + 'static>(
    app: &App,
    purpose: &str,
    batch: impl Fn(&App) -> Result<bool, E> + Copy + Send + 'static,
) -> bool {
    loop {
        let shared = app.clone();
        match app
            .pool
            .run(Ticket::new(Lane::Store), move || batch(&shared))
            .await
        {
            Ok(Ok(true)) => continue,
            Ok(Ok(false)) => return true,
            Ok(Err(cause)) => tracing::warn!(%cause, "cannot {purpose}"),
            Err(_) => {}
        }
        return false;
    }
}

/// Prolongs the sessions that have been read.
pub(super) async fn renew_sessions_forever(app: App) {
    const PAUSE: Duration = Duration::from_millis(100);
    loop {
        app.sessions.await_reads().await;
        while !in_batches(&app, "renew sessions", |app| app.sessions.renew(BATCH)).await {
            sleep(RENEWAL_INTERVAL).await;
        }
        sleep(PAUSE).await;
    }
}

/// Prolongs the maps that are in use, and drops from the cache those that are gone.
pub(super) async fn renew_maps_forever(app: App) {
    loop {
        sleep(RENEWAL_INTERVAL).await;
        let mut due = app.maps.due_renewals();
        while !due.is_empty() {
            let batch = due.split_off(due.len().saturating_sub(BATCH));
            let shared = app.clone();
            let renewing = app
                .pool
                .run(Ticket::new(Lane::Store), move || shared.maps.renew(&batch));
            // The expiry renewals stay queued, and the next tick retries them.
            let Ok(Ok(gone)) = renewing.await else {
                break;
            };
            for id in gone {
                app.map_cache.remove(MapId::Snapshot(id)).await;
            }
        }
    }
}
