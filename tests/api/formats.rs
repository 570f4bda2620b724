//! Stored formats, old and new.

use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::cli::refusal;
use crate::client::{Server, send};

/// A database that format 1 wrote. It must open in every release, and so is never edited.
const FORMAT_1: &str = include_str!("fixtures/format-1.sql");
pub const FORMAT_2: &str = include_str!("fixtures/format-2.sql");
const FORMAT_3: &str = include_str!("fixtures/format-3.sql");
const FORMAT_5: &str = include_str!("fixtures/format-5.sql");
const MAP_FORMAT_2: &str = include_str!("fixtures/map-format-2.sql");
const MAP_FORMAT_3: &str = include_str!("fixtures/map-format-3.sql");
const MAP_FORMAT_4: &str = include_str!("fixtures/map-format-4.sql");
const MAP_FORMAT_6: &str = include_str!("fixtures/map-format-6.sql");
const MAP_FORMAT_7: &str = include_str!("fixtures/map-format-7.sql");
const MAP_FORMAT_5: &str = include_str!("fixtures/map-format-5.sql");
pub const MAP: &str = "00000000-0000-4000-8000-000000000003";
const PLANNED: &str = "00000000-0000-4000-8000-000000000001";
const CRASHED: &str = "00000000-0000-4000-8000-000000000002";

pub fn database(sql: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder
        .path()
        .join("sessions.db")
        .to_str()
        .unwrap()
        .to_owned();
    Connection::open(&path).unwrap().execute_batch(sql).unwrap();
    (folder, path)
}

