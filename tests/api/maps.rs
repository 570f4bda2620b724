//! Stored maps, on every store.

use std::collections::BTreeSet;
use std::thread::scope;

use serde_json::{Value, json};

use crate::client::{Answer, Server, cell};
use crate::process::eventually;
use crate::stores::{Start, on_every_store};

pub const STORED_BYTES: &str = "wayfare_stored_map_bytes";
const CACHED_BYTES: &str = "wayfare_cached_map_bytes";
const MISSES: &str = "wayfare_map_cache_misses_total";

on_every_store!(
    a_map_survives_kill_9_and_is_shared_until_it_is_deleted,
    a_map_keeps_its_links_across_a_restart,
    a_full_store_refuses_and_changes_nothing,
    tiny_maps_count_for_their_overhead,
    the_cache_keeps_to_its_size_and_loads_a_map_once,
);

pub fn route(server: &Server, id: &str) -> Answer {
    server.post("/maze/path?path_format=none", json!({"map_id": id}))
}

/// With its costs, it takes nine eighths of a byte a cell.
pub fn swamp(side: usize) -> Value {
    json!({"grid": vec!["~".repeat(side); side], "legend": {"costs": [{"symbols": "~", "cost": 2}]}})
}

fn a_map_survives_kill_9_and_is_shared_until_it_is_deleted(start: Start) {
    let octile = "type octile\nheight 2\nwidth 2\nmap\n..\n..";
    let id = start(&[]).store_map(json!({"grid": octile}));
    let replicas = [start(&[]), start(&[])];
    for replica in &replicas {
        route(replica, &id).has(json!({"steps": 1}));
        replica
            .get(&format!("/maze/maps/{id}"))
            .has(json!({"map_id": id, "rows": 2, "notes": []}));
    }

    let wall = json!([{"row": 0, "col": 1, "tile": "wall"}]);
    let changed = replicas[1].store_map(json!({"map_id": id, "edits": wall}));
    route(&replicas[0], &changed).has(json!({"steps": 2}));
    route(&replicas[1], &id).has(json!({"steps": 1}));

    assert_eq!(replicas[0].delete_map(&id).status, 204);
    route(&replicas[0], &id).problem(404, "map_not_found", "expired");
    eventually(|| (route(&replicas[1], &id).status == 404).then_some(()));
    replicas[1]
        .delete_map(&id)
        .problem(404, "map_not_found", "expired");
    route(&replicas[1], "not-an-id").problem(404, "map_not_found", "expired");
    route(&replicas[1], &changed).ok();
}

fn a_map_keeps_its_links_across_a_restart(start: Start) {
    let link = |from, to| json!({"from": cell(0, from), "to": cell(0, to), "length": 2.5, "one_way": true});
    let first = start(&[])
        .store_map(json!({"grid": [[1, 0, 2, 0, 4]], "numbers": "costs", "links": [link(0, 2)]}));
    let second = start(&[]).store_map(json!({"map_id": first, "links": [link(2, 4)]}));
    let server = start(&[]);
    route(&server, &first).has(json!({"reason": "no_route"}));
    route(&server, &second).has(json!({"steps": 2, "cost": 15}));
    server
        .post(
            "/maze/reachable",
            json!({"map_id": second, "start": cell(0, 4), "goal": cell(0, 2)}),
        )
        .has(json!({"reachable": false}));
}

fn a_full_store_refuses_and_changes_nothing(start: Start) {
    let server = start(&["--max-maps-mb", "1"]);
    let first = server.store_map(swamp(900));
    server.await_metric(STORED_BYTES, |bytes| bytes > 9e5);
    server
        .post("/maze/maps", swamp(400))
        .problem(503, "too_many_maps", "--map-ttl-secs");
    server
        .post("/maze/maps", swamp(1000))
        .problem(422, "limit_exceeded", "--max-maps-mb");
    let outside = json!({"map_id": first, "edits": [{"row": 900, "col": 0, "tile": "wall"}]});
    server
        .post("/maze/maps", outside)
        .problem(422, "invalid_request", "outside");
    server.await_metric("wayfare_stored_maps", |maps| maps == 1.0);

    assert_eq!(server.delete_map(&first).status, 204);
    server.store_map(swamp(400));
}

