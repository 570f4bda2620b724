//! The choices that a refusal offers.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell};

/// The request with a choice added. Values that only the user knows are made up.
pub fn with_choice(request: &Value, choice: &Value) -> Value {
    let mut request = request.clone();
    for (field, value) in choice.as_object().unwrap() {
        let Some(legend) = value.as_object() else {
            request[field] = match value {
                Value::Null if field != "cols" => cell(0, 0),
                _ => value.clone(),
            };
            continue;
        };
        for (role, symbols) in legend {
            let lists = [&request[field][role], symbols]
                .map(|list| list.as_array().cloned().unwrap_or_default());
            request[field][role] = json!(lists.concat());
        }
    }
    request
}

/// A grid with several faults at once: odd symbols, header lines, labels, margins and short rows.
fn troubled_request(random: &mut Random) -> (&'static str, Value) {
    let (path, symbols) = *[
        ("/maze/path", "..#SE"),
        ("/maze/path", "  #SE"),
        ("/maze/path", "...#Xx0 1SE"),
        ("/maze/path", "..++|-%S"),
        ("/maze/path", "00112789"),
        ("/maze/path?numbers=costs", "112230"),
        ("/maze/climb", "0123456"),
        ("/roguelike/gold", "....  ##@$gE+"),
        ("/roguelike/check", "      ###@$>gE"),
        ("/roguelike/check", "......###@$gE%~"),
    ]
    .choose(random)
    .unwrap();
    let symbols: Vec<String> = symbols.chars().map(String::from).collect();
    let cols = random.random_range(2..6);
    let mut rows: Vec<Vec<&str>> = Vec::new();
    let has_labels = random.random_bool(0.1);
    for _ in 0..random.random_range(2..5) {
        let length = cols - usize::from(random.random_bool(0.05));
        let mut row = Vec::from_iter(has_labels.then_some("row"));
        row.extend((0..length).map(|_| symbols.choose(random).unwrap().as_str()));
        rows.push(row);
    }
    let headers = [
        "4 2 9",
        "wall.png-1",
        "The crypt",
        "--",
        "7",
        "a,b,c",
        "v1.2",
    ];
    for _ in 0..*[0, 0, 1, 2, 3, 4].choose(random).unwrap() {
        rows.insert(0, vec![headers.choose(random).unwrap()]);
    }
    let mark = *["", "", "", ",", " ", "\t"].choose(random).unwrap();
    let lines: Vec<String> = rows.iter().map(|row| row.join(mark)).collect();
    let mut request = match random.random_range(0..6) {
        0 => json!({"grid": lines}),
        1 => json!({"grid": rows}),
        _ => json!({"grid": lines.join("\n")}),
    };
    if !path.contains("climb") && !path.contains("costs") {
        let legends = [
            json!({"floor": [" ", "."], "other": "wall"}),
            json!({"wall": ["#"], "other": "floor"}),
            json!({"floor": ["1", "G"]}),
            json!({"floor": [" "]}),
        ];
        request["legend"] = json!(legends.get(random.random_range(0..10)));
    }
    (path, request)
}

#[test]
fn no_choice_leads_back_to_its_cause_and_first_choices_never_meet_a_cause_twice() {
    let server = Server::start(&[]);
    let (mut followed, mut read) = (0, 0);
    for seed in 0..2000 {
        let (path, mut request) = troubled_request(&mut Random::seed_from_u64(seed));
        let mut causes = Vec::new();
        loop {
            let answer = server.post(path, request.clone());
            let cause = &answer.json["cause"];
            assert!(!causes.contains(cause), "{path} {request}: {causes:?}");
            read += usize::from(answer.status == 200 && !causes.is_empty());
            let mut choices = answer.json["settled_by"]
                .as_array()
                .cloned()
                .unwrap_or_default();
            // No test can know a marker or a row's length.
            choices.retain(|choice| {
                let mut named = choice["legend"].as_object().into_iter().flatten();
                choice.get("cols") != Some(&Value::Null) && named.all(|(_, list)| list.is_array())
            });
            for choice in &choices {
                let next = server.post(path, with_choice(&request, choice));
                assert_ne!(next.json["cause"], *cause, "{path} {request} {choice}");
            }
            let Some(first) = choices.first() else { break };
            request = with_choice(&request, first);
            causes.push(cause.clone());
            followed += 1;
        }
    }
    assert!(followed > 1500 && read > 500, "{followed} {read}");
}

