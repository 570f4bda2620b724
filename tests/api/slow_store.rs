//! Large maps on a Valkey that is far away.

use serde_json::json;

use crate::client::Server;
use crate::maps::swamp;
use crate::process::eventually;
use crate::proxy::SlowLink;
use crate::valkey::Valkey;

fn server_across(link: &SlowLink, flags: &[&str]) -> Server {
    Server::start(&[&["--store", &Valkey::url_at(link.port)], flags].concat())
}

fn stored_maps(valkey: &Valkey) -> usize {
    valkey.run::<Vec<String>>("KEYS wayfare:map:*").len()
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_map_that_takes_seconds_to_cross_the_link_is_stored_and_loaded() {
    let valkey = Valkey::start();
    let link = SlowLink::to(valkey.port, 400_000.0);
    let id = server_across(&link, &[]).store_map(swamp(900));
    assert_eq!(valkey.run::<i64>(&format!("TTL wayfare:map:{id}")), -1);
    server_across(&link, &[])
        .get(&format!("/maze/maps/{id}"))
        .has(json!({"rows": 900}));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_write_whose_reply_is_lost_leaves_no_map_behind() {
    let valkey = Valkey::start();
    let link = SlowLink::to(valkey.port, 1e9);
    let server = server_across(&link, &[]);
    link.lose_replies_to_large_requests(true);
    server
        .post("/maze/maps", swamp(230))
        .problem(503, "store_unavailable", "does not answer");
    assert!(
        valkey
            .run::<String>("INFO commandstats")
            .contains("cmdstat_hset")
    );
    eventually(|| (stored_maps(&valkey) == 0).then_some(()));
    eventually(|| (!valkey.run::<bool>("EXISTS wayfare:map-bytes")).then_some(()));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_request_that_times_out_during_its_write_leaves_no_map_behind() {
    let valkey = Valkey::start();
    let link = SlowLink::to(valkey.port, 100_000.0);
    let server = server_across(&link, &["--timeout-secs", "2"]);
    server
        .post("/maze/maps", swamp(550))
        .problem(503, "timeout", "--timeout-secs");
    let was_written = || {
        valkey
            .run::<String>("INFO commandstats")
            .contains("cmdstat_hset")
    };
    eventually(|| was_written().then_some(()));
    eventually(|| (stored_maps(&valkey) == 0).then_some(()));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn requests_that_wait_for_a_map_too_large_to_cache_share_one_load() {
    let valkey = Valkey::start();
    let id = Server::start(&["--store", &valkey.url()]).store_map(swamp(1000));
    let link = SlowLink::to(valkey.port, 400_000.0);
    let server = server_across(&link, &["--map-cache-mb", "1"]);
    std::thread::scope(|threads| {
        for _ in 0..10 {
            threads.spawn(|| server.get(&format!("/maze/maps/{id}")).ok());
        }
    });
    assert_eq!(server.metric("wayfare_map_cache_misses_total"), Some(1.0));
    assert_eq!(server.metric("wayfare_cached_map_bytes"), Some(0.0));
}
