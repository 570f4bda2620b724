//! Keeping other sites' pages out of a server that has no key.
//!
//! Such a page can post to any address that its visitor can reach. By pointing its own name at that
//! address, which is DNS rebinding, it can also read the responses. A key stops both, since no page has it.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{HOST, ORIGIN};
use axum::response::{IntoResponse, Response};
use tower_http::csrf::{CsrfLayer, ProtectionError};
use tower_http::validate_request::{ValidateRequest, ValidateRequestHeaderLayer};

use crate::api::problem::Code;
use crate::api::settings::{Settings, host_name};
use crate::solver::excerpt;

/// Nobody can register a public name under these.
const PRIVATE_SUFFIXES: [&str; 4] = [".localhost", ".local", ".internal", ".svc"];
/// An orchestrator may call these by any name, and they hold nothing of a user's.
const EXEMPT_PATHS: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

type Rejection = fn(ProtectionError) -> Response;

/// Outermost first.
pub(super) type Guards = (ValidateRequestHeaderLayer<Allowed>, CsrfLayer<Rejection>);

pub(super) fn guards(settings: &Settings) -> Guards {
    let allowed = Allowed {
        has_key: !settings.api_key.is_empty(),
        hosts: settings.allowed_host.as_slice().into(),
        origins: settings.cors_origin.as_slice().into(),
    };
    let reject: Rejection = |_| {
        let detail = "A page from another origin may not send this to a server that has no API key. To \
                      allow it, list that origin in --cors-origin.";
        Code::ORIGIN_NOT_ALLOWED.because(detail).into_response()
    };
    (
        ValidateRequestHeaderLayer::custom(allowed),
        CsrfLayer::new().with_rejection_response(reject),
    )
}

#[derive(Clone)]
pub(super) struct Allowed {
    has_key: bool,
    hosts: Arc<[String]>,
    origins: Arc<[HeaderValue]>,
}

impl ValidateRequest<Body> for Allowed {
    type ResponseBody = Body;

    fn validate(&mut self, request: &mut Request) -> Result<(), Response> {
        if let Some(host) = request.headers().get(HOST)
            && !self.has_key
            && !self.has_host(host)
            && !EXEMPT_PATHS.contains(&request.uri().path())
        {
            let detail = format!(
                "A server that has no API key does not answer to the name {}. To allow it, list it in \
                 --allowed-host, or set --api-key.",
                excerpt(&String::from_utf8_lossy(host.as_bytes()))
            );
            return Err(Code::HOST_NOT_ALLOWED.because(detail).into_response());
        }
        // `CsrfLayer` can trust only http and https origins, so it is kept from seeing those that pass.
        let headers = request.headers_mut();
        let is_listed = |origin| {
            self.origins
                .iter()
                .any(|listed| listed == "*" || listed == origin)
        };
        if self.has_key || headers.get(ORIGIN).is_some_and(is_listed) {
            headers.remove(ORIGIN);
            headers.remove("sec-fetch-site");
        }
        Ok(())
    }
}

impl Allowed {
    fn has_host(&self, header: &HeaderValue) -> bool {
        // Most requests come by a plain name or an address, which need no parsing.
        let is_plain = |text: &str| !text.contains('.') || text.parse::<SocketAddr>().is_ok();
        header.to_str().is_ok_and(is_plain)
            || host_name(header.as_bytes()).is_some_and(|name| {
                !name.contains('.')
                    || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                    || PRIVATE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
                    || self.hosts.contains(&name)
            })
    }
}
