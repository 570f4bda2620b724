//! A repaired level goes back to its user in their own form, is read again, and passes.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::Server;
use crate::naive::place_of;

/// A few walled rooms among blanks. They may share walls, stand apart, or fill the grid.
fn random_level(floor: char, random: &mut Random) -> Vec<Vec<char>> {
    let (rows, cols) = (random.random_range(4..11), random.random_range(6..15));
    let mut cells = vec![vec![' '; cols]; rows];
    let mut inside = Vec::new();
    for _ in 0..random.random_range(1..5) {
        let (top, left) = (
            random.random_range(0..rows - 2),
            random.random_range(0..cols - 3),
        );
        let (bottom, right) = (
            random.random_range(top + 2..rows),
            random.random_range(left + 3..cols),
        );
        for (row, col) in (top..=bottom).flat_map(|row| (left..=right).map(move |col| (row, col))) {
            let is_border = [top, bottom].contains(&row) || [left, right].contains(&col);
            cells[row][col] = if is_border { '#' } else { floor };
            inside.retain(|&place| place != (row, col));
            inside.extend((!is_border).then_some((row, col)));
        }
    }
    for thing in "##gg$$>@".chars() {
        let &(row, col) = inside.choose(random).unwrap();
        cells[row][col] = thing;
    }
    cells
}

fn in_some_form(cells: &[Vec<char>], random: &mut Random) -> Value {
    let mark = *["", "", "", ",", "\t"].choose(random).unwrap();
    let is_stripped = random.random_bool(0.5);
    let line = |row: &Vec<char>| {
        let line = Vec::from_iter(row.iter().map(char::to_string)).join(mark);
        if is_stripped {
            line.trim_end().to_owned()
        } else {
            line
        }
    };
    let lines: Vec<String> = cells.iter().map(line).collect();
    match random.random_range(0..7) {
        0 => json!({"grid": cells}),
        1 => json!({"grid": cells.concat(), "cols": cells[0].len()}),
        2 | 3 => json!({"grid": lines}),
        4 => json!({"grid": format!("Level 1\r\n\r\n{}\r\n", lines.join("\r\n"))}),
        _ => json!({"grid": lines.join("\n")}),
    }
}

fn merged(request: &Value, more: &Value) -> Value {
    let mut request = request.clone();
    for (field, value) in more.as_object().into_iter().flatten() {
        request[field] = value.clone();
    }
    request
}

#[test]
fn every_repaired_level_is_read_and_passes_whatever_its_outline() {
    let server = Server::start(&[]);
    let (mut inner, mut outer) = (0, 0);
    for seed in 0..2500 {
        let mut random = Random::seed_from_u64(seed);
        let floor = *['.', ' '].choose(&mut random).unwrap();
        let mut request = in_some_form(&random_level(floor, &mut random), &mut random);
        request["moves"] = json!(["king", "cardinal"].choose(&mut random));
        request["require"] = json!(
            ["connected", "enclosed"]
                .sample(&mut random, seed as usize % 3)
                .collect::<Vec<_>>()
        );
        request["echo"] = json!(true);
        let first = server
            .post("/roguelike/check?repair=true", request.clone())
            .json;
        let Some(edits) = first["repair"].as_array().filter(|edits| !edits.is_empty()) else {
            continue;
        };

        let mut again = merged(&request, &first["read_with"]);
        again["grid"] = first["repaired"].clone();
        let second = server.post("/roguelike/check", again.clone());
        let context = format!("seed {seed}: {request} gave {again}: {}", second.text);
        assert_eq!(second.json["problems"], json!([]), "{context}");
        if first.get("read_with").is_some() {
            assert!(
                !second.json["unmet"].to_string().contains("connected"),
                "{context}"
            );
            outer += 1;
            continue;
        }
        let mut expected = first["read_as"]["cells"].clone();
        let found = &second.json["read_as"]["cells"];
        for (row, col) in edits.iter().map(place_of) {
            // A level that has no floor left gets either kind.
            assert!(
                [".", " "].contains(&found[row][col].as_str().unwrap()),
                "{context}"
            );
            expected[row][col] = found[row][col].clone();
        }
        assert_eq!(found, &expected, "{context}");
        let is_empty = second.json["unmet"] == json!(["gold_or_exit"]);
        assert!(second.json["ok"] == true || is_empty, "{context}");
        inner += 1;
    }
    assert!(inner > 400 && outer > 50, "{inner} {outer}");
}

