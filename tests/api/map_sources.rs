//! `include=source`: a copy that is made from it is the same map.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell, wall};
use crate::maps::swamp;
use crate::named_races::random_change;
use crate::random_maze::Case;

pub fn source_of(server: &Server, id: &str) -> Value {
    server.get(&format!("/maze/maps/{id}?include=source")).ok()["source"].take()
}

/// What a map says when a request gives nothing but its id, and from one cell.
pub fn responses_of(server: &Server, id: &str) -> [Value; 2] {
    [
        ("/maze/path", json!({"map_id": id})),
        (
            "/maze/distances",
            json!({"map_id": id, "sources": [cell(0, 0)]}),
        ),
    ]
    .map(|(path, body)| {
        let answer = server.post(path, body);
        let Value::Object(mut fields) = answer.json else {
            panic!("{}", answer.text);
        };
        fields.retain(|name, _| answer.status == 200 && name != "version" || name == "cause");
        fields.into()
    })
}

#[track_caller]
fn assert_copies(server: &Server, id: &str) {
    let source = source_of(server, id);
    let copy = server.store_map(source.clone());
    assert_eq!(source_of(server, &copy), source);
    assert_eq!(
        responses_of(server, &copy),
        responses_of(server, id),
        "{source:.900}"
    );
}

#[test]
fn a_copy_answers_as_its_original_does() {
    let server = Server::start(&[]);
    for seed in 0..150 {
        let mut case = Case::sent(Random::seed_from_u64(seed));
        let name = format!("world-{seed}");
        let mut map = case.fields.take();
        map["moves"] = json!(case.naive.moves);
        if case.random.random_bool(0.7) {
            let [start, goal] = [case.place(), case.place()].map(|(row, col)| cell(row, col));
            map["markers"] = json!({"start": start, "goals": [goal]});
        }
        server.put_map(&name, map).version();
        for _ in 0..3 {
            assert_copies(&server, &name);
            server.patch_map(&name, random_change(&mut case)).ok();
        }
    }
}

#[test]
fn a_copy_keeps_any_markers_and_any_number_of_costs() {
    let server = Server::start(&[]);
    let table = |side: usize| {
        let row = |row| {
            (0..side)
                .map(|col| ((row * side + col) % 10_500) as f64 / 4.0)
                .collect::<Vec<_>>()
        };
        json!({"grid": (0..side).map(row).collect::<Vec<_>>(), "numbers": "costs", "markers": {"start": cell(1, 1)}})
    };
    for map in [
        json!({"grid": ["SS.", "..E"]}),
        json!({"grid": ["S.*", "*.."], "legend": {"goal": "*"}}),
        json!({"grid": "...", "legend": {"goal": "*", "start": "+"}}),
        json!({"grid": "S.E", "edits": [wall(0, 0), {"row": 0, "col": 2, "tile": "floor", "cost": 2}]}),
        json!({"grid": "S.."}),
        json!({"grid": ["#"]}),
        json!({"grid": [[2, 3, 4, 5], [1, 1, 1, 1], [1, 0, 1, 1]], "numbers": "costs"}),
        table(7),
        table(99),
        table(110),
    ] {
        assert_copies(&server, &server.store_map(map));
    }
}

#[test]
fn a_sources_grid_alone_is_the_same_walls_or_is_refused() {
    let server = Server::start(&[]);
    let id = server.store_map(json!({"grid": ["S#.", "..E"], "moves": "king"}));
    let source = json!({"grid": ["S#.", "..E"], "moves": "king", "links": []});
    assert_eq!(source_of(&server, &id), source);
    server
        .post("/maze/path", json!({"map_id": id}))
        .has(json!({"steps": 2}));

    let source = source_of(&server, &server.store_map(swamp(3)));
    server
        .post("/maze/maps", json!({"grid": source["grid"]}))
        .problem(422, "invalid_grid", "'a'");
}

#[test]
fn a_window_is_a_part_that_put_refuses() {
    let server = Server::start(&[]);
    let mut map = swamp(1100);
    map["edits"] = json!([wall(1099, 1098)]);
    let id = server.store_map(map);
    let read = |query| server.get(&format!("/maze/maps/{id}?{query}"));
    assert_eq!(
        source_of(&server, &id)["grid"].as_array().unwrap().len(),
        1100
    );
    let part = read("include=source&window=1098,1098,2,2").ok()["source"].take();
    assert_eq!(part["grid"], json!(["aa", "#a"]));
    server
        .put_map("part", part)
        .problem(422, "invalid_request", "only a part");
    for (query, cause) in [
        ("include=source&window=1099,0,2,2", "outside"),
        ("include=source&window=0,0,2", "row,col,rows,cols"),
        ("window=0,0,2,2", "include=source"),
        ("include=cells", "include=source"),
    ] {
        read(query).problem(422, "invalid_request", cause);
    }
}
