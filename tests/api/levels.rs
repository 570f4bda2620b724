//! Checking levels, over HTTP and from the command line.

use serde_json::json;

use crate::client::{Server, cell};

pub const BROKEN: [&str; 5] = [
    "#########",
    "#@.$.g$##",
    "#########",
    "#$#>#####",
    "#########",
];

#[test]
fn a_broken_level_gets_its_problems_and_a_repair_that_works() {
    let server = Server::start(&[]);
    let answer = server.post("/roguelike/check", json!({"grid": BROKEN, "repair": true, "walk": true})).has(json!({
        "ok": false,
        "gold": 1,
        "total_gold": 3,
        "exits": 1,
        "problems": [
            {"kind": "gold", "row": 1, "col": 6, "cause": "blocked_by_monster"},
            {"kind": "gold", "row": 3, "col": 1, "cause": "behind_walls"},
            {"kind": "exit", "row": 3, "col": 3, "cause": "behind_walls"},
        ],
        "cut_off": [{"row": 3, "col": 1, "cells": 1}, {"row": 3, "col": 3, "cells": 1}],
        "walk": {"steps": 2, "optimal": true, "path": [cell(1, 1), cell(1, 2), cell(1, 3)]},
        "repair": [{"action": "remove_monster", "row": 1, "col": 5}, {"action": "dig", "row": 2, "col": 2}],
    }));
    let mut mended: Vec<Vec<char>> = BROKEN.iter().map(|row| row.chars().collect()).collect();
    for edit in answer.json["repair"].as_array().unwrap() {
        let (row, col) = crate::naive::place_of(edit);
        mended[row][col] = '.';
    }
    server
        .post("/roguelike/check", json!({"grid": mended, "repair": true}))
        .has(json!({"ok": true, "problems": [], "repair": [], "walk": null}));

    let drawing = server.post("/roguelike/check?format=svg&repair=true", json!(BROKEN));
    roxmltree::Document::parse(&drawing.text).unwrap();
    assert!(drawing.text.contains("3 problems, mended by 2 edits"));
}

#[test]
fn exits_are_floor_and_a_legend_may_name_more() {
    let server = Server::start(&[]);
    server
        .post("/roguelike/gold", json!(["@>$"]))
        .has(json!({"gold": 1, "exits": null}));
    let own = server.post(
        "/roguelike/check",
        json!({"grid": ["@%"], "legend": {"exit": "%"}}),
    );
    own.has(json!({"ok": true, "exits": 1, "notes": []}));
    let turned_off =
        json!({"grid": ["@#>"], "legend": {"rogue": "@", "wall": "#", "other": "floor"}});
    server
        .post("/roguelike/check", turned_off)
        .problem(422, "invalid_grid", "would hide the exit");
}

#[test]
fn a_level_with_nothing_to_check_fails() {
    let server = Server::start(&[]);
    for (require, unmet) in [
        (json!(null), json!(["gold_or_exit"])),
        (json!(["all_exits"]), json!(["gold_or_exit"])),
        (json!(["exit"]), json!(["exit"])),
        (json!(["gold"]), json!(["gold"])),
        (json!(["connected"]), json!([])),
    ] {
        server
            .post(
                "/roguelike/check",
                json!({"grid": "@..G", "require": require}),
            )
            .has(json!({"ok": unmet == json!([]), "unmet": unmet}));
    }
}

#[test]
fn required_rules_are_listed_in_order_when_they_are_unmet() {
    let server = Server::start(&[]);
    let check = |query: &str, grid: &str| {
        server.post(&format!("/roguelike/check?{query}"), json!({"grid": grid}))
    };
    check("require=connected,gold,exit&repair=true", "@#.").has(json!({
        "ok": false,
        "unmet": ["exit", "gold", "connected"],
        "repair": [{"action": "dig", "row": 0, "col": 1}],
    }));
    check("require=all_exits", ">@#>").has(json!({
        "unmet": ["all_exits"],
        "problems": [{"kind": "exit", "row": 0, "col": 3, "cause": "behind_walls"}],
    }));
    check("require=exit", ">@#>").has(json!({"ok": true, "unmet": []}));
    check("", ">@#>").has(json!({"ok": true, "unmet": []}));
    check("require=exit,door", "@").problem(422, "invalid_request", "`all_exits`");
    server
        .post(
            "/roguelike/check?require=gold,exit",
            json!({"grid": "@$", "require": ["exit", "gold"]}),
        )
        .has(json!({"unmet": ["exit"]}));
    assert!(
        check("require=exit&format=svg", "@$")
            .text
            .contains("Fails: no exit")
    );
}

#[test]
fn both_routes_take_cardinal_moves() {
    let server = Server::start(&[]);
    for route in ["/roguelike/gold", "/roguelike/check"] {
        let with = |moves| server.post(route, json!({"grid": ["@#", "#$"], "moves": moves}));
        with("king").has(json!({"gold": 1}));
        with("cardinal").has(json!({"gold": 0}));
        with("octile").problem(422, "invalid_request", "`king` or `cardinal`");
    }
}

#[test]
fn a_start_places_the_rogue() {
    let server = Server::start(&[]);
    for route in [
        "/roguelike/gold?path_format=cells",
        "/roguelike/check?walk=true",
    ] {
        let from =
            |grid: &str, col| server.post(route, json!({"grid": grid, "start": cell(0, col)}));
        from("@#.@$", 2).has(json!({"gold": 1, "notes": []}));
        from("$.$", 0).has(json!({"gold": 2}));
        for (col, cause) in [(1, "wall"), (2, "monster"), (3, "outside")] {
            from(".#g", col)
                .problem(422, "invalid_request", cause)
                .has(json!({"field": "start"}));
        }
    }
}
