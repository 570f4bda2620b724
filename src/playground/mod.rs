//! The page at `/`, embedded in the binary. It uses only the public API.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 10] = [
    ("/", "text/html; charset=utf-8", include_str!("index.html")),
    (
        "/playground/style.css",
        "text/css; charset=utf-8",
        include_str!("style.css"),
    ),
    ("/playground/main.js", SCRIPT, include_str!("main.js")),
    ("/playground/panel.js", SCRIPT, include_str!("panel.js")),
    ("/playground/board.js", SCRIPT, include_str!("board.js")),
    ("/playground/grids.js", SCRIPT, include_str!("grids.js")),
    ("/playground/lander.js", SCRIPT, include_str!("lander.js")),
    ("/playground/flight.js", SCRIPT, include_str!("flight.js")),
    ("/playground/gauges.js", SCRIPT, include_str!("gauges.js")),
    ("/playground/address.js", SCRIPT, include_str!("address.js")),
];
/// The browser itself then refuses anything from another host, and any inline script.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'";

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES
        .into_iter()
        .fold(Router::new(), |router, (path, kind, text)| {
            router.route(
                path,
                get((
                    [
                        (CONTENT_TYPE, kind),
                        (CONTENT_SECURITY_POLICY, POLICY),
                        (CACHE_CONTROL, "no-cache"),
                    ],
                    text,
                )),
            )
        })
}