pub fn records(path: &str) -> Vec<Vec<u8>> {
    let connection = Connection::open(path).unwrap();
    let mut select = connection
        .prepare("SELECT record FROM sessions ORDER BY id")
        .unwrap();
    select
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn sessions_in_format_1_open_whole() {
    let (_folder, path) = database(FORMAT_1);
    let server = Server::start(&["--store", &path]);
    let crashed = server
        .session(CRASHED)
        .has(json!({"status": "crashed", "reasons": ["tilted"], "surface": [[0, 100], [999, 100]]}))
        .ok();
    assert_eq!(
        crashed["frames"][0]["exact"],
        json!({"x": 500.25, "y": 110.0, "h_speed": 0.0, "v_speed": 0.0})
    );
    assert_eq!(crashed["frames"][3]["state"], crashed["state"]);
    server
        .step(
            CRASHED,
            json!({"commands": vec![json!({"rotate": 5, "power": 1}); 9], "expected_turn": 0}),
        )
        .has(json!({"turn": 3}));

    let frames = server
        .session(PLANNED)
        .has(json!({"turn": 20, "status": "flying"}))
        .ok()["frames"]
        .take();
    let repeated = server.step(
        PLANNED,
        json!({"pilot": "planner", "turns": 20, "expected_turn": 0}),
    );
    repeated.has(json!({"frames": frames.as_array().unwrap()[1..]}));
    let landed = server
        .step(PLANNED, json!({"pilot": "planner", "turns": 1000}))
        .has(json!({"status": "landed", "turn": 63}))
        .ok();
    assert_eq!(landed["state"]["fuel"], 343);
}

#[test]
fn a_database_in_format_1_takes_maps_and_keeps_its_records() {
    let (_folder, path) = database(FORMAT_1);
    let before = records(&path);
    let id = Server::start(&["--store", &path]).store_map(json!({"grid": ".."}));
    let server = Server::start(&["--store", &path]);
    server
        .post("/maze/path", json!({"map_id": id}))
        .has(json!({"steps": 1}));
    server.await_metric("wayfare_live_sessions", |sessions| sessions == 2.0);
    assert_eq!(records(&path), before);
}

#[test]
fn a_map_in_format_2_opens_whole() {
    let (_folder, path) = database(FORMAT_2);
    let server = Server::start(&["--store", &path]);
    let body = json!({"map_id": MAP});
    server
        .post("/maze/path", body.clone())
        .has(json!({"goal": {"row": 1, "col": 0}, "cost": 5.5}));
    server
        .post("/maze/distances", body)
        .has(json!({"costs": [[null, 3.5, 1, 0], [5.5, 4.5, null, 0.5]]}));

    let (_folder, path) = database(&format!(
        "{FORMAT_2} UPDATE map_records SET record = x'7faa';"
    ));
    Server::start(&["--store", &path])
        .get(&format!("/maze/maps/{MAP}"))
        .problem(503, "store_unavailable", "format 127");
}

#[test]
fn a_table_of_costs_in_record_format_2_opens_whole() {
    let (_folder, path) = database(&format!("{FORMAT_2} {MAP_FORMAT_2}"));
    let server = Server::start(&["--store", &path]);
    for last_digit in [4, 5] {
        let id = format!("00000000-0000-4000-8000-00000000000{last_digit}");
        server
            .post("/maze/distances", json!({"map_id": id}))
            .has(json!({"costs": [[0, null, 5.75], [2, 2.25, 3.75]]}));
    }
}

#[test]
fn a_map_with_links_in_record_format_3_opens_whole() {
    let (_folder, path) = database(&format!("{FORMAT_2} {MAP_FORMAT_3}"));
    let cells = [0, 2, 4].map(|col| json!({"row": 0, "col": col}));
    let body = json!({"map_id": "00000000-0000-4000-8000-000000000006", "sources": cells});
    Server::start(&["--store", &path])
        .post("/maze/table", body)
        .has(json!({"costs": [[0, 2.5, 3.5], [2.5, 0, 1], [null, null, 0]]}));
}

#[test]
fn a_map_with_ambiguous_markers_in_record_format_4_opens_whole() {
    let (_folder, path) = database(&format!("{FORMAT_2} {MAP_FORMAT_4}"));
    let server = Server::start(&["--store", &path]);
    let ask = |query: &str| {
        server.post(
            &format!("/maze/path?{query}"),
            json!({"map_id": "00000000-0000-4000-8000-000000000007"}),
        )
    };
    ask("goal=0,3")
        .problem(422, "invalid_grid", "second start")
        .has(json!({"col": 1}));
    ask("start=0,0").problem(422, "invalid_grid", "has none");
    ask("start=0,0&goal=0,3").has(json!({"cost": 6}));
}

#[test]
fn a_map_with_its_own_moves_in_record_format_5_opens_whole() {
    let (_folder, path) = database(&format!("{FORMAT_2} {MAP_FORMAT_5}"));
    let body = json!({"map_id": "00000000-0000-4000-8000-000000000008"});
    Server::start(&["--store", &path])
        .post("/maze/path", body)
        .has(json!({"cost": std::f64::consts::SQRT_2, "rows": 2}));
}

#[test]
fn kinds_and_edges_in_record_format_6_and_change_format_2_open_whole() {
    let (_folder, path) = database(&format!("{FORMAT_5} {MAP_FORMAT_6}"));
    let source = json!({
        "grid": ["Saa", "..E"],
        "legend": {"costs": [{"symbols": "a", "cost": 0, "kind": "water"}]},
        "moves": "cardinal",
        "thin_walls": ["400", "380"],
        "no_exit": ["000", "008"],
        "links": [],
    });
    Server::start(&["--store", &path])
        .get("/maze/maps/coast?include=source")
        .has(json!({"source": source}));
}

#[test]
fn a_map_in_format_7_opens_with_its_opaque_kind() {
    let (_folder, path) = database(&format!("{FORMAT_5} {MAP_FORMAT_7}"));
    let costs = json!([
        {"symbols": "a", "cost": 0, "kind": "water"},
        {"symbols": "b", "cost": 2, "kind": "forest", "opaque": true},
    ]);
    let found = Server::start(&["--store", &path])
        .get("/maze/maps/woods?include=source")
        .ok();
    assert_eq!(found["source"]["grid"], json!(["Sab", ".#E"]));
    assert_eq!(found["source"]["legend"]["costs"], costs);
}

#[test]
fn a_named_map_in_format_3_opens_with_its_changes_in_format_1() {
    let (_folder, path) = database(FORMAT_3);
    let server = Server::start(&["--store", &path]);
    let links = json!([{"from": {"row": 1, "col": 2}, "to": {"row": 0, "col": 0}, "length": 2.5, "one_way": true}]);
    let legend = json!({"costs": [{"symbols": "a", "cost": 2.5}]});
    let source =
        json!({"grid": [".#.", ".#a"], "legend": legend, "moves": "cardinal", "links": links});
    server
        .get("/maze/maps/world?include=source")
        .has(json!({"version": 4, "source": source}));
    let latest = server
        .patch_map("world", json!({"if_version": 4}))
        .version();
    let changes = server.get("/maze/maps/world/changes?after=2").ok()["changes"].take();
    let versions = changes
        .as_array()
        .unwrap()
        .iter()
        .map(|change| &change["version"]);
    assert!(versions.eq([3, 4, latest].iter()));

    let (_folder, path) = database(&format!(
        "{FORMAT_3} UPDATE map_changes SET record = x'03aa';"
    ));
    Server::start(&["--store", &path])
        .get("/maze/maps/world")
        .problem(503, "store_unavailable", "format 3");
}

#[test]
fn a_change_and_its_receipt_in_format_5_open_whole() {
    let (_folder, path) = database(FORMAT_5);
    let server = Server::start(&["--store", &path]);
    let version = json!({"version": 1798892348304398_u64});
    server.get("/maze/maps/world").has(version.clone());
    let repeat = server
        .request(reqwest::Method::PATCH, "/maze/maps/world")
        .header("idempotency-key", "00000000-0000-4000-8000-000000000009")
        .body(r#"{"edits":[{"row":0,"col":1,"tile":"wall"}]}"#);
    send(repeat).has(version);
}

#[test]
fn a_record_in_a_newer_format_is_refused_and_left_untouched() {
    let (_folder, path) = database(&format!(
        "{FORMAT_1} UPDATE sessions SET record = x'02aabb';"
    ));
    let server = Server::start(&["--store", &path]);
    for answer in [
        server.session(PLANNED),
        server.step(PLANNED, json!({"power": 0})),
        server.fork(PLANNED, json!({})),
        server.delete(PLANNED),
    ] {
        answer.problem(503, "store_unavailable", "format 2");
    }
    assert_eq!(records(&path), [[2, 0xaa, 0xbb]; 2]);
}

#[test]
fn a_damaged_record_is_a_500_and_can_be_deleted() {
    let (_folder, path) = database(&format!(
        "{FORMAT_1} UPDATE sessions SET record = substr(record, 1, 30);"
    ));
    let server = Server::start(&["--store", &path]);
    server.session(PLANNED).problem(500, "internal", "damaged");
    assert_eq!(server.delete(PLANNED).status, 204);
}

#[test]
fn a_newer_or_foreign_database_is_refused_and_left_untouched() {
    for (sql, cause) in [
        (format!("{FORMAT_1} PRAGMA user_version = 99;"), "format 99"),
        ("CREATE TABLE recipes (name);".to_owned(), "another program"),
        (
            "CREATE TABLE recipes (name); PRAGMA user_version = 7;".to_owned(),
            "another program",
        ),
    ] {
        let (_folder, path) = database(&sql);
        let before = std::fs::read(&path).unwrap();
        let line = refusal(&["--store", &path]);
        assert!(line.contains(cause) && line.contains("--store"), "{line}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
