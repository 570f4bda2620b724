//! The options and limits of costs, edits, goals and distances.

use serde_json::{Value, json};

use crate::client::{Server, cell};

#[test]
fn a_legends_own_goal_may_mark_several_cells() {
    let server = Server::start(&[]);
    let legend = json!({"goal": "*", "costs": [{"symbols": "~", "cost": 2.5}]});
    let sent = json!({"grid": "*~S..*", "legend": legend});
    let stored = json!({"map_id": server.store_map(sent.clone())});
    for body in [sent, stored] {
        server
            .post("/maze/path", body.clone())
            .has(json!({"goal": cell(0, 5), "cost": 3, "notes": []}));
        server
            .post("/maze/path?goal=0,0", body.clone())
            .has(json!({"goal": null, "cost": 3.5}));
        server.post("/maze/path?allow_partial=true", body).problem(
            422,
            "invalid_request",
            "one `goal`",
        );
    }
    server
        .post_raw("/maze/path", "E.E")
        .problem(422, "invalid_grid", "second goal");

    let echoed = server
        .post(
            "/maze/reachable",
            json!({"grid": "~~", "legend": legend, "echo": true, "goal": cell(0, 1)}),
        )
        .ok();
    assert_eq!(
        echoed["read_as"]["symbols"],
        json!([{"symbol": "~", "role": "floor", "cost": 2.5}])
    );
}

#[test]
fn each_mistake_is_named() {
    let server = Server::start(&["--max-cells", "600"]);
    let priced = |cost: Value| json!({"costs": [{"symbols": "~", "cost": cost}]});
    let whole = json!({"row": 0, "col": 0, "rows": 2, "cols": 2, "tile": "wall"});
    let origin = cell(0, 0);
    for (route, mut body, code, field, cause) in [
        (
            "path",
            json!({"legend": priced(json!(0))}),
            "invalid_request",
            "legend.costs[0].cost",
            "use `wall`",
        ),
        (
            "path",
            json!({"legend": priced(json!(10_001))}),
            "invalid_request",
            "legend.costs[0].cost",
            "to 10000",
        ),
        (
            "path",
            json!({"legend": {"wall": "~", "costs": priced(json!(2))["costs"]}}),
            "invalid_request",
            "legend.costs[0]",
            "two roles",
        ),
        (
            "path",
            json!({"edits": [{"row": 2, "col": 0, "tile": "wall"}]}),
            "invalid_request",
            "edits[0]",
            "outside the grid",
        ),
        (
            "path",
            json!({"edits": [{"row": 1, "col": 0, "rows": 2, "tile": "wall"}]}),
            "invalid_request",
            "edits[0]",
            "outside the grid",
        ),
        (
            "path",
            json!({"edits": [{"row": 0, "col": 0, "tile": "wall", "cost": 2}]}),
            "invalid_request",
            "edits[0].cost",
            "goes with `floor`",
        ),
        (
            "path",
            json!({"edits": vec![&whole; 151]}),
            "limit_exceeded",
            "edits",
            "--max-cells",
        ),
        (
            "path",
            json!({"edits": vec![&whole; 10_001]}),
            "limit_exceeded",
            "edits",
            "10000",
        ),
        (
            "path",
            json!({"goals": []}),
            "invalid_request",
            "goals",
            "empty",
        ),
        (
            "path",
            json!({"goals": [origin], "goal": origin}),
            "invalid_request",
            "goals",
            "not both",
        ),
        (
            "path",
            json!({"goals": [origin, cell(0, 2)]}),
            "invalid_request",
            "goals[1]",
            "outside",
        ),
        (
            "path",
            json!({"map_id": "any"}),
            "invalid_request",
            "map_id",
            "not both",
        ),
        (
            "paths",
            json!({"queries": [{"start": origin}]}),
            "invalid_request",
            "queries[0].goal",
            "missing",
        ),
        (
            "paths",
            json!({"queries": vec![json!({"start": origin, "goals": vec![&origin; 50_001]}); 2]}),
            "limit_exceeded",
            "queries",
            "100000",
        ),
        (
            "distances",
            json!({"max_cost": -1}),
            "invalid_request",
            "max_cost",
            "0 or more",
        ),
        (
            "distances",
            json!({"start": origin, "sources": [origin]}),
            "invalid_request",
            "sources",
            "not both",
        ),
    ] {
        body["grid"] = json!("..\n..");
        server
            .post(&format!("/maze/{route}"), body)
            .problem(422, code, cause)
            .has(json!({"field": field}));
    }
}

#[test]
fn a_flow_field_has_any_size_and_costs_have_a_limit() {
    let server = Server::start(&[]);
    let grid = |rows| (".".repeat(1024) + "\n").repeat(rows);
    server
        .post_raw("/maze/distances", grid(1025))
        .problem(422, "limit_exceeded", "1048576");
    server
        .post_raw("/maze/distances?max_cost=2", grid(1025))
        .has(json!({"costs": [[0, 1, 2], [1, 2, null], [2, null, null]]}));
    let flow = server
        .post_raw("/maze/distances?include=flow", grid(1025))
        .ok()["flow"]
        .take();
    assert_eq!(flow.as_array().unwrap().len(), 1025);
    let heat_map = server.post_raw("/maze/distances?format=svg", grid(1024));
    roxmltree::Document::parse(&heat_map.text).unwrap();
    assert!(heat_map.text.contains("1048576 cells reached"));
}

#[test]
fn a_legend_may_have_any_number_of_costs() {
    let server = Server::start(&[]);
    let tiles: Vec<_> = (10..=410).collect();
    let costs: Vec<_> = tiles
        .iter()
        .map(|tile| json!({"symbols": [tile], "cost": tile - 9}))
        .collect();
    let sent = json!({"grid": [tiles], "legend": {"costs": costs}});
    for body in [json!({"map_id": server.store_map(sent.clone())}), sent] {
        server.post("/maze/path", body).has(json!({"cost": 80_600}));
    }
}
