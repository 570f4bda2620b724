//! The orders that a game gives every tick: their edge cases and limits.

use serde_json::{Value, json};

use crate::client::{Server, cell};

#[test]
fn added_costs_add_up_to_a_limit_and_leave_no_trace() {
    let server = Server::start(&[]);
    let id = server.store_map(json!({"grid": "...#"}));
    let route = |edits: Value| {
        server.post(
            "/maze/path",
            json!({"map_id": id, "goal": cell(0, 2), "edits": edits}),
        )
    };
    let crowd = |cost| json!({"row": 0, "col": 1, "cols": 3, "add_cost": cost});
    route(json!([crowd(2.0), crowd(0.5)])).has(json!({"cost": 7}));
    route(json!([crowd(9000.0), crowd(1000.0)]))
        .problem(422, "invalid_request", "would cost 10001")
        .has(json!({"row": 0, "col": 1}));
    for (edit, cause) in [
        (crowd(-1.0), "from 0 to 10000"),
        (
            json!({"row": 0, "col": 1, "add_cost": 1, "tile": "floor"}),
            "one or the other",
        ),
        (json!({"row": 0, "col": 1}), "`tile`, or `add_cost`"),
    ] {
        route(json!([edit])).problem(422, "invalid_request", cause);
    }
    route(json!([])).has(json!({"cost": 2}));
}

#[test]
fn a_route_may_cost_exactly_its_max_cost() {
    let server = Server::start(&[]);
    for (grid, cost, less) in [
        (json!([[1, 0.1, 0.2]]), 0.3, 0.2999),
        (json!([[1, 1, 1]]), 2.0, 1.9999),
    ] {
        let ask = |most| {
            server.post(
                "/maze/path",
                json!({"grid": grid, "numbers": "costs", "max_cost": most}),
            )
        };
        ask(cost).has(json!({"reachable": true}));
        ask(less).has(json!({"reason": "too_far", "path": null}));
    }
}

#[test]
fn the_limit_on_a_table_counts_only_the_nearest() {
    let server = Server::start(&[]);
    let cells: Vec<_> = (0..2000).map(|col| cell(0, col)).collect();
    let ask = |nearest: Value| {
        server.post(
            "/maze/table",
            json!({"grid": ".".repeat(2000), "sources": cells, "nearest": nearest}),
        )
    };
    let answer = ask(json!(2)).has(json!({"costs": null})).json;
    assert_eq!(
        answer["nearest"][7],
        json!([{"target": 7, "cost": 0}, {"target": 6, "cost": 1}])
    );
    ask(json!(null)).problem(422, "limit_exceeded", "1000000");
    ask(json!(101)).problem(422, "invalid_request", "1 to 100");
}

#[test]
fn a_path_is_blocked_where_no_step_leads_and_refused_where_it_leaves_the_grid() {
    let server = Server::start(&[]);
    let check = |path: Value| {
        server.post(
            "/maze/paths/check",
            json!({"grid": ["...", "...", "..."], "routes": [{"path": path}]}),
        )
    };
    let not_joined = json!({"open": false, "blocked_at": cell(1, 2), "reason": "not_joined"});
    let diagonal = json!({"open": false, "blocked_at": cell(1, 1)});
    for (end, result) in [(cell(1, 2), not_joined), (cell(2, 2), diagonal)] {
        check(json!([cell(0, 0), end])).has(json!({"results": [result]}));
    }
    check(json!([cell(1, 1), cell(1, 1)])).has(json!({"results": [{"open": true, "cost": 0}]}));
    check(json!([cell(0, 0), cell(0, 3)]))
        .problem(422, "invalid_request", "outside")
        .has(json!({"field": "routes[0].path[1]"}));
    check(json!([])).problem(422, "invalid_request", "empty");
}
