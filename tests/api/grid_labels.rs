//! Titles, sizes, rulers and row labels: dropped with a note, or skipped on request.

use serde_json::json;

use crate::client::Server;
use crate::grid_inputs::{DUNGEON, MAZE, joined, without_notes};

const HEIGHTS: [&str; 3] = ["74829", "59173", "86352"];
const WORLDS: [(&str, [&str; 3]); 3] = [
    ("/maze/path", MAZE),
    ("/roguelike/gold?explain=true&path_format=cells", DUNGEON),
    ("/maze/climb", HEIGHTS),
];
const SEPARATORS: [&str; 5] = ["", ",", ";", "\t", " "];

/// The rows under a ruler, with `labels` before them.
fn with_ruler(rows: &[&str], names: &str, labels: &str, separator: &str) -> Vec<String> {
    let gap = if separator.is_empty() { " " } else { separator };
    let corner = if gap == " " { "  " } else { gap };
    let mut lines = vec![format!("{corner}{}", joined(&[names], separator)[0])];
    for (label, row) in labels.chars().zip(joined(rows, separator)) {
        lines.push(format!("{label}{gap}{row}"));
    }
    lines
}

#[test]
fn a_labelled_grid_gives_the_clean_answer_with_a_note() {
    let server = Server::start(&[]);
    for (route, rows) in WORLDS {
        let clean = without_notes(server.post_raw(route, rows.join("\n")));
        for separator in SEPARATORS {
            let plain = joined(&rows, separator);
            let under = |top: &str, lines: &[String]| [&[top.to_owned()], lines].concat();
            let ruled = with_ruler(&rows, "12345", "abc", separator);
            for lines in [
                under("The first level", &plain),
                under("Level 1", &under("", &plain)),
                under("3 5", &plain),
                under("5x3", &plain),
                under("Caves, part 2", &under("3,5", &plain)),
                with_ruler(&rows, "01234", "012", separator),
                with_ruler(&rows, "ABCDE", "123", separator),
                under("Cave map", &ruled),
                ruled,
            ] {
                for body in [
                    lines.join("\n"),
                    lines.join("\r\n"),
                    json!(lines).to_string(),
                ] {
                    let answer = server.post_raw(route, body.clone());
                    assert_eq!(answer.status, 200, "{body:?}: {}", answer.text);
                    assert!(answer.note_codes().contains(&"labels"), "{body:?}");
                    assert_eq!(without_notes(answer), clean, "{body:?}");
                }
            }
        }
    }
}

#[test]
fn headers_are_dropped_as_tools_write_them() {
    let server = Server::start(&[]);
    for text in [
        "col1,col2,col3\n50,7,9\n4,30,8",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",50,7,9\n\"2\",4,30,8",
        "    0   1  2\n0  50   7  9\n1   4  30  8",
        "Heights,,\n,,\n50,7,9\n4,30,8",
        "north;middle;south\n50;7;9\n4;30;8",
    ] {
        let answer = server
            .post_raw("/maze/climb", text)
            .has(json!({"rows": 2, "cols": 3, "cost": 46}));
        assert_eq!(answer.note_codes()[0], "labels", "{text:?}");
    }
    let wide = "   012345678901\n 0 @..........$\n 1 ############";
    server
        .post_raw("/roguelike/gold", wide)
        .has(json!({"gold": 1, "cols": 12}));
    let blank_floor = "  0 1 2 3 4\n0 # # # # #\n1 # S   E #\n2 # # # # #";
    server
        .post_raw("/maze/path", blank_floor)
        .has(json!({"steps": 2, "cols": 5}));
}

