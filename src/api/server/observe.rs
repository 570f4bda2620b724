//! What every request gets: an id, a deadline, a log line, metrics, and errors in one format.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CONNECTION;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use hyper::body::Body as _;
use tracing::Instrument;
use uuid::Uuid;

use super::metrics;
use crate::api::app::App;
use crate::api::problem::Code;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Operators filter on this name, so it stays wherever the code moves.
const LOG_TARGET: &str = "wayfare::api::observe";

/// Refusals that may come before the body has been read, after which the connection cannot be used
/// again.
const BEFORE_THE_BODY: [Code; 7] = [
    Code::UNAUTHORIZED,
    Code::NOT_FOUND,
    Code::METHOD_NOT_ALLOWED,
    Code::BODY_TOO_LARGE,
    Code::UNSUPPORTED_ENCODING,
    Code::OVERLOADED,
    Code::TIMEOUT,
];

pub(super) async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let began = Instant::now();
    let id = request_id(request.headers());
    let method = method_name(request.method());
    let has_body = !request.body().is_end_stream();
    // The template, never the path: a path may hold a session id, which is a secret.
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let span =
        tracing::info_span!(target: LOG_TARGET, "request", id = id.to_str().unwrap_or_default());

    let answer =
        tokio::time::timeout(app.timeout, next.run(request).instrument(span.clone())).await;
    let mut response = answer.unwrap_or_else(|_| {
        let limit = app.timeout.as_secs();
        let detail =
            format!("The request took longer than the limit of {limit} s. Send less, or raise --timeout-secs.");
        Code::TIMEOUT.because(detail).into_response()
    });

    let status = response.status();
    let code = response.extensions().get::<Code>().copied();
    let elapsed = began.elapsed();
    if has_body && code.is_some_and(|code| BEFORE_THE_BODY.contains(&code)) {
        response
            .headers_mut()
            .insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response.headers_mut().insert(REQUEST_ID, id);
    metrics::record_request(method, route, status, code, elapsed);
    let status = status.as_u16();
    let code = code.map(|code| code.name);
    let ms = elapsed.as_micros() as f64 / 1000.0;
    if matches!(route, "/healthz" | "/readyz" | "/metrics") {
        span.in_scope(
            || tracing::debug!(target: LOG_TARGET, method, route, status, code, ms, "answered"),
        );
    } else {
        span.in_scope(
            || tracing::info!(target: LOG_TARGET, method, route, status, code, ms, "answered"),
        );
    }
    response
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
    ["GET", "POST", "DELETE", "HEAD", "OPTIONS"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}
