//! Start-up, the accept loop, and shutdown.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use super::pool::Lane;
use super::{App, STALL_LIMIT, Settings, metrics, routes};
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
    let app = App::new(
        settings,
        sessions,
        metrics::install().map_err(|error| error.to_string())?,
    );
    let router = routes::router(&app, settings);
    let housekeeping = tokio::spawn(keep_house(app.clone()));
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
                Ok((stream, _)) => _ = tokio::spawn(converse(stream, router.clone(), app.draining.subscribe(), app.timeout)),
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
    housekeeping.abort();
    app.draining.send_replace(true);
    // Each connection holds a receiver. Only a client that reads its answer very slowly can outlast
    // this.
    _ = timeout(app.timeout + STALL_LIMIT, app.draining.closed()).await;
    Ok(())
}

/// Serves one connection. `axum::serve` would never drop a client that stalls.
async fn converse(
    mut stream: TcpStream,
    router: Router,
    mut draining: watch::Receiver<bool>,
    patience: Duration,
) {
    _ = stream.set_nodelay(true);
    {
        let mut io = TimeoutStream::new(&mut stream);
        io.set_write_timeout(Some(STALL_LIMIT));
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(STALL_LIMIT);
        let mut connection = pin!(
            builder.serve_connection(TokioIo::new(Box::pin(io)), TowerToHyperService::new(router))
        );
        let outcome = tokio::select! {
            outcome = connection.as_mut() => outcome,
            () = async { _ = draining.wait_for(|&draining| draining).await } => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if let Err(error) = outcome {
            return tracing::debug!(%error, "dropped a connection");
        }
    }
    drop(draining);
    _ = timeout(patience, discard_upload(&mut stream)).await;
}

/// Closing with bytes unread would reset the connection, and a refused uploader would lose its
/// answer.
///
/// All connections share one pace, or clients that retry at once would take the CPU from those
/// being served.
async fn discard_upload(stream: &mut TcpStream) {
    const BYTES_A_TURN: usize = 512 * 1024;
    static TURN: Mutex<()> = Mutex::const_new(());
    let mut scrap = vec![0; 64 * 1024];
    let mut this_turn = 0;
    while let Ok(Ok(read @ 1..)) = timeout(Duration::from_secs(2), stream.read(&mut scrap)).await {
        this_turn += read;
        if this_turn >= BYTES_A_TURN {
            this_turn = 0;
            let _turn = TURN.lock().await;
            // The timer rounds this up to its next millisecond.
            sleep(Duration::from_micros(1)).await;
        }
    }
}

async fn keep_house(app: App) {
    loop {
        let chores = app.clone();
        let swept = app.pool.run(Lane::Store, move |_| {
            chores.metrics.run_upkeep();
            chores.sessions.purge_expired()
        });
        match swept.await {
            // Requests get their turn between batches.
            Ok(Ok(true)) => continue,
            Ok(Err(cause)) => tracing::warn!(%cause, "cannot sweep expired sessions"),
            _ => {}
        }
        sleep(Duration::from_secs(5)).await;
    }
}
