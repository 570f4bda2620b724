//! Chores that no request asks for.

use std::time::Duration;

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{Lane, Ticket};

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
