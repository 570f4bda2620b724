//! One careless client does not take the service from the others.

use std::io::{Read, Write};

use serde_json::json;

use crate::client::{
    Server, cell, endless_queries, hover, hovering_flight, post_head, read_until_closed,
};
use crate::lanes::occupy_heavy_worker;
use crate::process::{WAYFARE, clean_command, eventually};

const MIB: usize = 1 << 20;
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
    let running = occupy_heavy_worker(&server, "/maze/paths", &queries);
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
    let uploading = server.connect(post_head("/maze/reachable", 1 << 20) + &grid);
    server.await_metric(BUFFERED, |bytes| bytes >= 6e5);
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
    let server = Server::start(&["--timeout-secs", "600", "--idle-timeout-secs", "1"]);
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

#[test]
fn a_body_is_charged_as_it_arrives_and_large_ones_leave_room() {
    let server = Server::start(&["--max-buffered-mb", "16", "--timeout-secs", "600"]);
    let middling = (".".repeat(999) + "\n").repeat(200);
    let trickling = [(); 4].map(|()| server.connect(post_head("/maze/path", 15 * MIB) + ".."));
    server.post_raw("/maze/reachable", middling.clone()).ok();
    assert_eq!(server.metric(BUFFERED), Some(0.0));
    drop(trickling);

    let nearly_whole = post_head("/maze/path", 2 * MIB) + &".".repeat(2 * MIB - 1);
    let _stalled = [(); 12].map(|()| server.connect(&nearly_whole));
    server.await_metric(BUFFERED, |bytes| bytes > (11 * MIB) as f64);
    server.post_raw("/maze/reachable", middling).ok();
}

#[test]
fn a_reader_that_keeps_going_slowly_still_has_a_deadline() {
    let server = Server::start(&["--timeout-secs", "10"]);
    let mut reader = server.start_posting("/maze/path", &".".repeat(1_000_000));
    server.await_metric(BUFFERED, |bytes| bytes > 10e6);
    let mut received = 0;
    eventually(|| {
        received += reader.read(&mut [0; 4096]).unwrap();
        (server.metric(BUFFERED) == Some(0.0)).then_some(())
    });
    assert!(received < 10 * MIB, "{received}");
}

#[test]
fn unfinished_small_bodies_have_a_total_that_whole_ones_pass() {
    let server = Server::start(&[]);
    let unfinished = post_head("/maze/path", 64_000) + &".".repeat(63_000);
    let _streams: Vec<_> = (0..300).map(|_| server.connect(&unfinished)).collect();
    let refusals = r#"wayfare_refusals_total{route="/maze/path",code="overloaded"}"#;
    server.await_metric(refusals, |count| count >= 30.0);
    server.post_raw("/maze/path", "..").ok();
}

#[test]
fn a_step_is_never_both_stored_and_refused() {
    let server = Server::start(&["--max-buffered-mb", "1"]);
    let id = server.create(hovering_flight());
    let _not_reading = server.start_posting("/maze/path", &".".repeat(900_000));
    server.await_metric(BUFFERED, |bytes| bytes > 10e6);
    let commands: Vec<_> = (0..1000).map(hover).collect();
    server
        .step(&id, json!({"commands": commands}))
        .problem(503, "overloaded", "--max-buffered-mb");
    server
        .step(&id, json!({"power": 4}))
        .has(json!({"turn": 1}));
}

#[cfg(target_os = "linux")]
fn peak_memory(server: &Server) -> usize {
    memory(server, "VmHWM:")
}

#[cfg(target_os = "linux")]
fn memory(server: &Server, measure: &str) -> usize {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.process.child.id())).unwrap();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != measure);
    words.nth(1).unwrap().parse::<usize>().unwrap() * 1024
}