fn tiny_maps_count_for_their_overhead(start: Start) {
    let server = start(&["--max-maps-mb", "1"]);
    server.store_map(swamp(900));
    let is_stored = |_: &usize| server.post_raw("/maze/maps", "..").status == 201;
    let tiny_maps = (0..1000).take_while(is_stored).count();
    assert!((150..=250).contains(&tiny_maps), "{tiny_maps}");
    server.await_metric(STORED_BYTES, |bytes| {
        (1_047_800.0..=1_048_576.0).contains(&bytes)
    });
}

fn the_cache_keeps_to_its_size_and_loads_a_map_once(start: Start) {
    let writer = start(&[]);
    let ids = [(); 4].map(|()| writer.store_map(swamp(600)));
    let server = start(&["--map-cache-mb", "1"]);
    let summary = |id: &String| server.get(&format!("/maze/maps/{id}")).ok();
    scope(|threads| {
        for _ in 0..20 {
            threads.spawn(|| summary(&ids[0]));
        }
    });
    assert_eq!(server.metric(MISSES), Some(1.0));
    assert_eq!(server.metric("wayfare_map_cache_hits_total"), Some(19.0));

    for index in [1, 2, 3, 3, 0] {
        summary(&ids[index]);
        let cached = server.metric(CACHED_BYTES).unwrap();
        assert!((8e5..=1_048_576.0).contains(&cached), "{cached}");
    }
    assert_eq!(server.metric(MISSES), Some(5.0));
}

#[test]
fn a_stored_map_takes_no_options_for_reading_and_gets_no_notes() {
    let server = Server::start(&[]);
    let created = server.post_raw("/maze/maps", "1,0\n0,0");
    assert_eq!(created.note_codes(), ["separator"]);
    let id = created.json["map_id"].as_str().unwrap();
    server
        .post_raw(&format!("/maze/reachable?map_id={id}"), "")
        .has(json!({"reason": "start_blocked", "notes": []}));
    for (name, value) in [
        ("cols", json!(2)),
        ("legend", json!({})),
        ("skip_rows", json!(0)),
        ("echo", json!(true)),
    ] {
        server
            .post("/maze/path", json!({"map_id": id, name: value}))
            .problem(422, "invalid_request", "not both")
            .has(json!({"field": name}));
    }
    let drawing = server.get(&format!("/maze/maps/{id}?format=svg"));
    assert!(drawing.text.contains("2 rows by 2 columns"));
}

#[test]
fn costs_that_are_painted_over_do_not_count_for_good() {
    let server = Server::start(&[]);
    let mut id = server.store_map(json!({"grid": ".."}));
    for cost in 2..300 {
        let edits = json!([{"row": 0, "col": 1, "tile": "floor", "cost": cost}]);
        id = server.store_map(json!({"map_id": id, "edits": edits}));
    }
    route(&server, &id).has(json!({"cost": 299}));
    let listed = server.get("/maze/maps?limit=1000").ok()["maps"].take();
    let sizes: BTreeSet<_> = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|map| map["bytes"].as_u64())
        .collect();
    assert_eq!(
        sizes.len(),
        2,
        "one size with no cost, and one with one: {sizes:?}"
    );
}

/// A swamp with a wall across it, and the way round its end.
fn detour(server: &Server) -> Value {
    let mut maze = swamp(200);
    maze["edits"] = json!([{"row": 100, "col": 0, "cols": 199, "tile": "wall"}]);
    json!({"map_id": server.store_map(maze), "start": cell(99, 0), "goal": cell(101, 0)})
}

