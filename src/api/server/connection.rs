//! Serving one connection. `axum::serve` would never drop a client that stalls.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use crate::api::request::STALL_LIMIT;

pub(super) async fn serve_connection(
    mut stream: TcpStream,
    router: Router,
    mut draining: watch::Receiver<bool>,
    discard_limit: Duration,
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
    _ = timeout(discard_limit, discard_upload(&mut stream)).await;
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
