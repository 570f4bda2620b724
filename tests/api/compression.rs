//! Gzipped answers.

use std::io::Read;

use reqwest::Method;
use reqwest::blocking::Response;
use serde_json::json;

use crate::client::{Server, hover, hovering_flight, send};

fn field(server: &Server, side: usize, accepted: &str) -> Response {
    let request = server.request(Method::POST, "/maze/distances");
    let grid = vec![".".repeat(side); side].join("\n");
    request
        .header("accept-encoding", accepted)
        .body(grid)
        .send()
        .unwrap()
}

fn is_gzipped(response: &Response) -> bool {
    response
        .headers()
        .get("content-encoding")
        .is_some_and(|coding| coding == "gzip")
}

fn gunzip(response: Response) -> String {
    assert!(is_gzipped(&response));
    let mut text = String::new();
    flate2::read::GzDecoder::new(response)
        .read_to_string(&mut text)
        .unwrap();
    text
}

#[test]
fn a_large_answer_is_gzipped_only_for_a_client_that_accepts_it() {
    let server = Server::start(&[]);
    let plain = field(&server, 200, "identity").text().unwrap();
    for (accepted, gets_gzip) in [
        ("gzip", true),
        ("br, GZIP ; Q=0.5", true),
        ("deflate, x-gzip", true),
        ("*", true),
        ("*;q=0, gzip", true),
        ("gzip;q=0", false),
        ("gzip; q=0.000, br", false),
        ("*, gzip;q=0", false),
        ("*;q=0", false),
        ("gzip;q=", false),
        ("br", false),
        ("", false),
    ] {
        let response = field(&server, 200, accepted);
        assert_eq!(response.headers()["vary"], "accept, accept-encoding");
        assert_eq!(is_gzipped(&response), gets_gzip, "{accepted}");
        if gets_gzip {
            assert!(response.content_length().unwrap() < plain.len() as u64 / 4);
            assert_eq!(gunzip(response), plain);
        } else {
            assert_eq!(response.text().unwrap(), plain);
        }
    }
    assert!(!is_gzipped(&field(&server, 20, "gzip")));
    server.await_metric("wayfare_buffered_bytes", |bytes| bytes == 0.0);
}

#[test]
fn drawings_histories_and_the_spec_are_gzipped_too() {
    let server = Server::start(&[]);
    let id = server.create(hovering_flight());
    let commands: Vec<_> = (0..1000).map(hover).collect();
    server.step(&id, json!({"commands": commands})).ok();
    for path in [
        format!("/lander/sessions/{id}?history=true"),
        format!("/lander/sessions/{id}?format=svg"),
        "/openapi.json".to_owned(),
    ] {
        let request = server
            .request(Method::GET, &path)
            .header("accept-encoding", "gzip");
        // Each read of a session gives it a later expiry.
        let undated = |text: String| match text.split_once(r#""expires_at":""#) {
            Some((before, after)) => format!("{before}{}", after.split_once('"').unwrap().1),
            None => text,
        };
        assert_eq!(
            undated(gunzip(request.send().unwrap())),
            undated(server.get(&path).text),
            "{path}"
        );
    }
}

#[test]
fn an_answer_is_sent_plain_if_the_budget_has_no_room_for_its_compressed_form() {
    let server = Server::start(&["--max-buffered-mb", "1", "--max-body-mb", "1"]);
    let response = field(&server, 900, "gzip");
    assert_eq!(response.status(), 200);
    assert!(!is_gzipped(&response));
}

#[test]
fn a_refused_encoding_is_told_which_one_is_taken() {
    let server = Server::start(&[]);
    let request = server
        .request(Method::POST, "/maze/path")
        .header("content-encoding", "br");
    let answer = send(request.body("..")).problem(415, "unsupported_encoding", "gzip");
    assert_eq!(answer.header("accept-encoding"), "gzip");
}