#[test]
fn a_repair_changes_only_its_cells_and_spells_them_as_the_level_does() {
    let server = Server::start(&[]);
    let tiles = json!({"rogue": [2], "gold": [30], "wall": [1], "floor": [0, 17]});
    let emoji = json!({"floor": "⬜", "wall": "⬛"});
    for (request, repaired) in [
        (
            json!({"grid": "####\n#@.#####\n#..#.$>#\n########"}),
            json!("####\n#@.#####\n#....$>#\n########"),
        ),
        (
            json!({"grid": [[2, 17, 17, 0, 1, 30]], "legend": tiles}),
            json!([[2, 17, 17, 0, 17, 30]]),
        ),
        (
            json!({"grid": [2, 1, 30], "cols": 3, "legend": tiles}),
            json!([2, 0, 30]),
        ),
        (
            json!({"grid": [[2, false, true, 30]], "legend": tiles}),
            json!([[2, false, false, 30]]),
        ),
        (
            json!({"grid": "\"@\"; \".\"; \"#\"; \"$\"\r\n"}),
            json!("\"@\"; \".\"; \".\"; \"$\"\r\n"),
        ),
        (json!({"grid": "@,,#,$"}), json!("@,,,$")),
        (json!({"grid": "@#$###", "cols": 3}), json!("@.$###")),
        (
            json!({"grid": ["\"@.#$\",", "\"####\""]}),
            json!(["\"@..$\",", "\"####\""]),
        ),
        (
            json!({"grid": "  0123\na @.#$\nb ####"}),
            json!("  0123\na @..$\nb ####"),
        ),
        (
            json!({"grid": ["@⬜\u{fe0f}⬛\u{fe0f}$\n"], "legend": emoji}),
            json!(["@⬜\u{fe0f}⬜\u{fe0f}$\n"]),
        ),
        (
            json!({"grid": "# # # # # #\n# @   # $ #\n# # # # # #"}),
            json!("# # # # # #\n# @     $ #\n# # # # # #"),
        ),
        (json!({"grid": "@$"}), json!("@$")),
    ] {
        let answer = server.post("/roguelike/check?repair=true", request.clone());
        assert_eq!(
            answer.json["repaired"], repaired,
            "{request}: {}",
            answer.text
        );
    }
    server
        .post_raw("/roguelike/check?repair=true", "@.#$\r\n")
        .has(json!({"repaired": "@..$\r\n"}));
    server
        .post_raw("/roguelike/check", "@.#$\r\n")
        .has(json!({"repaired": null, "read_with": null}));
}

#[test]
fn a_repair_that_must_cross_the_outside_says_how_to_read_it() {
    let server = Server::start(&[]);
    let apart = ["####  ###", "#@.#  #$#", "####  ###"];
    server
        .post(
            "/roguelike/check?repair=true&moves=cardinal&require=enclosed",
            json!({"grid": apart, "legend": {"exit": "%"}}),
        )
        .has(json!({
            "repaired": ["####  ###", "#@.....$#", "####  ###"],
            "read_with": {"legend": {"exit": ["%"], "wall": [" "]}, "moves": "cardinal"},
        }));
    server
        .post("/roguelike/check?repair=true", json!({"grid": "@#$", "legend": {"rogue": "@", "gold": "$", "other": "wall"}}))
        .has(json!({"repaired": "@.$", "read_with": {"legend": {"rogue": ["@"], "gold": ["$"], "floor": ["."], "other": "wall"}}}));
}
