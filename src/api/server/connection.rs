//! Serving one connection. `axum::serve` would never drop a client that stalls.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};

use super::layers::Layers;
use super::sending::TimedSending;
use crate::api::app::{App, Phase};
use crate::api::request::STALL_LIMIT;
use crate::api::settings::{Settings, seconds};

/// What an idle connection may keep of its buffer, and also the limit on a request's headers.
const BUFFER_BYTES: usize = 64 * 1024;
/// Once the port has closed, an open connection has this long to begin one more request.
const LAST_REQUEST_WINDOW: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Connections {
    layers: Arc<Layers>,
    app: App,
    idle_limit: Duration,
}

impl Connections {
    pub fn new(layers: Layers, app: &App, settings: &Settings) -> Self {
        Self {
            layers: Arc::new(layers),
            app: app.clone(),
            idle_limit: seconds(settings.idle_timeout_secs),
        }
    }

    pub fn serve(&self, stream: TcpStream) {
        tokio::spawn(
            self.clone()
                .serve_to_the_end(stream, self.app.phase.subscribe()),
        );
    }

    /// How long shutdown waits for connections. Only a client that reads slowly outlasts it.
    pub fn shutdown_timeout(&self) -> Duration {
        LAST_REQUEST_WINDOW + self.app.timeout + STALL_LIMIT
    }

    async fn serve_to_the_end(self, mut stream: TcpStream, phase: watch::Receiver<Phase>) {
        _ = stream.set_nodelay(true);
        match self.answer_requests(&mut stream, phase).await {
            Ok(()) => _ = timeout(self.app.timeout, discard_upload(&stream)).await,
            Err(error) => tracing::debug!(%error, "dropped a connection"),
        }
    }

    async fn answer_requests(
        &self,
        stream: &mut TcpStream,
        mut phase: watch::Receiver<Phase>,
    ) -> hyper::Result<()> {
        let io = TimedSending::new(stream, STALL_LIMIT, self.app.timeout.max(STALL_LIMIT));
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(self.idle_limit)
            .max_header_size(BUFFER_BYTES)
            .max_buf_size(BUFFER_BYTES);
        let service = service_fn(|request: hyper::Request<Incoming>| {
            self.layers
                .answer(request.map(Body::new))
                .map(Ok::<_, Infallible>)
        });
        let mut connection = pin!(builder.serve_connection(TokioIo::new(io), service));
        let last_request_window = async {
            _ = phase.wait_for(|&phase| phase == Phase::Closing).await;
            sleep(LAST_REQUEST_WINDOW).await;
        };
        tokio::select! {
            outcome = connection.as_mut() => return outcome,
            () = last_request_window => {}
        }
        connection.as_mut().graceful_shutdown();
        connection.await
    }
}

/// Closing with bytes unread would reset the connection, and a refused uploader would lose its
/// answer.
///
/// All connections share one pace, or clients that retry at once would take the CPU from those
/// being served.
async fn discard_upload(stream: &TcpStream) {
    const BYTES_A_TURN: usize = 512 * 1024;
    static TURN: Mutex<()> = Mutex::const_new(());
    let mut this_turn = 0;
    while let Ok(Ok(())) = timeout(Duration::from_secs(2), stream.readable()).await {
        match discard_some(stream) {
            Ok(read @ 1..) => this_turn += read,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => return,
        }
        if this_turn >= BYTES_A_TURN {
            this_turn = 0;
            let _turn = TURN.lock().await;
            // The timer rounds this up to its next millisecond.
            sleep(Duration::from_micros(1)).await;
        }
    }
}

/// Not async, so that a waiting connection holds no buffer.
fn discard_some(stream: &TcpStream) -> std::io::Result<usize> {
    stream.try_read(&mut [0; BUFFER_BYTES])
}
