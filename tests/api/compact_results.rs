//! `directions`, `.npy` files, and `leave_start` on tables and checks.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use reqwest::Method;
use serde_json::{Value, json};

use crate::client::{Server, cell, send, wall};

#[test]
fn directions_have_a_digit_for_each_step_and_an_l_for_each_link() {
    let server = Server::start(&[]);
    let link = json!({"from": cell(1, 2), "to": cell(1, 4)});
    let maze = json!({"grid": ["S..#.E", "...#.."], "moves": "octile", "links": [link]});
    let route = server
        .post("/maze/path?path_format=directions", maze.clone())
        .ok();
    assert!(["36L9", "63L9"].contains(&route["directions"].as_str().unwrap()));
    assert_eq!(
        (&route["start"], &route["links_taken"], route.get("path")),
        (&cell(0, 0), &json!([link]), None)
    );

    let mut check = maze;
    check["routes"] =
        json!([{"start": cell(0, 0), "directions": route["directions"], "links_taken": [link]}]);
    let checked = server.post("/maze/paths/check", check.clone()).ok();
    assert_eq!(
        checked["results"],
        json!([{"open": true, "cost": route["cost"]}])
    );
    check["links"] = json!([]);
    let checked = server.post("/maze/paths/check", check).ok();
    assert_eq!(
        checked["results"],
        json!([{"open": false, "blocked_at": cell(1, 4)}])
    );

    let listed = json!({"start": cell(0, 0), "directions": "66"});
    server
        .post_raw("/roguelike/gold?path_format=directions", "@.$")
        .has(listed.clone());
    server
        .post_raw("/maze/climb?path_format=directions", "123")
        .has(listed);
    let standing = server.post_raw("/maze/path?path_format=directions&goal=0,0", "..");
    standing.has(json!({"directions": "", "links_taken": []}));
}

#[test]
fn random_directions_are_checked_as_their_cells_are() {
    let server = Server::start(&[]);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut open_routes = 0;
    for moves in [
        "cardinal",
        "octile",
        "king",
        "octile_cut_corners",
        "hex_odd_r",
    ]
    .repeat(4)
    {
        let mut row = |_| {
            String::from_iter((0..70).map(|_| if random.random_bool(0.08) { '#' } else { '.' }))
        };
        let grid: Vec<String> = (0..6).map(&mut row).collect();
        let (mut by_directions, mut by_cells) = (Vec::new(), Vec::new());
        for _ in 0..100 {
            let mut at = [random.random_range(0..6_i64), random.random_range(58..70)];
            let (mut directions, mut path) =
                (String::new(), vec![json!({"row": at[0], "col": at[1]})]);
            for _ in 0..random.random_range(0..6) {
                let digit = *[1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 8, 8, 9]
                    .choose(&mut random)
                    .unwrap();
                let next = [at[0] + 1 - (digit - 1) / 3, at[1] + (digit - 1) % 3 - 1];
                if (0..6).contains(&next[0]) && (0..70).contains(&next[1]) {
                    at = next;
                    directions += &digit.to_string();
                    path.push(json!({"row": at[0], "col": at[1]}));
                }
            }
            by_directions.push(json!({"start": path[0], "directions": directions}));
            by_cells.push(json!({"path": path}));
        }
        let [one, other] = [by_directions, by_cells].map(|routes| {
            server
                .post(
                    "/maze/paths/check",
                    json!({"grid": grid, "moves": moves, "routes": routes}),
                )
                .ok()
        });
        assert_eq!(one, other, "{moves}");
        open_routes += one["results"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|result| result["open"] == true)
            .count();
    }
    assert!((500..1800).contains(&open_routes), "{open_routes}");
}

