//! Mazes in which each number is its cell's cost.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::naive::{NaiveMaze, assert_close};

/// Digits, whole numbers, a few decimals or very many.
fn random_table(random: &mut Random) -> Vec<Vec<f64>> {
    let [rows, cols] = [(); 2].map(|()| *[1, 2, 7, 24].choose(random).unwrap());
    let kind = random.random_range(0..4);
    let mut number = || match kind {
        0 => f64::from(random.random_range(0..10)),
        1 => f64::from(random.random_range(-99..999)),
        2 => *[-1.0, 0.01, 0.25, 1.0, 2.0 / 3.0, 10_000.0]
            .choose(random)
            .unwrap(),
        _ if random.random_bool(0.1) => 0.0,
        _ => 10_f64.powf(random.random_range(-2.0..4.0)),
    };
    (0..rows)
        .map(|_| (0..cols).map(|_| number()).collect())
        .collect()
}

fn every_shape(table: &[Vec<f64>]) -> Vec<Value> {
    let lines = |mark: &str, spell: fn(&f64) -> String| -> Vec<String> {
        let line = |row: &Vec<f64>| row.iter().map(spell).collect::<Vec<_>>().join(mark);
        table.iter().map(line).collect()
    };
    let mut shapes = vec![
        json!(table),
        json!(table.concat()),
        json!(lines(" ", |number| format!("{number:.18e}")).join("\n")),
        json!(lines("", |number| format!("{number:>26}")).join("\n")),
        json!(lines(",", |number| format!("\"{number}\"")).join("\n")),
    ];
    for mark in [",", ", ", ";", "\t", " "] {
        shapes.push(json!(lines(mark, f64::to_string).join("\r\n")));
    }
    if table
        .concat()
        .iter()
        .all(|number| number.to_string().len() == 1)
    {
        shapes.push(json!(lines("", f64::to_string)));
    }
    shapes
}

#[test]
fn a_table_in_any_shape_costs_what_a_naive_search_finds() {
    let server = Server::start(&[]);
    for seed in 0..150 {
        let mut random = Random::seed_from_u64(seed);
        let table = random_table(&mut random);
        let (rows, cols) = (table.len(), table[0].len());
        let mut place = || (random.random_range(0..rows), random.random_range(0..cols));
        let (start, goal, edited) = (place(), place(), place());
        let cost_of = |&number: &f64| (number > 0.0).then_some(number);
        let mut naive = NaiveMaze {
            costs: table
                .iter()
                .map(|row| row.iter().map(cost_of).collect())
                .collect(),
            moves: ["cardinal", "octile", "king"][seed as usize % 3],
            links: Vec::new(),
        };
        naive.costs[edited.0][edited.1] = Some(0.123);
        let expected = naive.search(&[start], false).get(&goal).copied();

        let sent = every_shape(&table).into_iter();
        let mut bodies: Vec<_> = sent
            .map(|grid| json!({"grid": grid, "cols": cols, "numbers": "costs"}))
            .collect();
        bodies.push(json!({"map_id": server.store_map(bodies[0].clone())}));
        for mut body in bodies {
            body["start"] = cell(start.0, start.1);
            body["goal"] = cell(goal.0, goal.1);
            body["moves"] = json!(naive.moves);
            body["edits"] =
                json!([{"row": edited.0, "col": edited.1, "tile": "floor", "cost": 0.123}]);
            let answer = server.post("/maze/path", body.clone()).ok();
            assert_eq!(answer["reachable"], expected.is_some(), "{body}");
            assert_close(
                answer["cost"].as_f64().unwrap_or(0.0),
                expected.unwrap_or(0.0),
            );
        }
    }
}

#[test]
fn edits_may_add_any_number_of_costs_to_a_table() {
    let server = Server::start(&[]);
    let id = server.store_map(json!({"grid": ["2".repeat(401)], "numbers": "costs"}));
    let edit = |col| json!({"row": 0, "col": col, "tile": "floor", "cost": col});
    let edited = json!({"map_id": id, "edits": (1..=400).map(edit).collect::<Vec<_>>()});
    let plain_floor = json!({"map_id": id, "edits": [{"row": 0, "col": 9, "tile": "floor"}]});
    let stored_again = json!({"map_id": server.store_map(edited.clone())});
    for (body, cost) in [(edited, 80_200), (plain_floor, 799), (stored_again, 80_200)] {
        server.post("/maze/path", body).has(json!({"cost": cost}));
    }
}

