//! What every request gets: an id, a log line, metrics, and compression.

use std::convert::Infallible;
use std::time::Instant;

use axum::extract::Request;
use axum::http::header::CONNECTION;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use axum::response::Response;
use hyper::body::Body as _;
use tower::{Service, ServiceExt};
use tracing::{Instrument, Span};
use uuid::Uuid;

use super::compression;
use super::endpoint_metrics::EndpointMetrics;
use crate::api::app::{App, Phase};
use crate::api::problem::Code;
use crate::api::request::BodyReceived;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Operators filter on this name, so it stays wherever the code moves.
const LOG_TARGET: &str = "wayfare::api::observe";

/// nginx's status for a client that hung up. It is logged, and never sent.
const CLIENT_CLOSED: u16 = 499;

pub(super) async fn observe(
    app: &App,
    endpoint: &EndpointMetrics,
    mut request: Request,
    next: impl Service<Request, Response = Response, Error = Infallible>,
) -> Response {
    let id = request_id(request.headers());
    let mut line = LogLine::begin(&request, endpoint, &id);
    let body_received =
        (!request.body().is_end_stream()).then(|| BodyReceived::attach(&mut request));
    let accepts_gzip = compression::accepts_gzip(request.headers());

    let Ok(mut response) = next.oneshot(request).instrument(line.span.clone()).await;

    // This is outside the deadline, so that it cannot turn a stored step into a timeout.
    if compression::is_worth_compressing(&response) {
        compression::vary_by_encoding(response.headers_mut());
        if accepts_gzip {
            // Boxed, since few responses need this large future.
            response = Box::pin(compression::compress(response, app)).await;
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

/// A request's log line and metrics. They are written when it is dropped, so a hang-up gets them
/// too.
struct LogLine<'a> {
    began: Instant,
    span: Span,
    method: &'static str,
    endpoint: &'a EndpointMetrics,
    status: u16,
    code: Option<&'static str>,
}

impl<'a> LogLine<'a> {
    fn begin(request: &Request, endpoint: &'a EndpointMetrics, id: &HeaderValue) -> Self {
        let id = id.to_str().unwrap_or_default();
        Self {
            began: Instant::now(),
            span: tracing::info_span!(target: LOG_TARGET, "request", id),
            method: method_name(request.method()),
            endpoint,
            status: CLIENT_CLOSED,
            code: None,
        }
    }
}

impl Drop for LogLine<'_> {
    fn drop(&mut self) {
        let Self {
            method,
            status,
            code,
            ..
        } = *self;
        let route = self.endpoint.template.as_str();
        let elapsed = self.began.elapsed();
        self.endpoint.record(method, status, code, elapsed);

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
