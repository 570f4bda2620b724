//! What a named map's changes cost the store, and what happens when that fails.

use serde_json::json;

use crate::client::{Server, wall};
use crate::map_sources::source_of;
use crate::maps::{route, swamp};
use crate::stores::{Start, on_every_store};
use crate::valkey::Valkey;

const LOADS: &str = "wayfare_map_cache_misses_total";

on_every_store!(the_log_is_folded_and_a_follower_never_loads_the_map_again);

fn the_log_is_folded_and_a_follower_never_loads_the_map_again(start: Start) {
    let (writer, follower, sleeper) = (start(&[]), start(&[]), start(&[]));
    writer.put_map("world", swamp(64)).version();
    let bytes = || {
        writer.get("/maze/maps").ok()["maps"][0]["bytes"]
            .as_u64()
            .unwrap()
    };
    let fresh = bytes();
    route(&sleeper, "world").ok();
    for change in 0..300 {
        let edit = json!({"row": change % 64, "col": change / 64, "tile": "floor", "cost": 3 + change % 5});
        let version = writer
            .patch_map("world", json!({"edits": [edit]}))
            .version();
        if change % 3 == 0 {
            route(&follower, "world").has(json!({"version": version}));
            assert!(bytes() < 2 * fresh);
        }
    }
    let expected = source_of(&writer, "world");
    for (server, loads) in [(follower, 1.0), (sleeper, 2.0), (start(&[]), 1.0)] {
        assert_eq!(source_of(&server, "world"), expected);
        assert_eq!(server.metric(LOADS), Some(loads));
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_one_cell_change_moves_little_to_and_from_valkey() {
    const CHANGES: usize = 300;
    let valkey = Valkey::start();
    let [writer, follower] = [(); 2].map(|()| Server::start(&["--store", &valkey.url()]));
    writer.put_map("world", swamp(1024)).version();
    let follow = || follower.get("/maze/maps/world").version();
    follow();
    let traffic =
        || valkey.statistic("total_net_input_bytes") + valkey.statistic("total_net_output_bytes");
    let before = traffic();
    for change in 0..CHANGES {
        let version = writer
            .patch_map("world", json!({"edits": [wall(change, 7)]}))
            .version();
        assert_eq!(follow(), version);
    }
    let mean = (traffic() - before) as usize / CHANGES;
    assert!(mean < 2000, "{mean}");
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_named_map_is_unavailable_while_the_store_is_down() {
    let mut valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let version = server.put_map("world", json!({"grid": "..."})).version();
    valkey.stop();
    for answer in [
        route(&server, "world"),
        server.patch_map("world", json!({"edits": [wall(0, 1)]})),
    ] {
        answer.problem(503, "store_unavailable", "store");
    }
    valkey.restart();
    route(&server, "world").has(json!({"steps": 2, "version": version}));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_replica_notices_when_the_store_has_lost_its_latest_writes() {
    let valkey = Valkey::start();
    let [writer, follower] = [(); 2].map(|()| Server::start(&["--store", &valkey.url()]));
    let [first, second] = ["..", "..."].map(|grid| {
        valkey.run::<()>("FLUSHALL");
        let version = writer.put_map("world", json!({"grid": grid})).version();
        route(&follower, "world").has(json!({"cols": grid.len()}));
        version
    });
    assert_eq!(first, second);
}
