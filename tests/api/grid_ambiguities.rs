//! Symbols and ends that are ambiguous, and those that are not.

use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::grid_inputs::{joined, without_notes};

/// The same cells as lines, as CSV, as a list of rows and as a matrix.
fn shapes(rows: &[&str]) -> [Value; 4] {
    let matrix: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    [
        json!(rows.join("\n")),
        json!(joined(rows, ",").join("\n")),
        json!(rows),
        json!(matrix),
    ]
}

#[test]
fn an_ambiguity_is_refused_in_every_shape_and_a_legend_settles_it() {
    let server = Server::start(&[]);
    for (route, rows, ambiguous, settled, cause, named) in [
        (
            "/maze/path",
            [".X.", ".#."],
            json!(null),
            json!({"wall": "X"}),
            "doubtful_symbol",
            "'X'",
        ),
        (
            "/maze/path",
            [".0.", ".#."],
            json!(null),
            json!({"wall": "0"}),
            "doubtful_symbol",
            "'0'",
        ),
        (
            "/roguelike/gold",
            ["@ .", ".#$"],
            json!(null),
            json!({"floor": " "}),
            "doubtful_symbol",
            "space",
        ),
        (
            "/maze/path",
            [".S.", ".#."],
            json!({"wall": "#", "other": "floor"}),
            json!({"wall": "#", "floor": "S", "other": "floor"}),
            "ends",
            "'S'",
        ),
        (
            "/maze/path",
            ["S.F", ".#."],
            json!({"floor": "F"}),
            json!({"goal": "F"}),
            "ends",
            "legend.goal",
        ),
        (
            "/maze/path",
            ["#A.", ".B#"],
            json!({"floor": "AB"}),
            json!({"start": "A", "goal": "B"}),
            "ends",
            "walls",
        ),
    ] {
        for grid in shapes(&rows) {
            let answer = server
                .post(route, json!({"grid": grid, "legend": ambiguous}))
                .refused(cause);
            assert!(answer.text.contains(named), "{}", answer.text);
            let answer = server.post(route, json!({"grid": grid, "legend": settled}));
            assert!(
                answer.note_codes().iter().all(|&code| code == "separator"),
                "{}",
                answer.text
            );
        }
    }
}

#[test]
fn ordinary_grids_earn_no_note() {
    let server = Server::start(&[]);
    for (route, body) in [
        ("/maze/path", json!({"grid": [".W#", "..."]})),
        ("/maze/path", json!({"grid": ["█████", "█S E█", "█████"]})),
        (
            "/maze/path",
            json!({"grid": ["A.", ".B"], "legend": {"start": "A", "goal": "B"}}),
        ),
        (
            "/maze/path",
            json!({"grid": ["#.", ".E"], "start": cell(0, 1)}),
        ),
        (
            "/maze/path",
            json!({"grid": [[4, 17], [5, 6]], "legend": {"wall": [17], "other": "floor"}}),
        ),
        (
            "/maze/path",
            json!({"grid": "type octile\nheight 2\nwidth 3\nmap\n.T@\nGS."}),
        ),
        (
            "/maze/climb",
            json!({"grid": [[0, 1, 2], [1, 5, 5], [2, 5, 5]]}),
        ),
        ("/maze/climb", json!({"grid": [3, 4], "cols": 1})),
    ] {
        server.post(route, body).has(json!({"notes": []}));
    }
}

#[test]
fn cells_joined_by_spaces_give_the_clean_answer() {
    let server = Server::start(&[]);
    for (route, rows) in [
        ("/maze/path", ["#####", "#S# #", "#   E", "#   #", "#####"]),
        ("/maze/path", ["█████", "█S█E█", "█ █  ", "█   █", "█████"]),
        (
            "/roguelike/gold?explain=true",
            ["#####", "#@#$#", "# ###", "# $ #", "#####"],
        ),
    ] {
        let clean = without_notes(server.post_raw(route, rows.join("\n")));
        let lines = joined(&rows, " ");
        let stripped: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        let stripped = json!({"grid": stripped.join("\n"), "cols": 5});
        for body in [
            lines.join("\n"),
            lines.join(" \r\n"),
            stripped.to_string(),
            format!("\n   {}\n   ", lines.join("\n   ")),
            json!(lines).to_string(),
        ] {
            let answer = server.post_raw(route, body.clone());
            assert_eq!(answer.note_codes()[0], "separator");
            assert_eq!(without_notes(answer), clean, "{body:?}");
        }
    }
    let pillars = json!({"grid": "# # #\n#   #\n# # #", "legend": {"floor": " "}});
    server
        .post("/maze/reachable?start=1,1", pillars)
        .has(json!({"cols": 5}));
}

