//! The answers of the maze and dungeon routes.

use serde_json::{Value, json};

use crate::client::{Server, cell};

fn cases(file: &str, group: &str, count: usize) -> Vec<Value> {
    let cases = serde_json::from_str::<Value>(file).unwrap()[group]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(cases.len(), count);
    cases
}

#[test]
fn every_dungeon_case_gets_its_gold() {
    let server = Server::start(&[]);
    let file = include_str!("cases/dungeons.json");
    for case in [cases(file, "published", 11), cases(file, "traps", 12)].concat() {
        let total = case["grid"].to_string().matches('$').count();
        let expected = json!({"gold": case["gold"], "total_gold": total, "pieces": null, "path": null, "steps": null});
        server
            .post("/roguelike/gold", json!({"grid": case["grid"]}))
            .has(expected);
    }
}

#[test]
fn every_maze_case_gets_its_answer() {
    let server = Server::start(&[]);
    let file = include_str!("cases/mazes.json");
    for (route, field, count) in [
        ("reachable", "reachable", 4),
        ("path", "steps", 4),
        ("climb", "cost", 7),
    ] {
        for case in cases(file, route, count) {
            server
                .post(&format!("/maze/{route}"), json!({"grid": case["grid"]}))
                .has(json!({field: case[field], "notes": []}));
        }
    }
}

#[test]
fn reasons_are_tested_in_order() {
    let server = Server::start(&[]);
    for (grid, reason) in [
        ("W.W", "start_blocked"),
        (".WW", "goal_blocked"),
        (".W.", "no_route"),
    ] {
        let expected = json!({"reachable": false, "reason": reason, "steps": null, "cost": null, "path": null});
        server
            .post("/maze/reachable?start=0,0", json!({"grid": grid}))
            .has(expected.clone());
        server
            .post("/maze/path?start=0,0", json!({"grid": grid}))
            .has(expected);
    }
}

#[test]
fn each_move_and_format_gives_its_route() {
    let server = Server::start(&[]);
    let path = |query: &str| server.post_raw(&format!("/maze/path?{query}"), "S.W\nW.E\n");
    let cardinal = json!([cell(0, 0), cell(0, 1), cell(1, 1), cell(1, 2)]);
    path("")
        .has(json!({"reachable": true, "reason": null, "steps": 3, "cost": 3, "path": cardinal}));
    path("moves=octile&path_format=none").has(json!({"steps": 3, "cost": 3, "path": null}));
    path("moves=king&start=1,1&goal=0,0")
        .has(json!({"steps": 1, "cost": 1, "path": [cell(1, 1), cell(0, 0)]}));
    let diagonal =
        json!({"grid": ["...", "...", "..."], "moves": "octile", "path_format": "corners"});
    server
        .post("/maze/path", diagonal)
        .has(json!({"steps": 2, "cost": 8f64.sqrt(), "path": [cell(0, 0), cell(2, 2)]}));
}

#[test]
fn a_partial_route_needs_an_open_start_and_an_unreachable_goal() {
    let server = Server::start(&[]);
    let partial = |grid| server.post("/maze/path", json!({"grid": grid, "allow_partial": true}));
    partial("..W")
        .has(json!({"reason": "goal_blocked", "nearest": cell(0, 1), "steps": 1, "path": [cell(0, 0), cell(0, 1)]}));
    partial("W..").has(json!({"reason": "start_blocked", "nearest": null, "steps": null}));
    partial("...").has(json!({"reachable": true, "nearest": null, "steps": 2}));
}

#[test]
fn many_queries_are_answered_in_order() {
    let server = Server::start(&[]);
    let query = |from, to| json!({"start": cell(0, from), "goal": cell(0, to)});
    let queries = [
        query(0, 1),
        query(0, 3),
        query(2, 0),
        query(3, 2),
        query(3, 3),
        query(3, 0),
    ];
    let no = |reason| json!({"reachable": false, "reason": reason});
    let yes = |steps| json!({"reachable": true, "steps": steps, "cost": steps});
    let results = [
        yes(1),
        no("no_route"),
        no("start_blocked"),
        no("goal_blocked"),
        yes(0),
        no("no_route"),
    ];
    server
        .post("/maze/paths", json!({"grid": "..W.", "queries": queries}))
        .has(json!({"results": results, "cols": 4}));

    let listed = server
        .post(
            "/maze/paths?path_format=cells",
            json!({"grid": "..", "queries": [query(1, 0)]}),
        )
        .ok();
    assert_eq!(
        listed["results"][0]["path"],
        json!([cell(0, 1), cell(0, 0)])
    );
    let outside = server.post(
        "/maze/paths",
        json!({"grid": "..", "queries": [query(0, 1), query(0, 2)]}),
    );
    outside
        .problem(422, "invalid_request", "1 rows and 2 columns")
        .has(json!({"field": "queries[1].goal"}));
}

#[test]
fn a_climb_takes_its_own_ends_and_large_heights() {
    let server = Server::start(&[]);
    let body = json!({"grid": [[-1_000_000, 1_000_000], [5, 6.0]], "start": cell(0, 1), "goal": cell(1, 0), "moves": "cardinal"});
    server
        .post("/maze/climb", body)
        .has(json!({"cost": 999_995, "steps": 2, "path": [cell(0, 1), cell(1, 1), cell(1, 0)]}));
    server
        .post_raw("/maze/climb?moves=king", "1\n2")
        .problem(422, "invalid_request", "cardinal");
    server
        .post("/maze/climb", json!({"grid": "1", "legend": {}}))
        .problem(422, "invalid_request", "height");
}

#[test]
fn a_dungeon_is_explained_and_walked() {
    let server = Server::start(&[]);
    let piece = |row, col, status| json!({"row": row, "col": col, "status": status});
    let answer = server
        .post_raw(
            "/roguelike/gold?explain=true&path_format=corners",
            "@.$..#$\n....g##\n.....$#\n",
        )
        .has(json!({
            "gold": 1,
            "pieces": [piece(0, 2, "collected"), piece(0, 6, "walled_off"), piece(2, 5, "guarded")],
            "path": [cell(0, 0), cell(0, 2)],
            "steps": 2,
        }));
    assert!(answer.note_codes().is_empty());

    let answer = server.post(
        "/roguelike/gold",
        json!({"grid": "@g", "explain": true, "path_format": "cells"}),
    );
    assert_eq!(
        answer
            .has(json!({"pieces": [], "path": [cell(0, 0)], "steps": 0}))
            .note_codes(),
        ["starts_watched"]
    );
}

#[test]
fn a_winding_grid_of_4096_by_4096_is_answered() {
    let server = Server::start(&["--timeout-secs", "100"]);
    let floor = ".".repeat(4096);
    let walls = "#".repeat(4095);
    let maze = format!("{floor}\n{walls}.\n{floor}\n.{walls}\n").repeat(1024);
    server
        .post_raw("/maze/reachable?goal=4095,0", maze.clone())
        .has(json!({"reachable": true, "rows": 4096, "cols": 4096}));
    server
        .post_raw("/maze/path?goal=4095,0&path_format=none", maze.clone())
        .has(json!({"steps": 2048 * 4097 - 1}));
    server
        .post_raw("/maze/path?goal=4095,0", maze.clone())
        .problem(422, "limit_exceeded", "1000000");
    let dungeon = maze.replacen('.', "@", 1).replace("#.\n", "#$\n");
    server
        .post("/roguelike/gold", json!({"grid": dungeon}))
        .has(json!({"gold": 1024, "total_gold": 1024}));
}
