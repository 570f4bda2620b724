//! What Valkey may evict, and what earlier releases left in it.

use redis::Commands;
use serde_json::json;

use crate::client::{Server, wall};
use crate::map_sources::source_of;
use crate::maps::{route, swamp};
use crate::process::eventually;
use crate::valkey::Valkey;

const SNAPSHOT: &str = "00000000-0000-4000-8000-000000000003";
/// The row "...", in map record format 4.
const RECORD: &[u8] = &[4, 0, 0, 0, 1, 3, 0, 0, 0, 0, 7];
/// A wall in column 1, in change record format 1.
const CHANGE: &[u8] = &[1, 1, 0, 1, 1, 1, 0, 0, 0];

/// The named map "world" at version 8, and a snapshot that never expires, as release 0.1.0 stored them.
fn store_in_layout_1(valkey: &Valkey) {
    let snapshot = format!("wayfare:map:{SNAPSHOT}");
    for command in [
        "HSET wayfare:named:world version 8 base_version 7 stamp 55 log_bytes 137".to_owned(),
        "ZADD wayfare:names 0 world".to_owned(),
        format!("HSET {snapshot} turn 0"),
        format!("PEXPIREAT {snapshot} 253402207200000"),
        "SET wayfare:map-bytes 159".to_owned(),
    ] {
        valkey.run::<()>(&command);
    }
    let mut connection = valkey.connection();
    for key in ["wayfare:named:world", &snapshot] {
        let () = connection.hset(key, "record", RECORD).unwrap();
    }
    let logged = [b"0000000000000044", CHANGE].concat();
    let () = connection.zadd("wayfare:changes:world", logged, 8).unwrap();
    let () = connection
        .zadd(
            "wayfare:maps",
            format!("{snapshot} 11"),
            253_402_207_200_000_i64,
        )
        .unwrap();
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn maps_in_layout_1_open_with_their_versions() {
    let valkey = Valkey::start();
    store_in_layout_1(&valkey);
    let server = Server::start(&["--store", &valkey.url()]);
    let listed = server.get("/maze/maps").ok()["maps"].take();
    assert_eq!(
        (&listed[0]["version"], &listed[1]["cols"]),
        (&json!(8), &json!(3))
    );
    assert_eq!(
        valkey.run::<i64>(&format!("PTTL wayfare:map:{SNAPSHOT}")),
        -1
    );
    route(&server, SNAPSHOT).has(json!({"steps": 2}));
    route(&server, "world").has(json!({"reachable": false, "version": 8}));

    let latest = server
        .patch_map("world", json!({"edits": [wall(0, 0)], "if_version": 8}))
        .version();
    let other = Server::start(&["--store", &valkey.url()]);
    assert_eq!(source_of(&other, "world")["grid"], json!(["##."]));
    let changes = other.get("/maze/maps/world/changes?after=7").ok()["changes"].take();
    assert_eq!(
        (&changes[0]["version"], &changes[1]["version"]),
        (&json!(8), &json!(latest))
    );
    for id in ["world", SNAPSHOT] {
        assert_eq!(other.delete_map(id).status, 204);
    }
    assert_eq!(
        valkey.run::<Vec<String>>("KEYS *"),
        ["wayfare:last-version"]
    );
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_map_whose_log_was_evicted_in_layout_1_is_an_error_until_it_is_replaced() {
    let valkey = Valkey::start();
    store_in_layout_1(&valkey);
    valkey.run::<()>("DEL wayfare:changes:world");
    let server = Server::start(&["--store", &valkey.url()]);
    route(&server, "world").problem(500, "internal", "lost a part");
    server
        .put_map("world", json!({"grid": "..", "if_version": 8}))
        .ok();
    route(&server, "world").has(json!({"steps": 1}));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn what_never_expires_has_no_ttl_until_a_lifetime_is_set() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let ttl = format!(
        "PTTL wayfare:map:{}",
        server.store_map(json!({"grid": "."}))
    );
    assert_eq!(valkey.run::<i64>(&ttl), -1);
    drop(server);
    let _server = Server::start(&["--store", &valkey.url(), "--map-ttl-secs", "60"]);
    assert!((1..70_000).contains(&valkey.run::<i64>(&ttl)));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn an_evicted_map_gives_its_room_back() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url(), "--max-maps-mb", "1"]);
    let snapshot = server.store_map(swamp(800));
    valkey.run::<()>(&format!("DEL wayfare:map:{snapshot}"));
    server.put_map("world", swamp(800)).version();
    valkey.run::<()>("DEL wayfare:named:world");
    eventually(|| (server.post("/maze/maps", swamp(800)).status == 201).then_some(()));
    assert_eq!(
        server.get("/maze/maps").ok()["maps"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}
