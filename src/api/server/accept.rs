//! Start-up, the accept loop, and shutdown.

use std::pin::pin;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing_appender::non_blocking::ErrorCounter;

use super::connection::Connections;
use super::layers::Layers;
use super::{metrics, preparation, routes, upkeep};
use crate::api::app::{App, Phase};
use crate::api::settings::{Settings, seconds};
use crate::store;

/// Serves until `stop` completes, then drains. An error is one line for the operator.
pub(crate) async fn serve(
    settings: &Settings,
    dropped_log_lines: ErrorCounter,
    stop: impl Future<Output = ()>,
) -> Result<(), String> {
    let address = &settings.address.listen;
    let cannot_listen = |error| format!("cannot listen on {address:?} (--listen): {error}");
    let listener = TcpListener::bind(address).await.map_err(cannot_listen)?;
    let bound = listener.local_addr().map_err(cannot_listen)?;
    let is_open_to_all = settings.api_key.is_empty() && !bound.ip().to_canonical().is_loopback();
    if is_open_to_all && !settings.allow_anonymous {
        return Err(format!(
            "anyone who can reach {address} could use this server: set --api-key (WAYFARE_API_KEY), or \
             --allow-anonymous (WAYFARE_ALLOW_ANONYMOUS=true)"
        ));
    }
    let store = store::open(&settings.store)
        .map_err(|error| format!("cannot use the store (--store): {error}"))?;
    let metrics = metrics::install().map_err(|error| error.to_string())?;
    let app = App::new(settings, store, metrics, dropped_log_lines);
    let layers = Layers::around(routes::router(&app, settings), &app, settings);
    let connections = Connections::new(layers, &app, settings);

    let are_adopted = upkeep::adopt_maps(&app, 0).await;
    let mut chores = JoinSet::new();
    chores.spawn(upkeep::refresh_forever(app.clone()));
    chores.spawn(upkeep::purge_expired_forever(app.clone(), are_adopted));
    chores.spawn(upkeep::renew_sessions_forever(app.clone()));
    chores.spawn(upkeep::renew_maps_forever(app.clone()));
    chores.spawn(preparation::prepare_maps_forever(app.clone()));
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        store = app.store.name(),
        "listening on http://{bound}"
    );
    accept_until(stop, &listener, &connections).await;

    tracing::info!(
        drain_secs = settings.drain_secs,
        "finishing the requests in flight"
    );
    app.phase.send_replace(Phase::Draining);
    accept_until(sleep(seconds(settings.drain_secs)), &listener, &connections).await;
    for stream in close_port(listener) {
        connections.serve(stream);
    }
    app.phase.send_replace(Phase::Closing);
    _ = timeout(connections.shutdown_timeout(), app.phase.closed()).await;
    Ok(())
}

async fn accept_until(
    stop: impl Future<Output = ()>,
    listener: &TcpListener,
    connections: &Connections,
) {
    let mut stop = pin!(stop);
    loop {
        let accepted = tokio::select! {
            () = &mut stop => return,
            accepted = listener.accept() => accepted,
        };
        match accepted {
            Ok((stream, _)) => connections.serve(stream),
            Err(error) => {
                // Most likely out of file descriptors, and trying again at once would only spin.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Returns the connections that the system had already accepted, which closing would reset.
fn close_port(listener: TcpListener) -> Vec<TcpStream> {
    let Ok(listener) = listener.into_std() else {
        return Vec::new();
    };
    let waiting: Vec<_> = listener.incoming().map_while(Result::ok).collect();
    drop(listener);
    let register = |stream: std::net::TcpStream| {
        stream.set_nonblocking(true).ok()?;
        TcpStream::from_std(stream).ok()
    };
    waiting.into_iter().filter_map(register).collect()
}
