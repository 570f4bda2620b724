//! Checking levels, over HTTP and from the command line.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Server, cell};
use crate::grid_inputs::joined;
use crate::process::{WAYFARE, clean_command};

const BROKEN: [&str; 5] = [
    "#########",
    "#@.$.g$##",
    "#########",
    "#$#>#####",
    "#########",
];
const GOOD: &str = "#####\n#@$>#\n#####\n";

#[test]
fn a_broken_level_gets_its_problems_and_a_repair_that_works() {
    let server = Server::start(&[]);
    let answer = server.post("/roguelike/check", json!({"grid": BROKEN, "repair": true, "walk": true})).has(json!({
        "ok": false,
        "gold": 1,
        "total_gold": 3,
        "exits": 1,
        "problems": [
            {"kind": "gold", "row": 1, "col": 6, "cause": "blocked_by_monster"},
            {"kind": "gold", "row": 3, "col": 1, "cause": "behind_walls"},
            {"kind": "exit", "row": 3, "col": 3, "cause": "behind_walls"},
        ],
        "cut_off": [{"row": 3, "col": 1, "cells": 1}, {"row": 3, "col": 3, "cells": 1}],
        "walk": {"steps": 2, "optimal": true, "path": [cell(1, 1), cell(1, 2), cell(1, 3)]},
        "repair": [{"action": "remove_monster", "row": 1, "col": 5}, {"action": "dig", "row": 2, "col": 2}],
    }));
    let mut mended: Vec<Vec<char>> = BROKEN.iter().map(|row| row.chars().collect()).collect();
    for edit in answer.json["repair"].as_array().unwrap() {
        let (row, col) = crate::naive::place_of(edit);
        mended[row][col] = '.';
    }
    server
        .post("/roguelike/check", json!({"grid": mended, "repair": true}))
        .has(json!({"ok": true, "problems": [], "repair": [], "walk": null}));

    let drawing = server.post("/roguelike/check?format=svg&repair=true", json!(BROKEN));
    roxmltree::Document::parse(&drawing.text).unwrap();
    assert!(drawing.text.contains("3 problems, mended by 2 edits"));
}

#[test]
fn exits_are_floor_and_a_legend_may_name_more() {
    let server = Server::start(&[]);
    server
        .post("/roguelike/gold", json!(["@>$"]))
        .has(json!({"gold": 1, "exits": null}));
    let own = server.post(
        "/roguelike/check",
        json!({"grid": ["@%"], "legend": {"exit": "%"}}),
    );
    own.has(json!({"ok": true, "exits": 1, "notes": []}));
    let turned_off =
        json!({"grid": ["@#>"], "legend": {"rogue": "@", "wall": "#", "other": "floor"}});
    let answer = server
        .post("/roguelike/check", turned_off)
        .has(json!({"exits": 0}));
    assert_eq!(answer.note_codes(), ["assumed_symbols"]);
}

#[test]
fn a_level_with_too_little_to_check_says_so() {
    let server = Server::start(&[]);
    for (grid, legend, notes) in [
        (
            "#@#E#",
            json!({}),
            &["assumed_symbols", "nothing_to_check"][..],
        ),
        ("@$.E", json!({}), &["assumed_symbols"]),
        ("@$.E", json!({"monster": "E"}), &[]),
        ("@>.E", json!({}), &[]),
        ("@$", json!({"exit": "%"}), &["assumed_symbols"]),
        ("@..", json!({}), &["nothing_to_check"]),
    ] {
        let body = json!({"grid": grid, "legend": legend});
        assert_eq!(
            server.post("/roguelike/check", body.clone()).note_codes(),
            notes,
            "{grid}"
        );
        server
            .post("/roguelike/gold", body)
            .has(json!({"notes": []}));
    }
    let answer = server.post("/roguelike/check", json!({"grid": "@.xC"}));
    assert!(answer.text.contains("monsters: 'C', 'x'.") && answer.text.contains("`legend`"));
}

#[test]
fn required_rules_are_listed_in_order_when_they_are_unmet() {
    let server = Server::start(&[]);
    let check = |query: &str, grid: &str| {
        server.post(&format!("/roguelike/check?{query}"), json!({"grid": grid}))
    };
    check("require=connected,gold,exit&repair=true", "@#.").has(json!({
        "ok": false,
        "unmet": ["exit", "gold", "connected"],
        "repair": [{"action": "dig", "row": 0, "col": 1}],
    }));
    check("require=all_exits", ">@#>").has(json!({
        "unmet": ["all_exits"],
        "problems": [{"kind": "exit", "row": 0, "col": 3, "cause": "behind_walls"}],
    }));
    check("require=exit", ">@#>").has(json!({"ok": true, "unmet": []}));
    check("", ">@#>").has(json!({"ok": true, "unmet": null}));
    check("require=exit,door", "@").problem(422, "invalid_request", "`all_exits`");
    server
        .post(
            "/roguelike/check?require=gold,exit",
            json!({"grid": "@$", "require": ["exit", "gold"]}),
        )
        .has(json!({"unmet": ["exit"]}));
    assert!(
        check("require=exit&format=svg", "@$")
            .text
            .contains("exit unmet")
    );
}

#[test]
fn both_routes_take_cardinal_moves() {
    let server = Server::start(&[]);
    for route in ["/roguelike/gold", "/roguelike/check"] {
        let with = |moves| server.post(route, json!({"grid": ["@#", "#$"], "moves": moves}));
        with("king").has(json!({"gold": 1}));
        with("cardinal").has(json!({"gold": 0}));
        with("octile").problem(422, "invalid_request", "`king` or `cardinal`");
    }
}