#[test]
fn a_tile_keeps_its_role_under_every_flip() {
    let server = Server::start(&[]);
    for flips in 1..16_u32 {
        let unsigned = flips << 28 | 17;
        for tile in [i64::from(unsigned), unsigned.cast_signed().into()] {
            for grid in [json!([[0, tile, 0]]), json!(format!("0,{tile},0"))] {
                let legend = json!({"wall": [17], "other": "floor"});
                let answer =
                    server.post("/maze/reachable", json!({"grid": grid, "legend": legend}));
                assert_eq!(answer.note_codes().last(), Some(&"flipped_tiles"));
                answer.has(json!({"reachable": false}));
            }
        }
    }
}

#[test]
fn selectors_and_quotes_do_not_make_cells() {
    let server = Server::start(&[]);
    let wall = "⬛\u{fe0f}";
    for (grid, named) in [
        (json!([format!(".{wall}.")]), json!("⬛")),
        (json!([[".", wall, "."]]), json!([wall])),
        (json!(format!(".,{wall},.")), json!(wall)),
        (json!(".,\",\",."), json!(",")),
        (json!(".,\",.\n\",\",."), json!("\"")),
        (json!("\".\"; \";\" ;\".\""), json!(";")),
    ] {
        let body = json!({"grid": grid, "legend": {"wall": named}});
        server
            .post("/maze/reachable", body)
            .has(json!({"cols": 3, "reason": "no_route"}));
    }
}

#[test]
fn an_echo_shows_each_cell_and_the_ends_that_were_used() {
    let server = Server::start(&[]);
    let maze = server
        .post_raw("/maze/path?echo=true&goal=0,1&cols=3", "S #\n#")
        .ok();
    let symbols = json!([
        {"symbol": " ", "role": "floor", "cost": 1},
        {"symbol": "#", "role": "wall"},
        {"symbol": "S", "role": "start", "cost": 1},
    ]);
    let cells = json!([["S", " ", "#"], ["#", " ", " "]]);
    assert_eq!(
        maze["read_as"],
        json!({"cells": cells, "symbols": symbols, "start": cell(0, 0), "goal": cell(0, 1)})
    );

    let heights = server
        .post("/maze/climb", json!({"grid": [[true, -20]], "echo": true}))
        .ok();
    assert_eq!(
        heights["read_as"],
        json!({"cells": [["1", "-20"]], "start": cell(0, 0), "goal": cell(0, 1)})
    );
    let dungeon = server.post_raw("/roguelike/gold?echo=true", "$@\n..").ok();
    assert_eq!(dungeon["read_as"]["start"], cell(0, 1));
    server
        .post_raw("/maze/path", "..")
        .has(json!({"read_as": null}));

    server
        .post_raw("/maze/path?echo=true&format=svg", "..")
        .problem(422, "invalid_request", "drawing");
    let million = (".".repeat(1000) + "\n").repeat(1000);
    server
        .post_raw("/maze/path?echo=true", million.clone())
        .problem(422, "limit_exceeded", "1000000");
    server
        .post_raw("/maze/reachable?echo=true", million.repeat(2))
        .problem(422, "limit_exceeded", "`echo`");
}

#[test]
fn the_manuals_examples_are_read_as_it_says() {
    let server = Server::start(&[]);
    let manual = include_str!("../../docs/grids.md");
    let tables = manual.split("file          read as    notes\n\n").skip(1);
    let examples: Vec<_> = tables
        .flat_map(|table| table.split("```").next().unwrap().split("\n\n"))
        .collect();
    assert_eq!(examples.len(), 6);
    for example in examples {
        let column = |from: usize, width: usize| -> Vec<String> {
            let cut = |line: &str| line.chars().skip(from).take(width).collect::<String>();
            let texts = example
                .lines()
                .map(|line| cut(line).trim_end().replace('·', " "));
            texts.filter(|text| !text.is_empty()).collect()
        };
        let route = match example {
            _ if example.contains('@') => "/roguelike/gold?echo=true",
            _ if example.contains('5') => "/maze/climb?echo=true",
            _ => "/maze/reachable?echo=true",
        };
        let answer = server.post_raw(route, column(0, 14).join("\n"));
        let cells: Vec<Vec<char>> = column(14, 11)
            .iter()
            .map(|row| row.chars().collect())
            .collect();
        assert_eq!(answer.json["read_as"]["cells"], json!(cells), "{example}");
        assert_eq!(
            answer.note_codes().join(", "),
            column(25, 99)[0],
            "{example}"
        );
    }
}