#[test]
fn the_first_choice_is_the_likeliest_and_settles_every_fault_of_its_kind() {
    let server = Server::start(&[]);
    let other = |role| json!({"floor": ". ", "other": role});
    for (path, request, first) in [
        (
            "/maze/path",
            json!({"grid": "4 2 9\nwall.png-1\n--\nS..#\n#..E"}),
            json!({"skip_rows": 3}),
        ),
        (
            "/maze/climb",
            json!({"grid": "3\n4\n5 2 3 4\n5 6 7 8"}),
            json!({"skip_rows": 2}),
        ),
        (
            "/roguelike/check",
            json!({"grid": "The crypt\nby nobody\n#########\n#@     $#\n#########"}),
            json!({"skip_rows": 2}),
        ),
        (
            "/maze/path",
            json!({"grid": "tiles.png\n--\n7 7 7\n. . .", "legend": other("wall")}),
            json!({"skip_rows": 2}),
        ),
        (
            "/maze/path",
            json!({"grid": ["v1:2", "7 7 7", ". . ."], "legend": other("wall")}),
            json!({"skip_rows": 1}),
        ),
        (
            "/maze/path",
            json!({"grid": "7 7 7\n. . .\n--", "legend": other("wall")}),
            json!({"skip_rows": 0}),
        ),
        (
            "/maze/path",
            json!([["name", "x", "y"], ["first", 0, 1], ["second", 0, 0]]),
            json!({"skip_rows": 1, "skip_cols": 1}),
        ),
        (
            "/maze/path",
            json!(["X#x", "S.E"]),
            json!({"legend": {"wall": ["X", "x"]}}),
        ),
        (
            "/maze/path",
            json!(["+|+", "+-+", "+++"]),
            json!({"legend": {"floor": ["+"], "wall": ["|", "-"]}}),
        ),
        (
            "/maze/path",
            json!(["S.F"]),
            json!({"legend": {"goal": ["F"]}}),
        ),
        (
            "/maze/path",
            json!([[14, 230], [77, 3]]),
            json!({"numbers": "costs"}),
        ),
        (
            "/maze/path",
            json!({"grid": [[1, 0]], "legend": {"floor": [1]}}),
            json!({"legend": {"wall": ["0"]}}),
        ),
        (
            "/maze/path",
            json!({"grid": "S.E", "legend": {"other": "floor"}}),
            json!({"legend": {"start": ["S"], "goal": ["E"]}}),
        ),
        (
            "/maze/path",
            json!(["#.", ".#"]),
            json!({"start": null, "goal": null}),
        ),
        (
            "/roguelike/gold",
            json!({"grid": "@.$g", "legend": {"other": "floor"}}),
            json!({"legend": {"rogue": ["@"], "gold": ["$"], "monster": ["g"]}}),
        ),
    ] {
        let answer = server.post(path, request.clone());
        assert_eq!(
            answer.json["settled_by"][0], first,
            "{request}: {}",
            answer.text
        );
    }
}

#[test]
fn words_and_objects_are_no_cells_and_get_no_choice() {
    let server = Server::start(&[]);
    for grid in [
        json!("wall floor\nfloor wall"),
        json!("\"rock\";\"open\"\n\"open\";\"open\"\n\"open\";\"goal\""),
        json!(["rock,open", "open,goal"]),
        json!([["rock", "open"], ["open", "goal"]]),
        json!([["rock", "open"]]),
        json!([{"x": 1}, {"x": 2}]),
    ] {
        for path in ["/maze/path", "/roguelike/gold", "/maze/climb"] {
            server
                .post(path, json!({"grid": grid}))
                .refused("not_a_cell")
                .has(json!({"row": 0, "col": 0, "settled_by": null}));
        }
    }
}

#[test]
fn a_grid_under_another_name_is_told_to_be_renamed() {
    let server = Server::start(&[]);
    for (body, field, advice) in [
        (
            json!({"a_name": "cave", "map": "@.\n.$"}),
            "map",
            "rename it to `grid`",
        ),
        (
            json!({"data": [0, 1, 0, 0], "cols": 2}),
            "data",
            "rename it to `grid`",
        ),
        (
            json!({"floor": ["@."], "walls": [".#"]}),
            "floor",
            "expected one of",
        ),
    ] {
        server
            .post("/roguelike/gold", body)
            .problem(422, "invalid_request", advice)
            .has(json!({"field": field}));
    }
}
