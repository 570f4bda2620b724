//! How long stored maps live.

use std::thread::sleep;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::Connection;
use serde_json::json;

use crate::client::Server;
use crate::formats::{FORMAT_2, MAP, database};
use crate::maps::{STORED_BYTES, route, swamp};
use crate::process::eventually;
use crate::stores::{Start, on_every_store};
use crate::valkey::Valkey;

const DAY_MS: i64 = 86_400_000;

on_every_store!(
    a_map_stays_unless_a_lifetime_is_set_later,
    a_map_lives_while_it_is_used_and_then_frees_its_room,
);

fn a_map_stays_unless_a_lifetime_is_set_later(start: Start) {
    let stored = start(&[]).post_raw("/maze/maps", "..").json;
    assert!(stored["expires_at"].as_str().unwrap().starts_with("9999-"));

    let server = start(&["--map-ttl-secs", "1"]);
    server.await_metric("wayfare_stored_maps", |maps| maps == 0.0);
    route(&server, stored["map_id"].as_str().unwrap()).problem(404, "map_not_found", "expired");
}

fn a_map_lives_while_it_is_used_and_then_frees_its_room(start: Start) {
    let flags = ["--map-ttl-secs", "2", "--max-maps-mb", "1"];
    let server = start(&flags);
    // In this order, the small map is never alone in the store until the large one expires.
    let unused = server.store_map(swamp(900));
    let used = server.store_map(json!({"grid": ".."}));
    eventually(|| {
        route(&server, &used).ok();
        sleep(Duration::from_millis(200));
        let is_only_the_small_map = |bytes: &f64| (1.0..1e4).contains(bytes);
        server.metric(STORED_BYTES).filter(is_only_the_small_map)
    });
    assert_eq!(server.metric("wayfare_stored_maps"), Some(1.0));
    route(&start(&flags), &used).ok();
    route(&server, &unused).problem(404, "map_not_found", "expired");
    server.store_map(swamp(900));
    server
        .post("/maze/maps", swamp(900))
        .problem(503, "too_many_maps", "wait for them to expire");
    server.await_metric(STORED_BYTES, |bytes| bytes == 0.0);
    route(&server, &used).problem(404, "map_not_found", "expired");
}

#[test]
fn an_upgrade_takes_the_expiry_off_maps_in_sqlite_even_if_it_has_just_passed() {
    let now = Timestamp::now().as_millisecond();
    for expiry in [now + DAY_MS, now - DAY_MS] {
        let (_folder, path) = database(&format!(
            "{FORMAT_2} UPDATE maps SET expires_at = {expiry};"
        ));
        let server = Server::start(&["--store", &path]);
        let sql = "SELECT strftime('%Y', expires_at / 1000, 'unixepoch') FROM maps";
        let year = Connection::open(&path)
            .unwrap()
            .query_row(sql, [], |row| row.get::<_, String>(0));
        assert_eq!(year.unwrap(), "9999");
        route(&server, MAP).has(json!({"cost": 5.5}));
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn an_upgrade_takes_the_expiry_off_maps_in_valkey() {
    let (_folder, path) = database(FORMAT_2);
    let record: Vec<u8> = Connection::open(path)
        .unwrap()
        .query_row("SELECT record FROM map_records", [], |row| row.get(0))
        .unwrap();
    let valkey = Valkey::start();
    let (key, size) = (format!("wayfare:map:{MAP}"), record.len());
    let expiry = Timestamp::now().as_millisecond() + DAY_MS;
    redis::pipe()
        .hset(&key, "turn", 0)
        .hset(&key, "record", record)
        .pexpire(&key, DAY_MS)
        .zadd("wayfare:maps", format!("{key} {size}"), expiry)
        .set("wayfare:map-bytes", size)
        .exec(&mut valkey.connection())
        .unwrap();

    let server = Server::start(&["--store", &valkey.url()]);
    let far_off_ms = 7000 * 365 * DAY_MS;
    assert_eq!(valkey.run::<i64>(&format!("PTTL {key}")), -1);
    let count_lasting = format!("ZCOUNT wayfare:maps {far_off_ms} +inf");
    assert_eq!(valkey.run::<i64>(&count_lasting), 1);
    route(&server, MAP).has(json!({"cost": 5.5}));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn the_store_is_not_asked_about_idle_maps() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    server.store_map(json!({"grid": ".."}));
    let commands = || valkey.run::<String>("INFO commandstats");
    assert!(commands().contains("pttl"));
    valkey.run::<()>("CONFIG RESETSTAT");
    sleep(Duration::from_millis(2500));
    assert!(!commands().contains("pttl"));
}
