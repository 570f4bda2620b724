//! Random clean grids, damaged as editors and spreadsheets do.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::advice::with_choice;
use crate::client::Server;
use crate::grid_inputs::without_notes;

struct Clean {
    route: &'static str,
    cells: Vec<Vec<char>>,
}

/// Each of its rows and outer columns has a wall, since nothing can tell a lost blank one.
fn clean_grid(random: &mut Random) -> Clean {
    let (route, floor, wall, things) = *[
        ("/maze/path", '.', 'W', "SE"),
        ("/maze/path", '0', '1', "SE"),
        ("/maze/path", ' ', '#', "SE"),
        ("/roguelike/check?require=connected", '.', '#', "@$>g"),
        ("/roguelike/check?require=connected", ' ', '#', "@$>g"),
    ]
    .choose(random)
    .unwrap();
    let (rows, cols) = (random.random_range(4..9), random.random_range(5..9));
    let is_walled = random.random_bool(0.5);
    let mut cells = vec![vec![floor; cols]; rows];
    for (row, cells) in cells.iter_mut().enumerate() {
        for (col, cell) in cells.iter_mut().enumerate() {
            let is_edge = [0, rows - 1].contains(&row) || [0, cols - 1].contains(&col);
            if is_walled && is_edge || random.random_bool(0.3) {
                *cell = wall;
            }
        }
        cells[if row == 1 { cols - 1 } else { 0 }] = wall;
    }
    (cells[0][1], cells[2][1]) = (wall, floor);
    for (index, thing) in things.chars().enumerate() {
        cells[1 + index % 2][2 + index / 2] = thing;
    }
    Clean { route, cells }
}

/// A text, and the causes that a refusal of it may truly name.
struct Damaged {
    text: String,
    causes: Vec<&'static str>,
}

fn damage(clean: &Clean, random: &mut Random) -> Damaged {
    let mut causes = Vec::new();
    let mark = *["", "", "", ",", ";", "\t", " "].choose(random).unwrap();
    let join = |cells: &[char]| Vec::from_iter(cells.iter().map(char::to_string)).join(mark);
    let mut lines: Vec<String> = clean.cells.iter().map(|row| join(row)).collect();

    if random.random_bool(0.1) {
        lines = lines.iter().map(|line| line.to_lowercase()).collect();
        causes.push("unknown_symbol");
    }
    match random.random_range(0..4) {
        0 if mark.is_empty() => lines
            .iter_mut()
            .for_each(|line| line.truncate(line.trim_end().len())),
        1 => lines[random.random_range(0..clean.cells.len())].push(' '),
        _ => {}
    }
    let cols = clean.cells[0].len();
    let label = match random.random_range(0..8) {
        0 => Some("The first level".to_owned()),
        1 => Some("Crypthollow"[..cols].to_owned()),
        2 => Some(format!("{} {cols}", lines.len())),
        3 => Some(join(&Vec::from_iter(('0'..='9').take(cols)))),
        4 => Some(join(&Vec::from_iter(('A'..='Z').take(cols)))),
        _ => None,
    };
    if let Some(label) = label {
        lines.insert(0, label);
        causes.push("title");
    }
    let indent = *["", "", "", "  ", "\t"].choose(random).unwrap();
    if mark != "\t" {
        lines.iter_mut().for_each(|line| line.insert_str(0, indent));
    }
    if random.random_bool(0.1) {
        lines = [&["```".to_owned()], &lines[..], &["```".to_owned()]].concat();
    }
    if clean.cells.concat().contains(&' ') {
        causes.push(if mark == " " {
            "separator"
        } else {
            "blank_margin"
        });
    }
    let line_end = *["\n", "\n", "\r\n", "\r", "\r\r\n", "\n\n"]
        .choose(random)
        .unwrap();
    Damaged {
        text: lines.join(line_end) + line_end,
        causes,
    }
}

/// Whether the request, with some of the choices that its refusals offer, gets the clean answer.
fn advice_leads_to(
    clean: &Value,
    server: &Server,
    route: &str,
    request: &Value,
    depth: usize,
) -> bool {
    let answer = server.post(route, request.clone());
    if answer.status == 200 {
        return without_notes(answer) == *clean;
    }
    let mut choices = answer.json["settled_by"].as_array().into_iter().flatten();
    depth > 0
        && choices.any(|choice| {
            advice_leads_to(
                clean,
                server,
                route,
                &with_choice(request, choice),
                depth - 1,
            )
        })
}

#[test]
fn a_damaged_grid_gets_the_clean_answer_or_a_true_refusal_whose_advice_gives_it() {
    let server = Server::start(&[]);
    let mut refusals = 0;
    for seed in 0..3000 {
        let mut random = Random::seed_from_u64(seed);
        let clean = clean_grid(&mut random);
        let exact = json!({"grid": clean.cells});
        let expected = without_notes(server.post(clean.route, exact));
        let Damaged { text, causes } = damage(&clean, &mut random);

        let answer = server.post_raw(clean.route, text.clone());
        if answer.status == 200 {
            assert_eq!(without_notes(answer), expected, "seed {seed}: {text:?}");
            continue;
        }
        refusals += 1;
        let cause = answer.json["cause"].as_str().unwrap();
        assert!(
            causes.contains(&cause),
            "seed {seed}: {text:?}: {}",
            answer.text
        );
        // No option reads joined cells that have no wall around them, so the advice is to use commas.
        let is_joined = causes.contains(&"separator");
        let is_settled = is_joined
            || advice_leads_to(&expected, &server, clean.route, &json!({"grid": text}), 3);
        assert!(is_settled, "seed {seed}: {text:?}: {}", answer.text);
    }
    assert!((100..750).contains(&refusals), "{refusals}");
}
