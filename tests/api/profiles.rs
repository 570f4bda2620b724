//! Kinds and profiles: their limits, changes and files.

use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::commands::{folder_of, wayfare};
use crate::random_orders::merged;

fn kind(symbols: &str, name: &str, cost: f64) -> Value {
    json!({"symbols": symbols, "kind": name, "cost": cost})
}

fn with_costs(grid: &str, costs: impl IntoIterator<Item = Value>) -> Value {
    json!({"grid": [grid], "legend": {"costs": Vec::from_iter(costs)}})
}

fn strait() -> Value {
    with_costs("S~E", [kind("~", "water", 0.0), kind("", "door", 1.0)])
}

#[test]
fn mistakes_are_refused_by_name() {
    let server = Server::start(&[]);
    let edit = |fields| json!({"edits": [merged(cell(0, 1), &fields)]});
    for (fields, cause) in [
        (
            json!({"profile": {"lava": 1}}),
            "no kind `lava`. It has `wall`, `floor`, `water`, `door`",
        ),
        (json!({"profile": {"water": -1}}), "0, or from 0.01"),
        (json!({"profile": {"a b": 1}}), "letters"),
        (edit(json!({"kind": "lava"})), "no kind `lava`"),
        (edit(json!({"kind": "water", "cost": 2})), "takes the place"),
        (with_costs("S~E", [kind("~", "wall", 2.0)]), "built in"),
        (
            with_costs("S~E", [kind("~", "a", 2.0), kind("", "a", 3.0)]),
            "two costs",
        ),
        (
            with_costs("S~E", [kind("~", "a", 2.0), kind("~", "b", 2.0)]),
            "two costs or kinds",
        ),
    ] {
        server
            .post("/maze/path", merged(strait(), &fields))
            .problem(422, "invalid_request", cause);
    }
    let costlier_door = json!({"edits": [merged(cell(0, 1), &json!({"kind": "door"})), merged(cell(0, 1), &json!({"add_cost": 1}))]});
    for (fields, cause) in [
        (json!({"profile": {"water": 1}}), "never stored"),
        (costlier_door, "one cost"),
    ] {
        server
            .post("/maze/maps", merged(strait(), &fields))
            .problem(422, "invalid_request", cause);
    }
}

#[test]
fn a_map_with_kinds_has_at_most_250_kinds_and_costs_at_once() {
    let server = Server::start(&[]);
    let with_kinds = |count| {
        with_costs(
            "...",
            (0..count).map(|number| kind("", &format!("k{number}"), 1.0)),
        )
    };
    server
        .put_map("world", with_kinds(251))
        .problem(422, "limit_exceeded", "250");
    server.put_map("world", with_kinds(249)).version();
    let price = |col, cost| json!({"edits": [merged(cell(0, col), &json!({"tile": "floor", "cost": cost}))]});
    server.patch_map("world", price(0, 2)).ok();
    server.patch_map("world", price(0, 3)).ok();
    server
        .patch_map("world", price(1, 4))
        .problem(422, "limit_exceeded", "250");
}

#[test]
fn each_pair_is_kept_connected_under_its_own_profile_and_the_change_is_listed() {
    let server = Server::start(&[]);
    let before = server.put_map("world", strait()).version();
    let pair = |profile| json!({"start": cell(0, 0), "goal": cell(0, 2), "profile": profile});
    let edits = json!([
        {"row": 0, "col": 1, "rows": 1, "cols": 1, "kind": "door"},
        {"row": 0, "col": 0, "rows": 1, "cols": 1, "side": "right", "edge": "one_way"},
    ]);
    let change = |pairs| json!({"edits": edits, "keep_connected": pairs});
    let (friend, foe) = (pair(json!({})), pair(json!({"door": 0})));
    server
        .patch_map("world", change(json!([friend, foe])))
        .problem(409, "would_block", "keep_connected[1]");
    server.patch_map("world", change(json!([friend]))).ok();
    let listed = server
        .get(&format!("/maze/maps/world/changes?after={before}"))
        .ok();
    assert_eq!(listed["changes"][0]["edits"], edits);
}

#[test]
fn a_profile_may_start_where_a_walker_cannot() {
    let server = Server::start(&[]);
    let sea = server.store_map(with_costs("~~~", [kind("~", "water", 0.0)]));
    for body in [
        json!({"map_id": sea, "profile": {"water": 3}}),
        json!({"grid": ["###"], "profile": {"wall": 3}}),
    ] {
        server.post("/maze/path", body).has(json!({"cost": 6}));
    }
}

#[test]
fn the_command_line_takes_kinds_for_text_and_for_an_editors_map() {
    let map = include_bytes!("cases/editors/numbers.tmx");
    let folder = folder_of(&[("map.tmx", map), ("map.txt", b".~.\n")]);
    for (file, symbols) in [
        ("map.txt", json!("~")),
        ("map.tmx", json!([{"tiles": [3]}])),
    ] {
        let legend =
            json!({"costs": [{"symbols": symbols, "kind": "water", "cost": 0}]}).to_string();
        let route = |profile| {
            wayfare(
                &folder,
                &["route", file, "--legend", &legend, "--profile", profile],
            )
            .json()
        };
        assert_eq!(route("{}")["reachable"], false);
        assert_eq!(route(r#"{"water": 4}"#)["cost"], 5);
    }
}
