//! Named maps: storing, changing, reading and listing them, on every store.

use reqwest::Method;
use serde_json::{Value, json};

use crate::client::{Server, cell, send, wall};
use crate::map_sources::source_of;
use crate::maps::{STORED_BYTES, route, swamp};
use crate::stores::{Start, on_every_store, on_store};

on_every_store!(
    a_name_is_taken_replaced_and_freed_and_its_versions_keep_rising,
    a_change_is_made_whole_or_not_at_all,
    a_delete_takes_a_version_and_no_other_condition,
    every_room_of_a_nearly_full_store_can_still_change,
    links_are_added_once_removed_and_read_back,
    the_list_has_every_map_once_and_hides_snapshots_from_strangers,
    a_full_store_refuses_only_a_change_that_makes_a_map_larger,
);

#[test]
fn named_maps_work_in_memory_too() {
    on_store("memory", a_change_is_made_whole_or_not_at_all);
    on_store(
        "memory",
        a_full_store_refuses_only_a_change_that_makes_a_map_larger,
    );
}

fn a_name_is_taken_replaced_and_freed_and_its_versions_keep_rising(start: Start) {
    let (server, other) = (start(&["--map-ttl-secs", "60"]), start(&[]));
    let created = server.put_map("cave-1.a", json!({"grid": ".."}));
    assert_eq!(
        (created.status, created.header("location")),
        (201, "/maze/maps/cave-1.a")
    );
    assert!(
        created.json["expires_at"]
            .as_str()
            .unwrap()
            .starts_with("9999-")
    );
    let first = created.has(json!({"map_id": "cave-1.a"})).version();
    route(&other, "cave-1.a").has(json!({"steps": 1, "version": first}));

    let put = |version: Option<u64>| {
        server.put_map("cave-1.a", json!({"grid": "...", "if_version": version}))
    };
    put(None)
        .problem(409, "map_exists", "if_version")
        .has(json!({"version": first}));
    for wrong in [0, first + 1] {
        put(Some(wrong))
            .problem(409, "version_conflict", "")
            .has(json!({"version": first}));
    }
    let second = put(Some(first)).ok()["version"].as_u64().unwrap();
    route(&other, "cave-1.a").has(json!({"steps": 2, "version": second}));
    let snapshot = other.store_map(json!({"map_id": "cave-1.a"}));
    let third = other
        .patch_map("cave-1.a", json!({"edits": [wall(0, 1)]}))
        .version();
    route(&server, &snapshot).has(json!({"steps": 2, "version": null}));
    server
        .patch_map(&snapshot, json!({}))
        .problem(409, "map_is_snapshot", "PUT");

    assert_eq!(server.delete_map("cave-1.a").status, 204);
    for answer in [
        route(&other, "cave-1.a"),
        put(Some(third)),
        put(Some(0)),
        other.patch_map("cave-1.a", json!({})),
        other.delete_map("cave-1.a"),
    ] {
        answer.problem(404, "map_not_found", "no such map");
    }
    let fourth = put(None).version();
    assert!([first, second, third, fourth].is_sorted_by(|one, next| one < next));
    route(&other, "cave-1.a").has(json!({"steps": 2, "version": fourth}));
}

