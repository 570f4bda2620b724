//! Mistakes in a request, and the problems that name them.

use reqwest::Method;
use serde_json::json;

use crate::client::{Server, gzip, send};

#[test]
fn a_body_that_cannot_be_read_is_malformed() {
    let server = Server::start(&[]);
    for (route, body, cause) in [
        ("/maze/path", &b"{\"grid\": "[..], "not valid JSON"),
        ("/maze/path", b"{\"moves\": 5, \"grid\"", "not valid JSON"),
        ("/maze/path", b"[[0,1],[0,1]] x", "not valid JSON"),
        ("/maze/path", b"..\xdb\n...", "not UTF-8"),
        ("/maze/path", b"{\"grid\": \"\xdb\"}", "not UTF-8"),
        ("/maze/path", b".\0.\0\n\0", "UTF-16"),
        ("/maze/path", b"\xff\xfe.\0.", "UTF-16"),
        ("/maze/path", &gzip(b".."), "Content-Encoding"),
        ("/lander/step", b"power=4", "not valid JSON"),
    ] {
        server
            .post_raw(route, body.to_vec())
            .problem(400, "malformed_body", cause);
    }
    server
        .post_gzip("/maze/path", "..")
        .problem(400, "malformed_body", "gzip");
    server
        .post_gzip("/maze/path", gzip(b"....")[..15].to_vec())
        .problem(400, "malformed_body", "gzip");
}

#[test]
fn a_wrong_field_is_named() {
    let server = Server::start(&[]);
    let long = "é".repeat(5000);
    for (body, field, cause) in [
        (json!({}), "grid", "missing"),
        (json!({"grid": 5}), "grid", "string or a list"),
        (
            json!({"grid": "..", "diagonal": true}),
            "diagonal",
            "`start`, `goal`, ",
        ),
        (
            json!({"grid": "..", "moves": "queen"}),
            "moves",
            "`cardinal`, `octile`, `king`",
        ),
        (json!({"grid": "..", "moves": long}), "moves", "`king`"),
        (json!({"grid": "..", "moves": 4}), "moves", "a string"),
        (
            json!({"grid": "..", "start": [0, 1]}),
            "start",
            "a cell such as",
        ),
        (
            json!({"grid": "..", "start": {"x": 0, "y": 1}}),
            "start.x",
            "`row` or `col`",
        ),
        (
            json!({"grid": "..", "start": {"row": 0}}),
            "start.col",
            "missing",
        ),
        (
            json!({"grid": "..", "start": {"row": 0.5, "col": 0}}),
            "start.row",
            "whole number",
        ),
        (
            json!({"grid": "..", "goal": {"row": -1, "col": 0}}),
            "goal",
            "1 rows and 2 columns",
        ),
        (json!({"grid": [0, 0], "cols": 0}), "cols", "from 1 to"),
        (json!({"grid": "..", "cols": 3}), "cols", "2 cells"),
    ] {
        server
            .post("/maze/path", body)
            .problem(422, "invalid_request", cause)
            .has(json!({"field": field}));
    }
    server
        .post("/maze/path", json!({&long: 1}))
        .problem(422, "invalid_request", "`allow_partial`");
    server
        .post("/lander/step", json!(["id", 4]))
        .problem(422, "invalid_request", "object");
}

#[test]
fn a_wrong_query_key_is_named() {
    let server = Server::start(&[]);
    for (path, field, cause) in [
        ("/maze/reachable?format=svg", "format", "`start`, `goal`, "),
        ("/maze/path?start=3", "start", "row,col"),
        (
            "/maze/path?allow_partial=maybe",
            "allow_partial",
            "true or false",
        ),
        ("/maze/path?moves=king&moves=king", "moves", "duplicate"),
        ("/lander/step?power=4", "power", "unknown query key"),
    ] {
        server
            .post_raw(path, "..")
            .problem(422, "invalid_request", cause)
            .has(json!({"field": field}));
    }
}

#[test]
fn a_bad_grid_is_pointed_at() {
    let server = Server::start(&[]);
    for (grid, cause, place) in [
        ("", "empty", json!({"row": null})),
        ("..\n.$", "no rogue", json!({"row": null})),
        ("@.\n.@", "second rogue", json!({"row": 1, "col": 1})),
        ("@.\n.<", "'<'", json!({"row": 1, "col": 1})),
        (
            "@..\n..\n...",
            "2 cells where other rows have 3",
            json!({"row": 1, "col": null}),
        ),
    ] {
        server
            .post_raw("/roguelike/gold", grid)
            .problem(422, "invalid_grid", cause)
            .has(place);
    }
    server
        .post_raw("/maze/path?cols=2", "[0,0,0]")
        .problem(422, "invalid_grid", "3 cells");
}

#[test]
fn the_frameworks_own_errors_are_problems_too() {
    let server = Server::start(&[]);
    server.get("/maze").problem(404, "not_found", "/swagger-ui");
    server
        .get("/swagger-ui/nothing.js")
        .problem(404, "not_found", "no such file");
    server
        .get("/lander/sessions/%ff")
        .problem(404, "session_not_found", "expired");
    assert_eq!(
        server
            .get("/maze/path")
            .problem(405, "method_not_allowed", "Allow")
            .header("allow"),
        "POST"
    );
    server
        .post_raw("/openapi.json", "")
        .problem(405, "method_not_allowed", "Allow");
    let brotli = server
        .request(Method::POST, "/maze/path")
        .header("content-encoding", "br")
        .body("..");
    send(brotli).problem(415, "unsupported_encoding", "gzip");
}
