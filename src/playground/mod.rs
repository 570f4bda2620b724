//! The page at `/`, embedded in the binary. It uses only the public API. The script that starts
//! Swagger UI is here too, with its styles.

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A script's path, media type and text.
macro_rules! script {
    ($name:literal) => {
        (concat!("/playground/", $name), SCRIPT, include_str!($name))
    };
}

const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("index.html")),
    (
        "/playground/style.css",
        "text/css; charset=utf-8",
        include_str!("style.css"),
    ),
    (
        "/swagger-ui/swagger-initializer.js",
        SCRIPT,
        include_str!("swagger-initializer.js"),
    ),
    (
        "/swagger-ui/index.css",
        "text/css; charset=utf-8",
        include_str!("swagger.css"),
    ),
    script!("address.js"),
    script!("api.js"),
    script!("blame.js"),
    script!("board.js"),
    script!("brushes.js"),
    script!("copying.js"),
    script!("dom.js"),
    script!("draft.js"),
    script!("dungeon.js"),
    script!("editor.js"),
    script!("examples.js"),
    script!("flight.js"),
    script!("following.js"),
    script!("gauges.js"),
    script!("grids.js"),
    script!("history.js"),
    script!("json.js"),
    script!("lander.js"),
    script!("layout.js"),
    script!("legend.js"),
    script!("links.js"),
    script!("main.js"),
    script!("maze.js"),
    script!("options.js"),
    script!("painting.js"),
    script!("panel.js"),
    script!("pilot.js"),
    script!("player.js"),
    script!("profile.js"),
    script!("reading.js"),
    script!("repair.js"),
    script!("rewriting.js"),
    script!("scatter.js"),
    script!("scenarios.js"),
    script!("settling.js"),
    script!("solving.js"),
    script!("stick.js"),
    script!("storage.js"),
    script!("symbols.js"),
    script!("traffic.js"),
    script!("wording.js"),
];
/// The browser itself then refuses anything from another host, and any inline script.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'";

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES
        .iter()
        .fold(Router::new(), |router, &(path, kind, text)| {
            router.route(
                path,
                get((
                    [(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, POLICY)],
                    text,
                )),
            )
        })
}

pub(crate) fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(path, ..)| path)
}
