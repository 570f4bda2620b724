//! One careless client does not take the service from the others.

use std::io::Write;

use serde_json::json;

use crate::client::{Server, endless_queries, post_head, read_until_closed};

const RUNNING: &str = r#"wayfare_running_jobs{lane="heavy"}"#;
const WAITING: &str = r#"wayfare_queue_depth{lane="heavy"}"#;
const BUFFERED: &str = "wayfare_buffered_bytes";

#[test]
fn a_timeout_stops_the_work_and_frees_its_worker() {
    let server = Server::start(&["--timeout-secs", "2", "--workers", "1"]);
    server.post_raw("/maze/paths", endless_queries()).problem(
        503,
        "timeout",
        "2 s. Send less, or raise --timeout-secs",
    );
    server.await_metric(RUNNING, |jobs| jobs == 0.0);
    server.await_metric(BUFFERED, |bytes| bytes == 0.0);
}

#[test]
fn a_full_queue_refuses_while_small_requests_pass_and_hang_ups_empty_it() {
    let server = Server::start(&["--timeout-secs", "600", "--workers", "1"]);
    let queries = endless_queries();
    let running = server.start_posting("/maze/paths", &queries);
    server.await_metric(RUNNING, |jobs| jobs == 1.0);
    let waiting: Vec<_> = (0..16)
        .map(|_| server.start_posting("/maze/paths", &queries))
        .collect();
    server.await_metric(WAITING, |jobs| jobs == 16.0);

    server
        .post_raw("/maze/paths", queries)
        .problem(503, "overloaded", "--workers");
    server
        .post_raw("/roguelike/gold", "@$")
        .has(json!({"gold": 1}));
    server
        .step(&server.create(json!({})), json!({"pilot": "descent"}))
        .has(json!({"turn": 1}));

    drop(waiting);
    server.await_metric(WAITING, |jobs| jobs == 0.0);
    drop(running);
    server.await_metric(RUNNING, |jobs| jobs == 0.0);
}

#[test]
fn past_the_buffer_budget_only_large_requests_are_refused() {
    let server = Server::start(&["--max-buffered-mb", "1"]);
    let grid = (".".repeat(999) + "\n").repeat(600);
    let uploading = server.connect(post_head("/maze/reachable", 1 << 20));
    server.await_metric(BUFFERED, |bytes| bytes > 0.0);
    server.post_raw("/maze/reachable", grid.clone()).problem(
        503,
        "overloaded",
        "--max-buffered-mb",
    );
    server.post_raw("/maze/reachable", "..\n..").ok();

    drop(uploading);
    server.await_metric(BUFFERED, |bytes| bytes == 0.0);
    server.post_raw("/maze/reachable", grid).ok();
}

#[test]
fn a_refused_uploader_can_finish_sending_and_then_read_its_answer() {
    let server = Server::start(&["--max-body-mb", "1"]);
    let body = vec![b'.'; 40 << 20];
    let mut stream = server.connect(post_head("/maze/path", body.len()));
    stream.write_all(&body).unwrap();
    let answer = read_until_closed(stream);
    assert!(
        answer.contains("body_too_large") && answer.contains("connection: close"),
        "{answer}"
    );
}

#[test]
fn clients_that_stall_in_headers_body_or_reading_are_dropped() {
    let server = Server::start(&["--timeout-secs", "600"]);
    let in_headers = server.connect("POST /maze/path HTTP/1.1\r\nhost:");
    let in_body = server.connect(post_head("/maze/path", 100) + "..");
    // The answer lists a million cells, which no socket buffer holds.
    let not_reading = server.start_posting("/maze/path", &".".repeat(1_000_000));
    server.await_metric(BUFFERED, |bytes| bytes > 10e6);

    assert_eq!(read_until_closed(in_headers), "");
    assert!(read_until_closed(in_body).contains(r#""code":"timeout""#));
    server.await_metric(BUFFERED, |bytes| bytes == 0.0);
    assert!(!read_until_closed(not_reading).contains("notes"));
}