#[test]
fn a_damaged_first_row_is_no_label_and_errors_count_in_the_grid_as_read() {
    let server = Server::start(&[]);
    for (route, text, row, col) in [
        ("/maze/path", "TRUE,FALS,TRUE\nTRUE,TRUE,TRUE", 0, Some(1)),
        (
            "/maze/path",
            "TRUE,TRUE\nFALSE,TRUE,TRUE\nFALSE,TRUE,TRUE",
            0,
            None,
        ),
        ("/maze/path", "4 4\n...\n...\n...", 0, Some(0)),
        ("/maze/path", "0123\n...\n...", 0, None),
        ("/maze/climb", "12,NaN,14\n1,2,3", 0, Some(1)),
        ("/maze/climb", "row,0,1\n0,5,5\n1,5,5", 0, Some(0)),
        ("/roguelike/gold", "ggg$.\n@.....\n......", 0, None),
        (
            "/roguelike/gold?skip_rows=0",
            "abcd\n@...\n..?.",
            2,
            Some(2),
        ),
        ("/maze/path", "A title\n...\n.?.", 1, Some(1)),
        ("/maze/path", ",0,1,2\n0,.,.,.\n1,.,no,.", 1, Some(1)),
        ("/maze/path", ",,,\n,.,.,.\n,.,no,.", 1, Some(1)),
        (
            "/maze/path?skip_rows=1&skip_cols=2",
            "?\n??..\n??.?",
            1,
            Some(1),
        ),
        ("/maze/path?skip_rows=0", "Title\n...\n...", 0, None),
    ] {
        let problem = server
            .post_raw(route, text)
            .problem(422, "invalid_grid", "");
        assert_eq!(
            (&problem.json["row"], &problem.json["col"]),
            (&json!(row), &json!(col)),
            "{text:?}"
        );
    }
}

#[test]
fn rows_and_columns_are_skipped_in_every_shape() {
    let server = Server::start(&[]);
    for grid in [
        json!("????\n?.W.\n?..."),
        json!(["????", "?.W.", "?..."]),
        json!("name,x,y,z\nfirst,.,W,.\nsecond,.,.,."),
        json!("anything\nr1 . W .\nr2 . . ."),
        json!([["name", "x", "y", "z"], ["first", 0, 1, 0], [null, 0, 0, 0]]),
        json!([9, 9, 9, 9, 9, 0, 1, 0, 9, 0, 0, 0]),
    ] {
        let body = json!({"grid": grid, "cols": 4, "skip_rows": 1, "skip_cols": 1});
        server
            .post("/maze/path?goal=0,2", body)
            .has(json!({"steps": 4, "rows": 2, "cols": 3}));
    }
    server
        .post_raw("/maze/path?skip_rows=5", "..\n..")
        .problem(422, "invalid_grid", "skip_rows");
    let moving_ai = "type octile\nheight 1\nwidth 1\nmap\n.";
    server
        .post_raw("/maze/path?skip_cols=0", moving_ai)
        .problem(422, "invalid_request", "Moving AI");
}

#[test]
fn a_label_that_is_also_valid_cells_is_refused_until_a_skip_settles_it() {
    let server = Server::start(&[]);
    for (route, grid, legend, is_ambiguous) in [
        ("/maze/climb", "1,2,3\n7,7,7", json!(null), true),
        ("/maze/climb", "0 9\n1 9\n2 9", json!(null), true),
        ("/maze/climb", "3,2\n7,7\n7,7\n7,7", json!(null), true),
        ("/maze/climb", "123\n777", json!(null), false),
        ("/maze/climb", "1,2\n7,7\n7,7", json!(null), false),
        ("/roguelike/check", "Cave\n####\n@..$", json!(null), true),
        ("/roguelike/gold", "Cave\n####\n@..$", json!(null), false),
        (
            "/roguelike/check",
            "The cave\n########\n@  $   #",
            json!(null),
            true,
        ),
        ("/roguelike/gold", "abc.\n####\n@..$", json!(null), false),
        (
            "/maze/path",
            "0,1,2\n5,7,5",
            json!({"wall": [7], "other": "floor"}),
            true,
        ),
    ] {
        let mut body = json!({"grid": grid, "legend": legend});
        let answer = server.post(route, body.clone());
        assert_eq!(
            answer.status,
            if is_ambiguous { 422 } else { 200 },
            "{grid:?}"
        );
        (body["skip_rows"], body["skip_cols"]) = (json!(0), json!(0));
        server
            .post(route, body)
            .has(json!({"rows": grid.lines().count()}));
    }
}

#[test]
fn a_row_of_the_legends_own_letters_is_no_title() {
    let legend = json!({"rogue": "P", "floor": "_", "gold": "G", "wall": "X"});
    Server::start(&[])
        .post(
            "/roguelike/gold",
            json!({"grid": "PXG\nX_X", "legend": legend}),
        )
        .has(json!({"rows": 2, "gold": 1}));
}
