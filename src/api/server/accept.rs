//! Start-up, the accept loop, and shutdown.

use std::pin::pin;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use super::connection::serve_connection;
use super::{metrics, routes, upkeep};
use crate::api::app::Shared;
use crate::api::request::STALL_LIMIT;
use crate::api::settings::Settings;
use crate::sessions::Sessions;

/// Serves until `stop` completes, then finishes the requests in flight. An error is one line for
/// the operator.
pub(crate) async fn serve(
    settings: &Settings,
    stop: impl Future<Output = ()>,
) -> Result<(), String> {
    let address = &settings.address.listen;
    let cannot_listen = |error| format!("cannot listen on {address:?} (--listen): {error}");
    let listener = TcpListener::bind(address).await.map_err(cannot_listen)?;
    let lifetime = Duration::from_secs(settings.session_ttl_secs as u64);
    let sessions = Sessions::open(&settings.store, lifetime, settings.max_sessions as u64)
        .map_err(|error| format!("cannot use the session store (--store): {error}"))?;
    let app = Shared::new(
        settings,
        sessions,
        metrics::install().map_err(|error| error.to_string())?,
    );
    let router = routes::router(&app, settings);
    let purging = tokio::spawn(upkeep::purge_expired_forever(app.clone()));
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        "listening on http://{}",
        listener.local_addr().map_err(cannot_listen)?
    );

    let mut stop = pin!(stop);
    loop {
        tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => _ = tokio::spawn(serve_connection(stream, router.clone(), app.draining.subscribe(), app.timeout)),
                Err(error) => {
                    // Most likely out of file descriptors, and trying again at once would only
                    // spin.
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }

    tracing::info!("finishing the requests in flight");
    drop(listener);
    purging.abort();
    app.draining.send_replace(true);
    // Each connection holds a receiver. Only a client that reads its answer very slowly can outlast
    // this.
    _ = timeout(app.timeout + STALL_LIMIT, app.draining.closed()).await;
    Ok(())
}