fn a_change_is_made_whole_or_not_at_all(start: Start) {
    let server = start(&[]);
    let version = server
        .put_map("world", json!({"grid": ["...", "..."]}))
        .version();
    let before = source_of(&server, "world");
    let across = json!([{"start": cell(0, 0), "goal": cell(0, 1)}, {"start": cell(0, 0), "goal": cell(1, 2)}]);
    let outside = json!([{"from": cell(0, 0), "to": cell(9, 9)}]);
    for (mut change, status, code, field) in [
        (
            json!({"edits": [wall(1, 1), wall(2, 0)]}),
            422,
            "invalid_request",
            json!("edits[1]"),
        ),
        (
            json!({"edits": [{"row": 0, "col": 0, "add_cost": 1}]}),
            422,
            "invalid_request",
            json!("edits[0].add_cost"),
        ),
        (
            json!({"links": outside}),
            422,
            "invalid_request",
            json!("links[0].to"),
        ),
        (
            json!({"remove_links": outside}),
            422,
            "invalid_request",
            json!("remove_links[0].to"),
        ),
        (
            json!({"edits": [wall(1, 1), {"row": 1, "col": 0, "cols": 2, "tile": "floor", "if_tile": "wall"}]}),
            409,
            "tile_conflict",
            json!("edits[1].if_tile"),
        ),
        (
            json!({"if_version": version + 1}),
            409,
            "version_conflict",
            json!(null),
        ),
        (
            json!({"edits": [wall(1, 1), wall(0, 2)], "keep_connected": across}),
            409,
            "would_block",
            json!("keep_connected[1]"),
        ),
        (
            json!({"keep_connected": across, "size": 2}),
            409,
            "would_block",
            json!("keep_connected[0]"),
        ),
    ] {
        change
            .as_object_mut()
            .unwrap()
            .entry("edits")
            .or_insert(json!([wall(1, 1)]));
        server
            .patch_map("world", change)
            .problem(status, code, "")
            .has(json!({"field": field}));
        assert_eq!(source_of(&server, "world"), before);
    }

    let edits = json!([wall(1, 1), wall(0, 2), {"row": 1, "col": 2, "tile": "floor", "cost": 2.5}]);
    let change =
        json!({"edits": edits, "keep_connected": across, "moves": "king", "if_version": version});
    let changed = server
        .patch_map("world", change)
        .has(json!({"rows": 2, "cols": 3}));
    assert!(changed.version() > version);
    assert_eq!(source_of(&server, "world")["grid"], json!(["..#", ".#a"]));
}

fn a_delete_takes_a_version_and_no_other_condition(start: Start) {
    let server = start(&[]);
    let version = server.put_map("world", json!({"grid": "."})).version();
    let delete = |id: &str, body: Value| {
        send(
            server
                .request(Method::DELETE, &format!("/maze/maps/{id}"))
                .json(&body),
        )
    };
    for stale in [
        delete("world", json!({"if_version": 1})),
        server.delete_map("world?if_version=1"),
    ] {
        stale
            .problem(409, "version_conflict", "")
            .has(json!({"version": version}));
    }
    delete("world", json!({"version": 1})).problem(422, "invalid_request", "version");
    let snapshot = server.store_map(json!({"grid": "."}));
    delete(&snapshot, json!({"if_version": 1})).problem(409, "map_is_snapshot", "");
    assert_eq!(delete("world", json!({"if_version": version})).status, 204);
}

fn every_room_of_a_nearly_full_store_can_still_change(start: Start) {
    let server = start(&["--max-maps-mb", "1"]);
    let names: Vec<_> = (0..24).map(|room| format!("room-{room}")).collect();
    for name in &names {
        server
            .put_map(name, json!({"grid": vec![".".repeat(550); 550]}))
            .version();
    }
    for col in 0..48 {
        for name in &names {
            server
                .patch_map(name, json!({"edits": [wall(1, col)]}))
                .ok();
        }
    }
    let other = start(&[]);
    for name in &names {
        assert_eq!(
            source_of(&other, name)["grid"][1],
            "#".repeat(48) + &".".repeat(502)
        );
    }
    other.await_metric(STORED_BYTES, |bytes| {
        (1_000_000.0..=1_048_576.0).contains(&bytes)
    });
}

fn links_are_added_once_removed_and_read_back(start: Start) {
    let (server, other) = (start(&[]), start(&[]));
    server.put_map("isles", json!({"grid": ".#.#."})).version();
    let link = |from, to, one_way| json!({"from": cell(0, from), "to": cell(0, to), "length": 2, "one_way": one_way});
    let links = json!([link(0, 2, false), link(2, 4, true)]);
    for _ in 0..2 {
        server.patch_map("isles", json!({"links": links})).ok();
    }
    let read = source_of(&other, "isles");
    assert_eq!(read["links"], links);
    other.post("/maze/path", read).has(json!({"cost": 4}));

    let backwards = json!([link(2, 0, false), link(4, 2, false)]);
    let keep_connected = json!([{"start": cell(0, 0), "goal": cell(0, 4)}]);
    server
        .patch_map(
            "isles",
            json!({"remove_links": backwards, "keep_connected": keep_connected}),
        )
        .problem(409, "would_block", "row 0, column 4");
    server
        .patch_map("isles", json!({"remove_links": backwards}))
        .ok();
    assert_eq!(
        source_of(&other, "isles")["links"],
        json!([link(2, 4, true)])
    );

    let too_many = vec![link(0, 4, true); 10_000];
    server
        .patch_map("isles", json!({"links": too_many}))
        .problem(422, "limit_exceeded", "10001 links");
}