#[test]
#[cfg(target_os = "linux")]
fn kept_alive_connections_give_their_buffers_back() {
    let server = Server::start(&[]);
    let grid = (".".repeat(999) + "\n").repeat(1000);
    let before = peak_memory(&server);
    let mut streams = Vec::new();
    for _ in 0..200 {
        let stream = server.start_posting("/maze/reachable", &grid);
        stream.peek(&mut [0]).unwrap();
        streams.push(stream);
    }
    let each = (peak_memory(&server) - before) / streams.len();
    assert!(each < 200_000, "{each}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_string_in_the_wrong_place_is_not_copied() {
    let huge = "\u{7f}".repeat(30 * MIB);
    for body in [
        format!(r#"{{"grid": "..", "moves": "{huge}"}}"#),
        format!(r#"{{"grid": "..", "start": {{"{huge}": 1}}}}"#),
        format!(r#"{{"grid": "..", "{huge}": 1}}"#),
        format!(r#"[[0], "{huge}"]"#),
    ] {
        let server = Server::start(&[]);
        let before = peak_memory(&server);
        assert_eq!(server.post_raw("/maze/path", body).status, 422);
        let extra = peak_memory(&server) - before;
        assert!(extra < 2 * huge.len(), "{extra}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_climb_keeps_to_the_manuals_bytes_a_cell() {
    const SIDE: usize = 1500;
    let flat: fn(usize, usize) -> bool = |_, _| false;
    // Level ground with a detour takes both searches over every cell.
    let winding = |row, col| (row == SIDE / 3 && col < SIDE - 1) || (row == SIDE / 2 && col > 0);
    let ridges = |_, col: usize| col % 2 == 1;
    let comb = |row: usize, col: usize| col > 0 && !row.is_multiple_of(3);
    for is_high in [flat, winding, ridges, comb] {
        let height = |row, col| if is_high(row, col) { '9' } else { '0' };
        let line = |row| (0..SIDE).map(|col| height(row, col)).collect::<String>() + "\n";
        let server = Server::start(&[]);
        server.post_raw("/maze/climb", "00\n00").ok();
        let before = peak_memory(&server);
        server
            .post_raw(
                "/maze/climb?path_format=none",
                (0..SIDE).map(line).collect::<String>(),
            )
            .ok();
        let each = (peak_memory(&server) - before) as f64 / (SIDE * SIDE) as f64;
        assert!(each < 20.0, "{each}");
    }
}

#[test]
fn a_grid_that_is_far_larger_than_its_body_counts_and_so_does_a_working_copy() {
    let server = Server::start(&["--max-buffered-mb", "4", "--timeout-secs", "600"]);
    let id = server.store_map(json!({"grid": (".".repeat(3000) + "\n").repeat(1000)}));
    // Each of its rows takes 8 bytes for a cell or two.
    let query = json!({"start": cell(0, 0), "goals": [cell(399_998, 0), cell(399_999, 0)]});
    let tall = json!({"grid": ".\n".repeat(400_000), "queries": vec![query; 5000]});
    let running = server.start_posting("/maze/paths", &tall.to_string());
    server.await_metric(BUFFERED, |bytes| bytes > 3.5e6);

    let edited = json!({"map_id": id, "edits": [{"row": 1, "col": 1, "tile": "wall"}]});
    for path in ["/maze/reachable", "/maze/maps"] {
        server
            .post(path, edited.clone())
            .problem(503, "overloaded", "--max-buffered-mb");
    }
    server.post("/maze/reachable", json!({"map_id": id})).ok();

    drop(running);
    server.await_metric(BUFFERED, |bytes| bytes == 0.0);
    server.post("/maze/reachable", edited).ok();
}

#[test]
#[cfg(target_os = "linux")]
fn a_tall_dungeons_repair_keeps_to_the_manuals_bytes_a_row() {
    const ROWS: usize = 1_000_000;
    for (purge_delay, most_bytes) in [(None, 256), (Some("0"), 128)] {
        let mut command = clean_command(WAYFARE);
        command.envs(purge_delay.map(|delay| ("MIMALLOC_PURGE_DELAY", delay)));
        let server = Server::run(command);
        server.post_raw("/roguelike/check?repair=true", "@#$").ok();
        let before = peak_memory(&server);
        let level = "@\n".to_owned() + &".\n".repeat(ROWS - 3) + "#\n$";
        server
            .post_raw("/roguelike/check?repair=true", level)
            .has(json!({"repair": [{"action": "dig", "row": ROWS - 2, "col": 0}]}));
        let each = (peak_memory(&server) - before) / ROWS;
        assert!(each < most_bytes, "{each}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_deleted_maps_goes_back_to_the_system() {
    let server = Server::start(&[]);
    let resident = || memory(&server, "VmRSS:");
    let (at_first, world) = (resident(), crate::maps::swamp(3000));
    let ids: Vec<_> = std::thread::scope(|threads| {
        let clients = [(); 6].map(|()| threads.spawn(|| server.store_map(world.clone())));
        clients.map(|client| client.join().unwrap()).into()
    });
    assert!(resident() > at_first + 50_000_000);
    for id in ids {
        assert_eq!(server.delete_map(&id).status, 204);
    }
    crate::process::eventually(|| (resident() < at_first + 40_000_000).then_some(()));
}
