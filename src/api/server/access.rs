//! Who may call: API keys, and origins for browsers.

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, LOCATION, RETRY_AFTER};
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;
use crate::api::problem::{Code, Result};
use crate::api::reply::SERVER_TIMING;
use crate::api::request::{IDEMPOTENCY_KEY, IDEMPOTENT_REPLAYED};

/// The keys' digests. They are all of one length, so comparing them reveals nothing by its timing.
#[derive(Clone)]
pub(super) struct Keys(std::sync::Arc<[[u8; 32]]>);

impl Keys {
    pub fn new(keys: &[String]) -> Self {
        Self(keys.iter().map(|key| Sha256::digest(key).into()).collect())
    }

    fn accept(&self, offered: &[u8]) -> bool {
        let offered = Sha256::digest(offered);
        self.0
            .iter()
            .fold(Choice::from(0), |found, key| {
                found | key[..].ct_eq(&offered)
            })
            .into()
    }
}

pub(super) async fn require_key(
    State(keys): State<Keys>,
    request: Request,
    next: Next,
) -> Result<Response> {
    // `headers` would refuse a key that is not ASCII.
    const SCHEME: &[u8] = b"bearer ";
    let header = request
        .headers()
        .get(AUTHORIZATION)
        .and_then(|value| value.as_bytes().split_at_checked(SCHEME.len()));
    match header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case(SCHEME)) {
        Some((_, key)) if keys.accept(key.trim_ascii()) => Ok(next.run(request).await),
        Some(_) => Err(Code::UNAUTHORIZED.because("That API key is not one of this server's.")),
        None => Err(Code::UNAUTHORIZED
            .because("This endpoint needs an API key. Send `Authorization: Bearer KEY`.")),
    }
}

pub(super) fn cors(origins: &[HeaderValue]) -> CorsLayer {
    for origin in origins {
        if origin != "*" && origin.as_bytes().contains(&b'*') {
            tracing::warn!(
                ?origin,
                "--cors-origin takes no wildcard in a host, so this matches nothing: list each origin"
            );
        }
    }
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.to_vec())
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([
            Method::GET,
            Method::POST,
            Method::PUT,
            Method::PATCH,
            Method::DELETE,
        ])
        .allow_headers([
            AUTHORIZATION,
            CONTENT_TYPE,
            CONTENT_ENCODING,
            REQUEST_ID,
            IDEMPOTENCY_KEY,
        ])
        .expose_headers([
            REQUEST_ID,
            SERVER_TIMING,
            LOCATION,
            RETRY_AFTER,
            IDEMPOTENT_REPLAYED,
        ])
        .max_age(std::time::Duration::from_secs(600))
}