#[test]
fn numbers_that_legend_costs_leaves_out_are_refused() {
    let server = Server::start(&[]);
    let priced = json!([{"symbols": "5", "cost": 5}]);
    for (grid, legend, says) in [
        ("51\n55", json!({"costs": priced}), "'1'"),
        ("50\n55", json!({"costs": priced}), "'0'"),
        ("5,,5\n5,5,5", json!({"costs": priced}), "empty cell"),
        ("50\n55", json!({"costs": priced, "other": "wall"}), "'0'"),
    ] {
        let answer = server
            .post("/maze/path", json!({"grid": grid, "legend": legend}))
            .refused("doubtful_symbol");
        assert!(
            answer.text.contains(says) && answer.text.contains("`numbers`"),
            "{}",
            answer.text
        );
    }
    for (grid, legend) in [
        ("51\n55", json!({"costs": priced, "wall": [1]})),
        ("~1\n~~", json!({"costs": [{"symbols": "~", "cost": 5}]})),
    ] {
        server
            .post("/maze/path", json!({"grid": grid, "legend": legend}))
            .has(json!({"notes": []}));
    }
}

#[test]
fn a_top_row_of_letters_is_no_title() {
    let server = Server::start(&[]);
    for (grid, col) in [
        ("Sabc\n.##.\n...E", 1),
        ("hbcd\n.##.\n..d.", 0),
        ("hggg\n.##.\n....", 0),
    ] {
        server
            .post_raw("/maze/path", grid)
            .problem(422, "invalid_grid", "Unknown symbol")
            .has(json!({"row": 0, "col": col}));
    }
    for grid in [
        "Cave\nS##.\n...E",
        "Shhh!\n.##.\n....",
        "S ggg\n.##..\n.....",
    ] {
        assert_eq!(
            server.post_raw("/maze/path", grid).note_codes(),
            ["labels"],
            "{grid}"
        );
    }
}

#[test]
fn a_mark_that_some_row_lacks_is_no_separator() {
    let server = Server::start(&[]);
    for mark in [',', ';'] {
        let level = "#####\n#@,,#\n#..$#\n#####".replace(',', &mark.to_string());
        server
            .post_raw("/roguelike/gold", level.clone())
            .problem(422, "invalid_grid", "Unknown symbol")
            .has(json!({"row": 1, "col": 2}));
        let legend = json!({"wall": "#", "rogue": "@", "gold": "$", "other": "floor"});
        server
            .post("/roguelike/gold", json!({"grid": level, "legend": legend}))
            .has(json!({"cols": 5, "gold": 1}));
    }
    let titled = json!({"grid": "Level\n0,1,0\n0,0,0", "legend": {"wall": [1], "other": "floor"}});
    server
        .post("/maze/path", titled)
        .has(json!({"rows": 2, "cols": 3}));
}

#[test]
fn numbers_from_a_european_spreadsheet_are_refused() {
    let server = Server::start(&[]);
    for route in ["/maze/climb", "/maze/path?numbers=costs"] {
        for (grid, row, col) in [
            ("21,5;23,0\n22,0;25,0", 0, 0),
            ("21\t23\n22\t25,5", 1, 1),
            ("4 1,5\n2,5 3", 0, 1),
        ] {
            server
                .post_raw(route, grid)
                .problem(422, "invalid_grid", "decimal comma")
                .has(json!({"row": row, "col": col}));
        }
        for (grid, is_ambiguous) in [
            ("7.000;2\n3;4", true),
            ("7.000;2.0\n3;4", false),
            ("7.000,2\n3,4", false),
        ] {
            let answer = server.post_raw(route, grid);
            assert_eq!(
                answer.json["cause"] == "number_format",
                is_ambiguous,
                "{grid}"
            );
        }
    }
}