#[test]
fn a_start_places_the_rogue() {
    let server = Server::start(&[]);
    for route in [
        "/roguelike/gold?path_format=cells",
        "/roguelike/check?walk=true",
    ] {
        let from =
            |grid: &str, col| server.post(route, json!({"grid": grid, "start": cell(0, col)}));
        from("@#.@$", 2).has(json!({"gold": 1, "notes": []}));
        from("$.$", 0).has(json!({"gold": 2}));
        for (col, cause) in [(1, "wall"), (2, "monster"), (3, "outside")] {
            from(".#g", col)
                .problem(422, "invalid_request", cause)
                .has(json!({"field": "start"}));
        }
    }
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

/// The exit code, and all that was printed.
fn check(folder: impl AsRef<Path>, arguments: &[&str]) -> (i32, String) {
    let output = clean_command(WAYFARE)
        .arg("check")
        .args(arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn lines_and_columns_count_in_the_file_itself() {
    let plain = BROKEN.join("\n");
    let labelled: Vec<_> = BROKEN
        .iter()
        .zip('a'..)
        .map(|(row, label)| format!("{label} {row}"))
        .collect();
    for text in [
        plain.clone(),
        format!("\r\n\r\nThe first cave\r\n\r\n{}\r\n", BROKEN.join("\r\n")),
        format!("\n    {}\n    ", BROKEN.join("\n    ")),
        format!("\t{}", BROKEN.join("\r\t")),
        format!("Höhle zwei\n  123456789\n{}", labelled.join("\n")),
        format!(",,\n,{}", joined(&BROKEN, ", ").join("\n,")),
        joined(&BROKEN, "\t").join("\n"),
        format!("  {}", joined(&BROKEN, "   ").join("\n  ")),
        format!(" {}", joined(&BROKEN, " ").join("\n ").replace('.', " ")),
        format!("{:#}", json!({"grid": BROKEN})),
    ] {
        let utf16: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            text.as_bytes(),
            format!("\u{feff}{text}").as_bytes(),
            &utf16,
        ] {
            let (code, output) = check(
                folder_of(&[("level.txt", bytes)]),
                &["level.txt", "--repair"],
            );
            let lines: Vec<String> = text
                .replace("\r\n", "\n")
                .split(['\r', '\n'])
                .map(str::to_owned)
                .collect();
            let pointed_at = |finding: &str| {
                let mut numbers = finding
                    .split(':')
                    .skip(1)
                    .map(|number| number.parse::<usize>().unwrap() - 1);
                lines[numbers.next().unwrap()]
                    .chars()
                    .nth(numbers.next().unwrap())
                    .unwrap()
            };
            let findings = output
                .lines()
                .filter(|line| line.starts_with("level.txt") && !line.contains("note:"));
            assert_eq!(
                (code, findings.map(pointed_at).collect::<String>()),
                (1, "$$>g#".to_owned()),
                "{text:?}\n{output}"
            );
        }
    }
}

#[test]
fn a_folder_is_a_gate_and_an_unreadable_file_stops_nothing() {
    let broken = BROKEN.join("\n");
    let folder = folder_of(&[
        ("levels/a/good.txt", GOOD.as_bytes()),
        ("levels/a/good.map", GOOD.as_bytes()),
        ("levels/a/.hidden", b"?"),
        ("levels/a/.git/config", b"?"),
        ("levels/b.png", b"\x89PNG"),
        ("levels/c.txt", broken.as_bytes()),
        ("empty/.keep", b""),
    ]);
    assert_eq!(
        check(&folder, &["levels/a"]),
        (0, "2 passed, 0 failed, 0 could not be read\n".to_owned())
    );
    assert_eq!(check(&folder, &["levels/a", "levels/c.txt"]).0, 1);
    for unusable in [
        &["empty"][..],
        &["missing"],
        &["levels/a", "--legend", "{oops"],
    ] {
        assert_eq!(check(&folder, unusable).0, 2, "{unusable:?}");
    }
    // The second run must not take the first one's drawings for levels.
    for _ in 0..2 {
        let (code, output) = check(&folder, &["levels", "--svg", "levels/drawn"]);
        assert_eq!(code, 2);
        assert!(
            output.starts_with("levels/b.png: error: This is an image"),
            "{output}"
        );
        assert!(
            output.ends_with("2 passed, 1 failed, 1 could not be read\n"),
            "{output}"
        );
    }
    for drawing in ["a/good.svg", "a/good.2.svg", "c.svg"] {
        assert!(
            folder.path().join("levels/drawn").join(drawing).is_file(),
            "{drawing}"
        );
    }
}

#[test]
fn the_commands_json_is_the_routes_answer() {
    let level = BROKEN.join("\n").replace('>', "%");
    let folder = folder_of(&[("a.txt", level.as_bytes()), ("b.txt", b"..\n..")]);
    let (code, output) = check(
        &folder,
        &[
            "a.txt",
            "b.txt",
            "--json",
            "--repair",
            "--legend",
            r#"{"exit": "%"}"#,
        ],
    );
    let answers: Value = serde_json::from_str(&output).unwrap();

    let request = json!({"grid": level, "repair": true, "legend": {"exit": "%"}});
    let mut expected = Server::start(&[]).post("/roguelike/check", request).ok();
    expected["file"] = json!("a.txt");
    assert_eq!(
        (code, &answers[0], &answers[1]["file"]),
        (2, &expected, &json!("b.txt"))
    );
    assert!(answers[1]["error"].as_str().unwrap().contains("no rogue"));
}
