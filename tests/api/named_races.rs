//! Named maps under racing writers and readers, on two replicas that may be killed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::scope;
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell, endless_queries, wall};
use crate::lanes::occupy_heavy_worker;
use crate::map_sources::source_of;
use crate::maps::swamp;
use crate::naive::assert_close;
use crate::process::eventually;
use crate::random_maze::Case;
use crate::stores::{Start, on_every_store, race};

on_every_store!(
    every_answer_is_right_for_the_version_that_it_names,
    twelve_racing_towers_leave_exactly_one_gap,
    racing_changes_are_all_made_and_only_one_wins_a_version,
    no_request_sees_half_a_change,
    of_players_who_build_on_one_cell_only_one_succeeds,
    a_slow_check_gets_its_turn_among_quick_changes,
);

fn every_answer_is_right_for_the_version_that_it_names(start: Start) {
    let mut replicas = [start(&[]), start(&[])];
    for seed in 0..12 {
        let mut case = Case::sent(Random::seed_from_u64(seed));
        let name = format!("world-{seed}");
        let mut version = replicas[0].put_map(&name, case.fields.take()).version();
        for _ in 0..80 {
            let replica = case.random.random_range(0..2);
            match case.random.random_range(0..40) {
                0 => replicas[replica] = start(&[]),
                1..20 => {
                    let changed = replicas[replica]
                        .patch_map(&name, random_change(&mut case))
                        .version();
                    assert!(changed > version);
                    version = changed;
                }
                _ => check_a_route(&replicas[replica], &name, version, &mut case),
            }
        }
    }
}

pub fn random_change(case: &mut Case) -> Value {
    case.fields = json!({});
    case.add_edits();
    let (from, to) = (case.place(), case.place());
    let link = |(from, to): ((usize, usize), (usize, usize))| json!([{"from": cell(from.0, from.1), "to": cell(to.0, to.1), "one_way": true}]);
    match (case.random.random_range(0..6), case.naive.links.first()) {
        (0, _) => {
            case.naive.links.push((from, to, 1.0));
            case.fields["links"] = link((from, to));
        }
        (1, Some(&(from, to, _))) => {
            case.naive
                .links
                .retain(|link| (link.0, link.1) != (from, to));
            case.fields["remove_links"] = link((from, to));
        }
        _ => {}
    }
    case.fields.take()
}

/// The request has edits of its own, and a size.
fn check_a_route(server: &Server, name: &str, version: u64, case: &mut Case) {
    let stored = case.naive.clone();
    let (start, goal, size) = (case.place(), case.place(), case.random.random_range(1..3));
    case.fields = json!({"map_id": name, "moves": stored.moves, "size": size});
    case.add_edits();
    let ends = json!({"start": cell(start.0, start.1), "goal": cell(goal.0, goal.1)});
    let answer = case.ask(server, "/maze/path", &ends);
    let costs = case.naive.for_size(size).search(&[start], false);
    assert_eq!(
        (&answer["version"], &answer["reachable"]),
        (&json!(version), &json!(costs.contains_key(&goal)))
    );
    if let Some(&cost) = costs.get(&goal) {
        assert_close(answer["cost"].as_f64().unwrap(), cost);
    }
    case.naive = stored;
}

fn twelve_racing_towers_leave_exactly_one_gap(start: Start) {
    let servers = [start(&[]), start(&[])];
    servers[0]
        .put_map("pass", json!({"grid": vec!["..."; 12]}))
        .version();
    let answers = race(&servers, 12, |server, row| {
        let keep_connected = json!([{"start": cell(0, 0), "goal": cell(11, 2)}]);
        server.patch_map(
            "pass",
            json!({"edits": [wall(row, 1)], "keep_connected": keep_connected}),
        )
    });
    let map = source_of(&servers[1], "pass");
    let mut gaps = 0;
    for (row, answer) in answers.into_iter().enumerate() {
        if map["grid"][row] == ".#." {
            answer.ok();
        } else {
            answer.problem(409, "would_block", "keep_connected[0]");
            gaps += 1;
        }
    }
    assert_eq!(gaps, 1);
}

fn racing_changes_are_all_made_and_only_one_wins_a_version(start: Start) {
    let servers = [start(&[]), start(&[])];
    let first = servers[0]
        .put_map("row", json!({"grid": ".".repeat(40)}))
        .version();
    let answers = race(&servers, 40, |server, col| {
        server.patch_map("row", json!({"edits": [wall(0, col)]}))
    });
    let mut versions: Vec<_> = answers.into_iter().map(|answer| answer.version()).collect();
    versions.sort_unstable();
    assert!(first < versions[0] && versions.is_sorted_by(|one, next| one < next));
    assert_eq!(
        source_of(&servers[1], "row")["grid"],
        json!(["#".repeat(40)])
    );

    let rivals = race(&servers, 16, |server, _| {
        server.patch_map("row", json!({"if_version": versions[39]}))
    });
    let with_status = |status| {
        rivals
            .iter()
            .filter(|answer| answer.status == status)
            .count()
    };
    assert_eq!((with_status(200), with_status(409)), (1, 15));
}

