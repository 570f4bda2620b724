//! Chores that no request asks for.

use std::time::Duration;

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{Lane, Ticket};
use crate::maps::RENEWAL_INTERVAL;

const INTERVAL: Duration = Duration::from_secs(5);

/// Keeps the metrics' buffers small, and the store's health known, when nobody asks for them.
pub(super) async fn refresh_forever(app: App) {
    loop {
        app.metrics.run_upkeep();
        app.store_health.report().await;
        sleep(INTERVAL).await;
    }
}

pub(super) async fn purge_expired_forever(app: App) {
    loop {
        let store = app.store.clone();
        match app
            .pool
            .run(Ticket::new(Lane::Store), move || store.purge_expired())
            .await
        {
            // Requests get their turn between batches.
            Ok(Ok(true)) => continue,
            Ok(Err(cause)) => tracing::warn!(%cause, "cannot purge expired records"),
            _ => {}
        }
        sleep(INTERVAL).await;
    }
}

/// Prolongs the maps that are in use, and drops from the cache those that are gone.
pub(super) async fn renew_maps_forever(app: App) {
    const BATCH: usize = 200;
    loop {
        sleep(RENEWAL_INTERVAL).await;
        let mut due = app.maps.due_renewals(&app.map_cache);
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
                app.map_cache.remove(id).await;
            }
        }
    }
}
