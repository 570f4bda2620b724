//! What a named map's changes cost the store, and what happens when that fails.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::json;

use crate::client::{Server, wall};
use crate::map_sources::{responses_of, source_of};
use crate::maps::{route, swamp};
use crate::named_races::random_change;
use crate::random_maze::Case;
use crate::stores::{Start, on_every_store};
use crate::valkey::Valkey;

const LOADS: &str = "wayfare_map_cache_misses_total";

on_every_store!(
    the_log_is_compacted_and_a_follower_never_loads_the_map_again,
    a_mirror_that_follows_the_changes_answers_as_the_original_does,
    the_last_256_changes_are_kept_until_a_put,
    a_cost_that_comes_and_goes_leaves_a_map_as_small_as_it_was,
);

fn the_log_is_compacted_and_a_follower_never_loads_the_map_again(start: Start) {
    let (writer, follower, sleeper) = (start(&[]), start(&[]), start(&[]));
    writer.put_map("world", swamp(64)).version();
    let bytes = || {
        writer.get("/maze/maps").ok()["maps"][0]["bytes"]
            .as_u64()
            .unwrap()
    };
    let fresh = bytes();
    route(&sleeper, "world").ok();
    for change in 0..600 {
        let edit = json!({"row": change % 64, "col": change / 64, "tile": "floor", "cost": 3 + change % 5});
        let version = writer
            .patch_map("world", json!({"edits": [edit]}))
            .version();
        if change % 3 == 0 {
            route(&follower, "world").has(json!({"version": version}));
            assert!(bytes() < fresh + 60_000);
        }
    }
    let expected = source_of(&writer, "world");
    for (server, loads) in [(follower, 1.0), (sleeper, 2.0), (start(&[]), 1.0)] {
        assert_eq!(source_of(&server, "world"), expected);
        assert_eq!(server.metric(LOADS), Some(loads));
    }
}

fn a_mirror_that_follows_the_changes_answers_as_the_original_does(start: Start) {
    let (writer, reader, mirror) = (start(&[]), start(&[]), Server::start(&[]));
    for seed in 0..12 {
        let mut case = Case::sent(Random::seed_from_u64(seed));
        let name = format!("world-{seed}");
        let mut version = writer.put_map(&name, case.fields.take()).version();
        mirror.put_map(&name, source_of(&reader, &name)).version();
        for _ in 0..6 {
            for _ in 0..case.random.random_range(0..8) {
                writer.patch_map(&name, random_change(&mut case)).ok();
            }
            loop {
                let mut page = reader
                    .get(&format!(
                        "/maze/maps/{name}/changes?after={version}&limit=3"
                    ))
                    .ok();
                for change in page["changes"].as_array_mut().unwrap() {
                    version = change
                        .as_object_mut()
                        .unwrap()
                        .remove("version")
                        .unwrap()
                        .as_u64()
                        .unwrap();
                    mirror.patch_map(&name, change.take()).ok();
                }
                if page["version"] == version {
                    break;
                }
            }
            assert_eq!(source_of(&mirror, &name), source_of(&writer, &name));
            assert_eq!(responses_of(&mirror, &name), responses_of(&writer, &name));
        }
    }
}

fn the_last_256_changes_are_kept_until_a_put(start: Start) {
    let server = start(&[]);
    let after = |version: u64| {
        server.get(&format!(
            "/maze/maps/world/changes?after={version}&limit=1000"
        ))
    };
    let mut versions = vec![server.put_map("world", json!({"grid": ".."})).version()];
    for made in 1..=500 {
        versions.push(
            server
                .patch_map("world", json!({"edits": [wall(0, 1)]}))
                .version(),
        );
        let kept = made.min(256);
        assert_eq!(
            after(versions[made - kept]).ok()["changes"]
                .as_array()
                .unwrap()
                .len(),
            kept
        );
    }
    let latest = versions[500];
    for gone in [versions[0], versions[499] + 1, latest + 1, 0] {
        after(gone)
            .problem(410, "changes_gone", "include=source")
            .has(json!({"version": latest}));
    }
    let replaced = server
        .put_map("world", json!({"grid": ".", "if_version": latest}))
        .version();
    after(latest).problem(410, "changes_gone", "");
    after(replaced).has(json!({"version": replaced, "changes": []}));
    server
        .get("/maze/maps/world/changes")
        .problem(422, "invalid_request", "`after`");
    server
        .get("/maze/maps/other/changes?after=1")
        .problem(404, "map_not_found", "");
}

fn a_cost_that_comes_and_goes_leaves_a_map_as_small_as_it_was(start: Start) {
    const CACHED: &str = "wayfare_cached_map_bytes";
    // With its costs, the map fits the cache only once.
    let server = start(&["--map-cache-mb", "2"]);
    server
        .put_map("world", json!({"grid": vec![".".repeat(1100); 1100]}))
        .version();
    let price = |cost: u32| {
        let edit = json!({"row": 5, "col": 5, "tile": "floor", "cost": cost});
        server.patch_map("world", json!({"edits": [edit]})).ok();
    };
    (2..262).for_each(price);
    server.await_metric(CACHED, |bytes| bytes > 1_200_000.0);
    [1, 1].into_iter().for_each(price);
    server.await_metric(CACHED, |bytes| bytes < 700_000.0);
    assert!(server.get("/maze/maps").ok()["maps"][0]["bytes"].as_u64() < Some(250_000));
    assert_eq!(server.metric(LOADS), Some(0.0));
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
    assert!(first < second);
}