fn of_players_who_build_on_one_cell_only_one_succeeds(start: Start) {
    let servers = [start(&[]), start(&[])];
    servers[0].put_map("plot", json!({"grid": "..."})).version();
    let edits = json!([{"row": 0, "col": 1, "tile": "wall", "if_tile": "floor"}]);
    let answers = race(&servers, 16, |server, _| {
        server.patch_map("plot", json!({"edits": edits}))
    });
    let (built, refused): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|answer| answer.status == 200);
    assert_eq!(built.len(), 1);
    for answer in refused {
        answer
            .problem(409, "tile_conflict", "a wall")
            .has(cell(0, 1));
    }
    servers[0]
        .post("/maze/path", json!({"map_id": "plot", "edits": edits}))
        .problem(422, "invalid_request", "PATCH");
}

/// Without turns, every check would end after a quick change had been stored.
fn a_slow_check_gets_its_turn_among_quick_changes(start: Start) {
    let (quick, slow) = (start(&[]), start(&["--timeout-secs", "100"]));
    let floor = ".".repeat(20);
    let grid = format!("{floor}\n{0}.\n{floor}\n.{0}\n", "#".repeat(19)).repeat(5000);
    quick.put_map("coil", json!({"grid": grid})).version();
    let pair = json!({"start": cell(0, 0), "goal": cell(19_998, 0)});
    scope(|threads| {
        let checking = threads.spawn(|| {
            for col in 1..4 {
                let change =
                    json!({"edits": [wall(19_999, col)], "keep_connected": vec![&pair; 100]});
                slow.patch_map("coil", change).ok();
            }
        });
        while !checking.is_finished() {
            quick.patch_map("coil", json!({"edits": [wall(1, 1)]})).ok();
        }
    });
}

/// Each change closes one of two doors and opens the other. The map is busy enough to be prepared.
fn no_request_sees_half_a_change(start: Start) {
    let servers = [start(&[]), start(&[])];
    let mut map = swamp(200);
    let door = |col| json!({"row": 100, "col": col, "tile": "floor", "cost": 2});
    map["edits"] = json!([{"row": 100, "col": 0, "cols": 200, "tile": "wall"}, door(150)]);
    let versions = RwLock::new(vec![servers[0].put_map("doors", map).version()]);
    let door_after = |changes: usize| [150, 190][changes % 2];
    let is_over = AtomicBool::new(false);
    let deadline = Instant::now() + Duration::from_secs(60);
    scope(|threads| {
        for replica in [0, 1, 0, 1] {
            let (server, is_over, versions) = (&servers[replica], &is_over, &versions);
            threads.spawn(move || {
                let queries =
                    vec![json!({"start": cell(99, 0), "goal": cell(101, 0)}); 1 + 7 * replica];
                while !is_over.load(Relaxed) && Instant::now() < deadline {
                    let answer = server
                        .post(
                            "/maze/paths",
                            json!({"map_id": "doors", "queries": queries}),
                        )
                        .ok();
                    let version = answer["version"].as_u64().unwrap();
                    let cost = 4 * door_after(versions.read().binary_search(&version).unwrap()) + 4;
                    let results = answer["results"].as_array().unwrap();
                    assert!(
                        results.iter().all(|result| result["cost"] == cost),
                        "{answer}"
                    );
                }
            });
        }
        eventually(|| {
            let mut versions = versions.write();
            let changes = versions.len();
            let edits = json!([
                wall(100, door_after(changes - 1)),
                door(door_after(changes))
            ]);
            versions.push(
                servers[0]
                    .patch_map("doors", json!({"edits": edits}))
                    .version(),
            );
            let is_prepared = |server: &Server| server.process.log().contains("prepared a map");
            (changes > 100 && servers.iter().all(is_prepared)).then_some(())
        });
        is_over.store(true, Relaxed);
    });
}

#[test]
fn a_long_search_holds_up_no_change() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let mut batch: Value = serde_json::from_str(&endless_queries()).unwrap();
    server
        .put_map("coil", json!({"grid": batch["grid"].take()}))
        .version();
    batch["map_id"] = json!("coil");
    let _search = occupy_heavy_worker(&server, "/maze/paths", &batch.to_string());
    for change in 1..=3 {
        let keep_connected = json!([{"start": cell(0, 0), "goal": cell(0, 5)}]);
        let body = json!({"edits": [wall(0, 9 + change)], "keep_connected": keep_connected});
        server.patch_map("coil", body).ok();
    }
    server
        .post("/maze/path", json!({"map_id": "coil", "goal": cell(0, 10)}))
        .has(json!({"reason": "goal_blocked"}));
}