#[test]
fn a_cell_that_is_no_cost_is_refused_with_the_remedy() {
    let server = Server::start(&[]);
    for (body, remedy) in [
        ("5;5\n5;NaN", "0 for a wall"),
        ("5,5\n5,null", "0 for a wall"),
        ("5,5,5\n5,,5", "0 for a wall"),
        ("[[5, 5], [5, null]]", "0 for a wall"),
        (r#"{"grid": [[5, 5], [5, NaN]]}"#, "0 for a wall"),
        (
            r#"{"moves": "cardinal", "cols": 2, "grid": [5,5,5,NaN]}"#,
            "0 for a wall",
        ),
        ("55\n5E", "markers"),
        ("5,5\n5,10001", "[10001] in `legend.wall`"),
        ("5,5\n5,0.001", "0.01 to 10000"),
    ] {
        server
            .post_raw("/maze/path?numbers=costs", body)
            .problem(422, "invalid_grid", remedy)
            .has(json!({"row": 1, "col": 1}));
    }
}

#[test]
fn infinity_is_a_wall() {
    let server = Server::start(&[]);
    for body in [
        "5,inf\n2,3",
        "5 -Inf\n2 3",
        "[[5, Infinity], [2, 3]]",
        r#"[[5, "Infinity"], [2, 3]]"#,
        r#"{"moves": "cardinal", "cols": 2, "grid": [5,-Infinity,2,3]}"#,
    ] {
        server
            .post_raw("/maze/distances?numbers=costs", body)
            .has(json!({"costs": [[0, null], [2, 5]]}));
    }
}

#[test]
fn a_tables_legend_names_only_numbers_as_floor_or_walls() {
    let server = Server::start(&[]);
    let with_legend = |legend| json!({"grid": "1,2.5,1\n1,99999,1\n1,255,1", "numbers": "costs", "legend": legend});
    server
        .post("/maze/path", with_legend(json!({"wall": [2.5, 99_999]})))
        .has(json!({"cost": 258}));
    for (legend, field) in [
        (json!({"start": [1]}), "legend.start"),
        (json!({"other": "wall"}), "legend.other"),
        (json!({"wall": [9, "#"]}), "legend.wall[1]"),
    ] {
        server
            .post("/maze/path", with_legend(legend))
            .problem(422, "invalid_request", "`numbers`")
            .has(json!({"field": field}));
    }
    let spelled = json!({"grid": [[1, 255, 1]], "numbers": "costs", "legend": {"wall": "255"}});
    server.post("/maze/path", spelled).refused("misnamed");

    let id = server.store_map(json!({"grid": ".."}));
    server
        .post("/maze/path", json!({"map_id": id, "numbers": "costs"}))
        .problem(422, "invalid_request", "not both");
}

#[test]
fn a_table_is_echoed_drawn_and_stripped_of_its_labels() {
    let server = Server::start(&[]);
    let from_pandas = ",0,1\n0,1.5,-1\n1,2.0,0.25\n";
    let answer = server.post_raw("/maze/path?numbers=costs&echo=true", from_pandas);
    assert_eq!(answer.note_codes(), ["labels", "separator"]);
    let read_as =
        json!({"cells": [["1.5", "-1"], ["2", "0.25"]], "start": cell(0, 0), "goal": cell(1, 1)});
    answer.has(json!({"cost": 2.25, "read_as": read_as}));

    let many: Vec<_> = (1..=400).collect();
    let drawing = server.post(
        "/maze/path?format=svg",
        json!({"grid": many, "cols": 20, "numbers": "costs"}),
    );
    assert!(drawing.text.contains(" to 400"), "{}", drawing.text);
    server
        .post_raw("/maze/path?numbers=costs", "0,1,2\n5,5,5")
        .refused("title");
}

#[test]
fn a_routes_cost_is_the_sum_of_the_costs_as_given() {
    let server = Server::start(&[]);
    for (cost, sum) in [(2.0 / 3.0, json!(2)), (0.1, json!(0.3))] {
        let body = json!({"grid": ["~~~~"], "legend": {"costs": [{"symbols": "~", "cost": cost}]}});
        server.post("/maze/path", body).has(json!({"cost": sum}));
    }
}

/// The manual gives these bounds. The cheap cost is one that rounds badly.
#[test]
fn costs_at_both_extremes_are_as_exact_as_the_manual_says() {
    let server = Server::start(&[]);
    for (side, cheap, bound) in [(2000, 0.010_000_004_9, 5e-7), (5000, 0.010_000_031, 3.2e-6)] {
        let road = json!({"row": 0, "col": 0, "cols": 1001, "tile": "floor", "cost": cheap});
        let legend = json!({"costs": [{"symbols": "~", "cost": 10_000}]});
        let world =
            json!({"grid": vec!["~".repeat(side); side], "legend": legend, "edits": [road]});
        let id = server.store_map(world);
        let exact = 1000.0 * cheap;
        let error = |cost: &Value| (cost.as_f64().unwrap() / exact - 1.0).abs();

        let route = server
            .post("/maze/path", json!({"map_id": id, "goal": cell(0, 1000)}))
            .ok();
        assert!(error(&route["cost"]) < 1e-15, "{}", route["cost"]);
        let field = server
            .post("/maze/distances", json!({"map_id": id, "max_cost": exact}))
            .ok();
        assert!(
            error(&field["costs"][0][1000]) <= bound,
            "{}",
            field["costs"][0][1000]
        );
    }
}

#[test]
fn a_field_from_walls_says_so_even_on_a_stored_map() {
    let server = Server::start(&[]);
    let id = server.store_map(json!({"grid": ".##"}));
    for (sources, notes) in [([1, 2], &["start_blocked"][..]), ([1, 0], &[])] {
        let sources = sources.map(|col| cell(0, col));
        let answer = server.post("/maze/distances", json!({"map_id": id, "sources": sources}));
        assert_eq!(answer.note_codes(), notes);
    }
}