fn the_list_has_every_map_once_and_hides_snapshots_from_strangers(start: Start) {
    let server = start(&[]);
    let links = vec![json!({"from": cell(0, 0), "to": cell(0, 2)}); 100];
    let map = json!({"grid": "...", "links": links});
    let mut snapshots = [map.clone(), json!({"grid": "..."})].map(|map| server.store_map(map));
    snapshots.sort();
    for name in ["b", "B", "a"] {
        server.put_map(name, map.clone()).version();
    }
    let version = server.patch_map("a", json!({})).version();

    let (mut maps, mut after) = (Vec::new(), json!(""));
    while let Some(id) = after.as_str() {
        let mut page = server.get(&format!("/maze/maps?limit=2&after={id}")).ok();
        maps.append(page["maps"].as_array_mut().unwrap());
        after = page["next"].take();
    }
    let ids: Vec<_> = maps
        .iter()
        .map(|map| map["map_id"].as_str().unwrap())
        .collect();
    assert_eq!(ids, ["B", "a", "b", &snapshots[0], &snapshots[1]]);
    assert!(maps.iter().all(|map| map["rows"] == 1 && map["cols"] == 3));
    assert_eq!(
        (&maps[1]["version"], &maps[3]["version"]),
        (&json!(version), &json!(null))
    );
    let bytes = maps
        .iter()
        .map(|map| map["bytes"].as_f64().unwrap())
        .sum::<f64>();
    server.await_metric(STORED_BYTES, |stored| stored == bytes);

    server
        .get("/maze/maps?after=-")
        .problem(422, "invalid_request", "`next`");
    let public = start(&["--allow-anonymous"])
        .get("/maze/maps")
        .has(json!({"next": null}));
    assert_eq!(public.json["maps"], json!(maps[..3]));
}

fn a_full_store_refuses_only_a_change_that_makes_a_map_larger(start: Start) {
    let server = start(&["--max-maps-mb", "1"]);
    server.put_map("full", swamp(950)).version();
    server
        .put_map("more", swamp(300))
        .problem(503, "too_many_maps", "--max-maps-mb");
    let change = |edits| server.patch_map("full", json!({"edits": vec![wall(900, 900); edits]}));
    // Together these pass the limit, but none makes the map larger.
    let version = [1000; 10]
        .into_iter()
        .chain([10_000])
        .map(|edits| change(edits).version())
        .max();
    let links = vec![json!({"from": cell(0, 0), "to": cell(900, 900)}); 10_000];
    let costs: Vec<_> = (0..300)
        .map(|col| json!({"row": 0, "col": col, "tile": "floor", "cost": col + 3}))
        .collect();
    for larger in [json!({"links": links}), json!({"edits": costs})] {
        server
            .patch_map("full", larger)
            .problem(503, "too_many_maps", "--max-maps-mb");
    }
    route(&server, "full").has(json!({"version": version}));
    assert_eq!(server.delete_map("full").status, 204);
    server.await_metric(STORED_BYTES, |bytes| bytes == 0.0);
}

#[test]
fn a_bad_name_is_refused() {
    let server = Server::start(&[]);
    let generated = "58a2ec45-00d8-49e8-965e-e13a378241a5";
    for name in [
        "-a",
        "a%20b",
        "a%2Fb",
        "caf%C3%A9",
        &"a".repeat(65),
        generated,
        &generated.replace('-', ""),
    ] {
        server
            .put_map(name, json!({"grid": "."}))
            .problem(422, "invalid_request", "1 to 64");
    }
    server
        .put_map(&"a".repeat(64), json!({"grid": "."}))
        .version();
}
