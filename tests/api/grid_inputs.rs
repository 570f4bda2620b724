//! Grids as people really have them.

use serde_json::{Value, json};

use crate::client::{Answer, Server, gzip};

pub const MAZE: [&str; 3] = [".W...", ".W.W.", "...W."];
pub const DUNGEON: [&str; 3] = ["@.#.$", ".$.g.", "#...$"];

#[test]
fn a_numpy_array_is_read_unless_its_shape_does_not_fit_its_bytes_or_the_limit() {
    let server = Server::start(&[]);
    let file = |shape: &str, data: &[u8]| {
        let header = format!("{{'descr': '>u2', 'fortran_order': True, 'shape': ({shape}), }}\n");
        [
            b"\x93NUMPY\x01\0",
            &[header.len() as u8, 0][..],
            header.as_bytes(),
            data,
        ]
        .concat()
    };
    let whole = file("2, 2", &[0, 1, 0, 0, 1, 0, 0, 3]);
    let route = |body: Vec<u8>| server.post_as_form("/maze/path?numbers=costs", body);
    route(whole.clone()).has(json!({"cost": 259}));
    for length in 6..whole.len() {
        route(whole[..length].to_vec()).refused("foreign_file");
    }
    for shape in ["900000, 900000", "4000000000000, 4000000000000"] {
        route(file(shape, &[])).problem(422, "limit_exceeded", "limit");
    }
}

#[test]
fn every_user_input_and_misread_case_gets_its_answer() {
    let server = Server::start(&[]);
    let files = [
        include_str!("cases/user-inputs.json"),
        include_str!("cases/misreads.json"),
        include_str!("cases/misreads-2.json"),
    ];
    let cases = files
        .map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap())
        .concat();
    assert_eq!(cases.len(), 26 + 37 + 23);
    for case in cases {
        let body = case["body"]
            .as_str()
            .map_or(case["body"].to_string(), str::to_owned);
        let answer = server.post_raw(case["route"].as_str().unwrap(), body);
        let answer = answer.has(case["expect"].clone());
        if let Some(code) = case["note"].as_str() {
            assert!(
                answer.note_codes().contains(&code),
                "{case}: {}",
                answer.text
            );
        }
        if let Some(word) = case["says"].as_str() {
            assert!(
                answer.json["detail"].as_str().unwrap().contains(word),
                "{case}"
            );
        }
    }
}

pub fn joined(rows: &[&str], separator: &str) -> Vec<String> {
    rows.iter()
        .map(|row| {
            row.chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(separator)
        })
        .collect()
}

/// The grid as bare text, separated text and JSON, each as its lines.
fn spellings(rows: &[&str]) -> Vec<Vec<String>> {
    let mut spellings: Vec<_> = ["", ",", ";", "\t", " ", ", "]
        .map(|separator| joined(rows, separator))
        .into();
    spellings.push(
        joined(rows, "\",\"")
            .iter()
            .map(|row| format!("\"{row}\""))
            .collect(),
    );
    let matrix: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let documents = [
        json!({"grid": rows}),
        json!({"grid": rows.join("\r\n")}),
        json!({"grid": joined(rows, ",")}),
        json!({"cols": 5.0, "grid": matrix.concat(), "legend": null}),
        json!(matrix),
        json!(rows),
    ];
    spellings.extend(
        documents.map(|document| format!("{document:#}").lines().map(str::to_owned).collect()),
    );
    spellings
}

fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [
        text.into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

pub fn without_notes(answer: Answer) -> Value {
    let mut json = answer.ok();
    json["notes"].take();
    json
}

#[test]
fn a_grid_saved_any_way_gives_the_clean_answer() {
    let server = Server::start(&[]);
    for (route, rows) in [
        ("/maze/path", MAZE),
        ("/roguelike/gold?explain=true&path_format=cells", DUNGEON),
    ] {
        let clean = without_notes(server.post_raw(route, rows.join("\n")));
        for lines in spellings(&rows) {
            for (margin, line_end) in [
                ("", "\n"),
                ("", "\r\n"),
                ("\r\r", "\r"),
                ("\n \n", " \n"),
                ("\n  ", "\n  "),
            ] {
                let text = format!("{margin}{}{margin}", lines.join(line_end));
                for bytes in encodings(&text) {
                    assert_eq!(
                        without_notes(server.post_gzip(route, gzip(&bytes))),
                        clean,
                        "{text:?}"
                    );
                    assert_eq!(
                        without_notes(server.post_raw(route, bytes)),
                        clean,
                        "{text:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_rule_an_empty_line_or_a_footer_is_refused_by_its_row() {
    let server = Server::start(&[]);
    for (route, rows) in [("/maze/path", MAZE), ("/roguelike/gold", DUNGEON)] {
        for separator in ["", ",", ";", "\t", " "] {
            let spreadsheet_blank = separator.trim_matches(' ').repeat(4);
            for (row, extra) in [
                (1, "-------"),
                (2, ""),
                (2, &spreadsheet_blank),
                (3, "by me, 2018"),
            ] {
                let mut lines = joined(&rows, separator);
                lines.insert(row, extra.to_owned());
                server
                    .post_raw(route, lines.join("\n"))
                    .problem(422, "invalid_grid", "title")
                    .has(json!({"row": row}));
            }
        }
    }
}

#[test]
fn legends_add_override_and_replace() {
    let server = Server::start(&[]);
    let maze = |grid: Value, legend: Value| {
        server.post("/maze/reachable", json!({"grid": grid, "legend": legend}))
    };
    maze(json!([[true, "1", 1]]), json!({"floor": "1"})).has(json!({"reachable": true}));
    maze(
        json!([[-1, 4_294_967_296u64, -1]]),
        json!({"wall": [4_294_967_296u64], "floor": [-1]}),
    )
    .has(json!({"reason": "no_route"}));
    maze(json!("🌱,🌲,🌱"), json!({"floor": "🌱", "wall": ["🌲"]}))
        .has(json!({"reason": "no_route", "cols": 3}));
    maze(json!(".,.\n.,."), json!({"wall": ","})).has(json!({"reason": "no_route", "cols": 3}));
    maze(json!("_?._"), json!({"floor": "_", "other": "wall"})).has(json!({"reason": "no_route"}));
    maze(json!(".W."), json!({"other": "floor"})).has(json!({"reachable": true}));
    maze(json!("."), json!({"floor": [1], "wall": [true]})).problem(
        422,
        "invalid_request",
        "two roles",
    );
    maze(json!("."), json!({"wall": [4_294_967_297u64]})).problem(
        422,
        "invalid_request",
        "4294967296",
    );
    maze(json!("."), json!({"gold": "$"})).problem(
        422,
        "invalid_request",
        "`floor`, `wall`, `start`, `goal`",
    );

    let legend = json!({"rogue": [2], "gold": [30], "monster": [40], "other": "floor"});
    let tiles = json!({"grid": [[2, 30, 7, 7, 40, 30]], "legend": legend});
    server
        .post("/roguelike/gold", tiles)
        .has(json!({"gold": 1, "total_gold": 2}));
}

#[test]
fn a_moving_ai_header_changes_the_symbols_and_the_moves() {
    let server = Server::start(&[]);
    let map = "type octile\nheight 2\nwidth 3\nmap\nS.T\n.G.\n";
    server
        .post_raw("/maze/path", map)
        .has(json!({"steps": 2, "rows": 2, "notes": []}));
    server
        .post(
            "/maze/path",
            json!({"grid": map.lines().collect::<Vec<_>>(), "moves": "cardinal"}),
        )
        .has(json!({"steps": 3}));
}

#[test]
fn options_may_be_in_the_query_the_body_or_both_alike() {
    let server = Server::start(&[]);
    server
        .post_raw(
            "/maze/path?cols=2.0&start=1,0&allow_partial=True",
            "[0,1,0,0]",
        )
        .has(json!({"steps": 1}));
    server
        .post(
            "/maze/path?moves=king",
            json!({"grid": ".W\nW.", "moves": "king"}),
        )
        .has(json!({"steps": 1}));
    server
        .post(
            "/maze/path",
            json!({"grid": "S.E", "start": {"row": 0.0, "col": 1.0}, "goal": null}),
        )
        .has(json!({"steps": 1}));
    let clash = server.post(
        "/maze/path?goal=0,0",
        json!({"grid": "..", "goal": {"row": 0, "col": 1}}),
    );
    clash
        .problem(422, "invalid_request", "differs")
        .has(json!({"field": "goal"}));
}