#[test]
fn directions_that_cannot_be_followed_are_refused_by_their_field() {
    let server = Server::start(&[]);
    let link = |from| json!([{"from": from, "to": cell(0, 0)}]);
    let start = cell(0, 0);
    for (route, field, cause) in [
        (
            json!({"start": start, "directions": "6é"}),
            "directions",
            "at index 1",
        ),
        (
            json!({"start": start, "directions": "60"}),
            "directions",
            "from 1 to 9",
        ),
        (
            json!({"start": start, "directions": "666"}),
            "directions",
            "leaves the grid",
        ),
        (
            json!({"start": start, "directions": "8"}),
            "directions",
            "leaves the grid",
        ),
        (
            json!({"start": start, "directions": "L"}),
            "links_taken",
            "one for each",
        ),
        (
            json!({"start": start, "directions": "6", "links_taken": link(cell(0, 1))}),
            "links_taken",
            "one for each",
        ),
        (
            json!({"start": start, "directions": "L", "links_taken": link(cell(0, 1))}),
            "links_taken",
            "its link is from",
        ),
        (
            json!({"start": cell(1, 0), "directions": ""}),
            "start",
            "outside the grid",
        ),
        (
            json!({"directions": "6"}),
            "path",
            "`start` and `directions`",
        ),
        (
            json!({"path": [start], "directions": "6"}),
            "path",
            "`path` alone",
        ),
    ] {
        let answer = server.post(
            "/maze/paths/check",
            json!({"grid": ["..."], "routes": [route]}),
        );
        assert_eq!(
            answer.problem(422, "invalid_request", cause).json["field"],
            format!("routes[0].{field}")
        );
    }
}

#[test]
fn each_source_of_a_table_and_each_checked_route_may_leave_its_own_wall() {
    let server = Server::start(&[]);
    let map_id = server.store_map(json!({"grid": ["....."]}));
    for mut body in [json!({"grid": ["....."]}), json!({"map_id": map_id})] {
        body["edits"] = json!([wall(0, 0), wall(0, 2)]);
        let mut table = body.clone();
        table["sources"] = json!([cell(0, 0), cell(0, 2), cell(0, 3)]);
        table["targets"] = json!([cell(0, 1), cell(0, 4)]);
        let costs = json!([[1, null], [1, 2], [null, 1]]);
        server
            .post("/maze/table?leave_start=true", table)
            .has(json!({"costs": costs}));

        body["routes"] =
            json!([{"start": cell(0, 2), "directions": "66"}, {"path": [cell(0, 0), cell(0, 4)]}]);
        let results = json!([{"open": true, "cost": 2}, {"open": false, "blocked_at": cell(0, 2)}]);
        server
            .post("/maze/paths/check?leave_start=true", body)
            .has(json!({"results": results}));
    }
}

/// The array's header and its items.
fn array(server: &Server, path: &str, body: &Value) -> (String, Vec<f32>) {
    let response = server
        .request(Method::POST, path)
        .json(body)
        .send()
        .unwrap();
    assert_eq!(
        response.headers()["content-type"],
        "application/octet-stream"
    );
    let file = response.bytes().unwrap();
    let items = file[128..]
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes);
    (
        String::from_utf8_lossy(&file[10..128]).into(),
        items.collect(),
    )
}

#[test]
fn an_array_has_every_cost_of_a_field_or_a_table_and_nothing_else() {
    const NONE: f32 = f32::INFINITY;
    let server = Server::start(&[]);
    let field = json!({"grid": ["S#.", "..."], "max_cost": 2});
    let (header, costs) = array(&server, "/maze/distances?format=npy", &field);
    assert!(header.contains("'shape': (2, 3)"), "{header}");
    assert_eq!(costs, [0.0, NONE, NONE, 1.0, 2.0, NONE]);

    let table = json!({"grid": [".#.", "..."], "sources": [cell(0, 0)], "targets": [cell(0, 2), cell(0, 1)]});
    let (header, costs) = array(&server, "/maze/table?format=npy", &table);
    assert!(header.contains("'shape': (1, 2)"), "{header}");
    assert_eq!(costs, [4.0, NONE]);

    server
        .post("/maze/distances?format=npy&include=flow", field.clone())
        .problem(422, "invalid_request", "`include`");
    server
        .post("/maze/distances?format=npy&echo=true", field.clone())
        .problem(422, "invalid_request", "`echo`");
    server
        .post("/maze/table?format=npy&nearest=1", table.clone())
        .problem(422, "invalid_request", "`nearest`");
    server
        .post("/maze/path?format=npy", field)
        .problem(422, "invalid_request", "npy");
    let wants_a_drawing = server
        .request(Method::POST, "/maze/table")
        .header("accept", "image/svg+xml");
    send(wants_a_drawing.json(&table)).has(json!({"costs": [[4, null]]}));
}
