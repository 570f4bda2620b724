//! What every request gets: an id, a deadline, a log line, metrics, and compression.

use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CONNECTION;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use hyper::body::Body as _;
use tracing::{Instrument, Span};
use uuid::Uuid;

use super::{compression, metrics};
use crate::api::app::{App, Phase};
use crate::api::problem::{Code, Result};
use crate::api::request::BodyReceived;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Operators filter on this name, so it stays wherever the code moves.
const LOG_TARGET: &str = "wayfare::api::observe";

/// nginx's status for a client that hung up. It is logged, and never sent.
const CLIENT_CLOSED: u16 = 499;

pub(super) async fn observe(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let id = request_id(request.headers());
    let mut line = LogLine::begin(&request, &id);
    let body_received =
        (!request.body().is_end_stream()).then(|| BodyReceived::attach(&mut request));
    let accepts_gzip = compression::accepts_gzip(request.headers());

    let mut response = next.run(request).instrument(line.span.clone()).await;

    // This is outside the deadline, so that it cannot turn a stored step into a timeout.
    if compression::is_large(&response) {
        compression::vary_by_encoding(response.headers_mut());
        if accepts_gzip {
            // Boxed, since few answers need this large future.
            response = Box::pin(compression::compress(response, &app)).await;
        }
    }

    // Unread bytes would be taken for the next request.
    let has_unread_body = body_received.is_some_and(|body_received| !body_received.is_set());
    if has_unread_body || *app.phase.borrow() != Phase::Serving {
        response
            .headers_mut()
            .insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response.headers_mut().insert(REQUEST_ID, id);
    line.status = response.status().as_u16();
    line.code = response.extensions().get::<Code>().map(|code| code.name);
    response
}

/// It is a layer of its own, inside CORS, so that a browser may read the refusal.
pub(super) async fn deadline(
    State(limit): State<Duration>,
    request: Request,
    next: Next,
) -> Result<Response> {
    tokio::time::timeout(limit, next.run(request))
        .await
        .map_err(|_| {
            Code::TIMEOUT.because(format!(
            "The request took longer than the limit of {} s. Send less, or raise --timeout-secs.",
            limit.as_secs()
        ))
        })
}

/// A request's log line and metrics. They are written when it is dropped, so a hang-up gets them
/// too.
struct LogLine {
    began: Instant,
    span: Span,
    method: &'static str,
    /// The template, never the path: a path may hold an id, which is a secret.
    route: Option<MatchedPath>,
    status: u16,
    code: Option<&'static str>,
}

impl LogLine {
    fn begin(request: &Request, id: &HeaderValue) -> Self {
        let id = id.to_str().unwrap_or_default();
        Self {
            began: Instant::now(),
            span: tracing::info_span!(target: LOG_TARGET, "request", id),
            method: method_name(request.method()),
            route: request.extensions().get().cloned(),
            status: CLIENT_CLOSED,
            code: None,
        }
    }
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let Self {
            method,
            status,
            code,
            ..
        } = *self;
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        let elapsed = self.began.elapsed();
        metrics::record_request(method, route, status, code, elapsed);

        let ms = elapsed.as_micros() as f64 / 1000.0;
        let outcome = if status == CLIENT_CLOSED {
            "the client hung up"
        } else {
            "answered"
        };
        let _in_span = self.span.enter();
        if matches!(route, "/healthz" | "/readyz" | "/metrics") {
            tracing::debug!(target: LOG_TARGET, method, route, status, code, ms, "{outcome}");
        } else {
            tracing::info!(target: LOG_TARGET, method, route, status, code, ms, "{outcome}");
        }
    }
}

/// The caller's own id if it is safe to log, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=128).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte))
    };
    headers
        .get(REQUEST_ID)
        .filter(is_plain)
        .cloned()
        .unwrap_or_else(|| {
            HeaderValue::from_str(
                Uuid::new_v4()
                    .hyphenated()
                    .encode_lower(&mut Uuid::encode_buffer()),
            )
            .expect("a UUID is ASCII")
        })
}

/// A fixed set, so that clients cannot invent metric labels.
fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}
