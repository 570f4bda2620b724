//! Chores that no request asks for.

use std::time::Duration;

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::work::{Lane, Ticket};

pub(super) async fn purge_expired_forever(app: App) {
    loop {
        let shared = app.clone();
        let purge = app.pool.run(Ticket::new(Lane::Store), move || {
            shared.metrics.run_upkeep();
            shared.sessions.purge_expired()
        });
        match purge.await {
            // Requests get their turn between batches.
            Ok(Ok(true)) => continue,
            Ok(Err(cause)) => tracing::warn!(%cause, "cannot purge expired sessions"),
            _ => {}
        }
        sleep(Duration::from_secs(5)).await;
    }
}