#[test]
fn a_busy_map_gets_landmarks_that_the_cache_counts_and_edits_cannot_mislead() {
    let server = Server::start(&[]);
    let across = detour(&server);
    let cached = || server.metric(CACHED_BYTES).unwrap();
    let unprepared = cached();
    server
        .post("/maze/path", across.clone())
        .has(json!({"cost": 800}));
    assert_eq!(cached(), unprepared);
    eventually(|| {
        server
            .post("/maze/path", across.clone())
            .has(json!({"cost": 800}));
        (cached() > unprepared).then_some(())
    });
    server.await_log("prepared a map");
    let bytes_a_cell = (cached() - unprepared) / (200.0 * 200.0);
    assert!((32.0..36.0).contains(&bytes_a_cell), "{bytes_a_cell}");

    let door = json!([{"row": 100, "col": 50, "tile": "floor"}]);
    let road = json!([{"row": 99, "col": 0, "cols": 200, "tile": "floor", "cost": 0.5}]);
    let boulder = json!([{"row": 99, "col": 50, "tile": "wall"}]);
    for (edits, cost) in [(door, 203.0), (road, 501.5), (boulder, 804.0)] {
        let mut request = across.clone();
        request["edits"] = edits;
        assert_eq!(server.post("/maze/path", request).ok()["cost"], cost);
    }

    let copy = server.store_map(json!({"map_id": across["map_id"]}));
    server.delete_map(across["map_id"].as_str().unwrap());
    assert_eq!(
        cached(),
        unprepared,
        "{copy} should start without landmarks"
    );
}

#[test]
fn a_batch_that_outgrows_the_quick_lane_answers_each_query_once_and_in_order() {
    let server = Server::start(&[]);
    let query = |col| json!({"start": cell(99, col), "goal": cell(101, 0)});
    let queries: Vec<_> = (0..30).map(query).collect();
    let batch = json!({"map_id": detour(&server)["map_id"], "queries": queries});
    let answer = server.post("/maze/paths", batch).ok();
    let results = answer["results"].as_array().unwrap();
    let costs: Vec<_> = results
        .iter()
        .map(|result| result["cost"].clone())
        .collect();
    assert_eq!(
        costs,
        (0..30).map(|col| json!(800 - 2 * col)).collect::<Vec<_>>()
    );
}

#[test]
fn edits_leave_no_trace_and_the_cache_counts_their_working_copy() {
    let server = Server::start(&[]);
    let id = server.store_map(swamp(600));
    let cached = || server.metric(CACHED_BYTES).unwrap();
    let alone = cached();
    let near = |edits| json!({"map_id": id, "goal": cell(0, 4), "edits": edits});
    for col in 1..4 {
        let wall = json!([{"row": 0, "col": col, "tile": "wall"}]);
        let road = json!([{"row": 0, "col": col, "tile": "floor", "cost": 0.5}]);
        server
            .post("/maze/path", near(wall))
            .has(json!({"cost": 12}));
        server
            .post("/maze/path", near(road))
            .has(json!({"cost": 6.5}));
    }
    assert!((1.99..2.0).contains(&(cached() / alone)), "{}", cached());

    let price = |cost| json!({"row": 0, "col": 1, "tile": "floor", "cost": cost});
    let more_than_a_byte_holds = (1..=300)
        .rev()
        .map(|cost| price(f64::from(cost) + 0.5))
        .collect();
    server
        .post("/maze/path", near(more_than_a_byte_holds))
        .has(json!({"cost": 7.5}));
    let far_wall = json!([{"row": 9, "col": 9, "tile": "wall"}]);
    server
        .post("/maze/path", near(far_wall))
        .has(json!({"cost": 8}));
    assert_eq!(server.metric("wayfare_buffered_bytes"), Some(0.0));
}

#[test]
fn a_map_that_is_larger_than_the_cache_is_stored_with_a_note_that_names_the_flag() {
    let server = Server::start(&["--map-cache-mb", "1"]);
    assert!(
        server
            .post("/maze/maps", swamp(900))
            .note_codes()
            .is_empty()
    );
    let large = server.post("/maze/maps", swamp(1000));
    assert_eq!(large.note_codes(), ["too_large_to_cache"]);
    assert!(large.text.contains("--map-cache-mb to at least 2"));
    server.await_log("--map-cache-mb");

    let copy = server.post("/maze/maps", json!({"map_id": large.json["map_id"]}));
    assert_eq!(copy.note_codes(), ["too_large_to_cache"]);
}
