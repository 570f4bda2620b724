//! Gzipping large responses.
//!
//! It never fails a request. The work is done and may be stored, so a response that cannot be
//! compressed now is sent as it is.

use std::io::Write;
use std::time::Instant;

use axum::body::{Body, to_bytes};
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::body::Body as _;

use crate::api::app::App;
use crate::api::problem::Problem;
use crate::api::reply::NPY;
use crate::api::work::admission::queue_delay;
use crate::api::work::{Estimate, Lane, Ticket, estimate};

/// A smaller response takes only a few packets anyway.
const LARGEST_PLAIN_BYTES: u64 = 16 * 1024;

/// As RFC 9110 has it: a quality of 0 refuses, and `*` stands for whatever is not named.
pub(super) fn accepts_gzip(request: &HeaderMap) -> bool {
    let quality_of = |names: &[&str]| {
        let lines = request.get_all(ACCEPT_ENCODING).iter();
        let mut offers = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
        offers.find_map(|offer| {
            let (coding, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            let is_named = names
                .iter()
                .any(|name| coding.trim().eq_ignore_ascii_case(name));
            let quality = weight
                .split_once('=')
                .and_then(|(_, number)| number.trim().parse().ok());
            is_named.then_some(quality.unwrap_or(0.0))
        })
    };
    let quality: Option<f32> = quality_of(&["gzip", "x-gzip"]).or_else(|| quality_of(&["*"]));
    quality.is_some_and(|quality| quality > 0.0)
}

/// An array of floats shrinks little, and takes longer to compress than to find.
pub(super) fn is_worth_compressing(response: &Response) -> bool {
    response.body().size_hint().lower() > LARGEST_PLAIN_BYTES
        && response
            .headers()
            .get(CONTENT_TYPE)
            .is_none_or(|media_type| media_type != NPY)
}

/// Tells caches that another client may get this response in another encoding.
pub(super) fn vary_by_encoding(headers: &mut HeaderMap) {
    let mut names: Vec<&[u8]> = headers
        .get_all(VARY)
        .iter()
        .map(HeaderValue::as_bytes)
        .collect();
    names.push(b"accept-encoding");
    if let Ok(joined) = HeaderValue::from_bytes(&names.join(&b", "[..])) {
        headers.insert(VARY, joined);
    }
}

pub(super) async fn compress(response: Response, app: &App) -> Response {
    let (mut head, body) = response.into_parts();
    // Every response is already whole in memory, so reading it neither waits nor copies.
    let Ok(plain) = to_bytes(body, usize::MAX).await else {
        return Problem::bug().into_response();
    };
    let Some(compressed) = gzip_in_its_lane(plain.clone(), app).await else {
        return Response::from_parts(head, Body::from(plain));
    };
    head.headers.remove(CONTENT_LENGTH);
    head.headers
        .insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Response::from_parts(head, Body::from(compressed))
}

/// `None` if the lane or the memory budget is full.
async fn gzip_in_its_lane(plain: Bytes, app: &App) -> Option<Bytes> {
    let ticket = Ticket {
        rank: Instant::now() + queue_delay(Estimate::About(estimate::gzip(plain.len()))),
        ..Ticket::new(Lane::Gzip)
    };
    let budget = app.budget.clone();
    let gzip = move || {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&plain).ok()?;
        budget.hold(encoder.finish().ok()?).ok()
    };
    app.pool.run(ticket, gzip).await.ok()?
}
