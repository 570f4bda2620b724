//! The puzzles that the first endpoints come from: every valid input gets the reference answer.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::json;

use crate::client::{Answer, Server};
use crate::naive::{NaiveMaze, Place};

type Cells = Vec<Vec<char>>;

/// Mostly tiny or sparse, since those have blank margins, and rows that look like labels.
fn random_dungeon(random: &mut Random) -> Cells {
    let floor = *[' ', ' ', '.'].choose(random).unwrap();
    let longest_side = *[3, 5, 12].choose(random).unwrap();
    let [rows, cols] = [(); 2].map(|()| random.random_range(1..=longest_side));
    let things = ["$", "$#", "$##g", "$#abcABC*&", "dxyDXY", "$orcEWS"];
    let things: Vec<char> = things.choose(random).unwrap().chars().collect();
    let density = *[0.05, 0.2, 0.5, 0.9].choose(random).unwrap();
    let col_step = *[1, 1, 2].choose(random).unwrap();
    let mut cells = vec![vec![floor; cols]; rows];
    for cell in cells
        .iter_mut()
        .flat_map(|row| row.iter_mut().step_by(col_step))
    {
        if random.random_bool(density) {
            *cell = *things.choose(random).unwrap();
        }
    }
    cells[random.random_range(0..rows)][random.random_range(0..cols)] = '@';
    cells
}

/// A search by the puzzle's own words: no monster may see the rogue on two turns in a row.
fn reference_gold(cells: &Cells) -> usize {
    let places: Vec<Place> = (0..cells.len())
        .flat_map(|row| (0..cells[0].len()).map(move |col| (row, col)))
        .collect();
    let symbol = |(row, col): Place| cells[row][col];
    let is_monster = |place| !" .@$#".contains(symbol(place));
    let touch = |a: Place, b: Place| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1;
    let is_legal = |from: Place, to: Place| {
        let wakes = |&other: &Place| is_monster(other) && touch(other, from) && touch(other, to);
        touch(from, to) && symbol(to) != '#' && !places.iter().any(wakes)
    };
    let mut reached = places.clone();
    reached.retain(|&place| symbol(place) == '@');
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        for &to in &places {
            if is_legal(from, to) && !reached.contains(&to) {
                reached.push(to);
            }
        }
        next += 1;
    }
    reached.retain(|&place| symbol(place) == '$');
    reached.len()
}

fn lines_of(cells: &Cells) -> Vec<String> {
    cells.iter().map(String::from_iter).collect()
}

/// As a string, a list and a matrix.
fn post_as_json(server: &Server, path: &str, cells: &Cells) -> [Answer; 4] {
    let lines = lines_of(cells);
    [
        json!(lines.join("\n")),
        json!(lines.join("\r\n") + "\r\n"),
        json!(lines),
        json!(cells),
    ]
    .map(|grid| server.post(path, json!({"grid": grid})))
}

#[test]
fn every_valid_dungeon_gets_its_gold_in_every_shape() {
    let server = Server::start(&[]);
    let mut titles = 0;
    for seed in 0..1500 {
        let cells = random_dungeon(&mut Random::seed_from_u64(seed));
        let text = lines_of(&cells).join("\n") + "\n";
        let mut bare = server.post_raw("/roguelike/gold", text.clone());
        if bare.json["cause"] == "title" {
            let is_prose = |&char: &char| char.is_alphabetic() || char == ' ';
            assert!(cells[0].iter().all(is_prose), "{text:?}");
            bare = server.post_raw("/roguelike/gold?skip_rows=0", text.clone());
            titles += 1;
        }
        let expected = json!([reference_gold(&cells), cells.len(), cells[0].len()]);
        for answer in post_as_json(&server, "/roguelike/gold", &cells)
            .into_iter()
            .chain([bare])
        {
            let found = json!(["gold", "rows", "cols"].map(|field| &answer.json[field]));
            assert_eq!(found, expected, "{text:?}: {}", answer.text);
        }
    }
    assert!((1..150).contains(&titles), "{titles}");
}

#[test]
fn every_valid_kata_maze_gets_its_answer_in_every_shape() {
    let server = Server::start(&[]);
    for seed in 0..500 {
        let mut random = Random::seed_from_u64(seed);
        let side = random.random_range(1..9);
        let walls = *[0.1, 0.3, 0.9].choose(&mut random).unwrap();
        let mut cells = vec![vec!['.'; side]; side];
        for cell in cells.iter_mut().flatten() {
            *cell = if random.random_bool(walls) { 'W' } else { '.' };
        }
        (cells[0][0], cells[side - 1][side - 1]) = ('.', '.');
        let cost = |&symbol: &char| (symbol == '.').then_some(1.0);
        let maze = NaiveMaze {
            costs: Vec::from_iter(cells.iter().map(|row| row.iter().map(cost).collect())),
            moves: "cardinal",
            links: Vec::new(),
        };
        let reachable = maze
            .search(&[(0, 0)], false)
            .contains_key(&(side - 1, side - 1));
        let bare = server.post_raw("/maze/reachable", lines_of(&cells).join("\n"));
        for answer in post_as_json(&server, "/maze/reachable", &cells)
            .into_iter()
            .chain([bare])
        {
            answer.has(json!({"reachable": reachable, "rows": side, "notes": []}));
        }
    }
}

#[test]
fn only_a_closed_wall_makes_blanks_layout() {
    let server = Server::start(&[]);
    for (grid, gold, cols) in [
        ("  ####\n  #@$#\n  ####", 1, 4),
        ("  ####\n  #@$ \n  ####", 1, 6),
        ("# # # # #\n# @ # $ #\n# # # # #", 0, 5),
        ("# # # # #\n# @ # $ #\n# #   # #", 1, 9),
        ("RIFF.@$.WEBP", 1, 12),
        ("dx  @\ndy  $", 1, 5),
    ] {
        server
            .post("/roguelike/gold", json!({"grid": grid}))
            .has(json!({"gold": gold, "cols": cols}));
    }
}

#[test]
fn mazes_and_level_checks_still_refuse_a_blank_margin() {
    let server = Server::start(&[]);
    for (path, grid) in [
        ("/roguelike/check", "@  \n $ \n   "),
        ("/maze/reachable", "S  \n E \n   "),
    ] {
        server
            .post(path, json!({"grid": grid}))
            .refused("blank_margin");
    }
}
