//! The page at `/`, embedded in the binary. It uses only the public API.

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::get;

/// A script's path, media type and text.
macro_rules! script {
    ($name:literal) => {
        (
            concat!("/playground/", $name),
            "text/javascript; charset=utf-8",
            include_str!($name),
        )
    };
}

const FILES: [(&str, &str, &str); 14] = [
    ("/", "text/html; charset=utf-8", include_str!("index.html")),
    (
        "/playground/style.css",
        "text/css; charset=utf-8",
        include_str!("style.css"),
    ),
    script!("address.js"),
    script!("blame.js"),
    script!("board.js"),
    script!("draft.js"),
    script!("flight.js"),
    script!("gauges.js"),
    script!("grids.js"),
    script!("lander.js"),
    script!("main.js"),
    script!("painting.js"),
    script!("panel.js"),
    script!("worlds.js"),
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
                    [(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, POLICY)],
                    text,
                )),
            )
        })
}
