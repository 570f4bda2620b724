//! Random mazes with costs and edits, as the server takes them and as the naive search does.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::naive::{NaiveMaze, Place};

const COSTS: [f64; 9] = [0.01, 0.1, 0.5, 1.0, 1.3, 2.0, 8.0, 777.777_777_7, 10_000.0];

/// A random maze, and the fields that give it to the server.
pub struct Case {
    pub random: Random,
    pub naive: NaiveMaze,
    pub fields: Value,
}

impl Case {
    /// Each of costs, edits, being stored and edits before that is there about half the time.
    pub fn new(seed: u64, server: &Server) -> Self {
        let mut case = Self::sent(Random::seed_from_u64(seed));
        if case.random.random() {
            case.add_edits();
            case.fields = json!({"map_id": server.store_map(case.fields)});
        }
        case.add_edits();
        case.fields["moves"] = json!(case.naive.moves);
        case
    }

    pub fn sent(mut random: Random) -> Self {
        let rows = random.random_range(1..14);
        let cols = *[1, 5, 9, 13, 66].choose(&mut random).unwrap();
        let symbols = *[&b"..#"[..], b"....#", b"..ab#", b"abc", b".abc##"]
            .choose(&mut random)
            .unwrap();
        let prices = [(); 3].map(|()| *COSTS.choose(&mut random).unwrap());
        let mut line = || {
            (0..cols)
                .map(|_| char::from(*symbols.choose(&mut random).unwrap()))
                .collect()
        };
        let grid: Vec<Vec<char>> = (0..rows).map(|_| line()).collect();
        let cost_of = |&symbol: &char| match symbol {
            '#' => None,
            '.' => Some(1.0),
            _ => Some(prices[symbol as usize - 'a' as usize]),
        };
        let naive = NaiveMaze {
            costs: grid
                .iter()
                .map(|row| row.iter().map(cost_of).collect())
                .collect(),
            moves: ["cardinal", "octile", "king", "octile_cut_corners"]
                .choose(&mut random)
                .unwrap(),
            links: Vec::new(),
        };
        let costs =
            [0, 1, 2].map(|index| json!({"symbols": &"abc"[index..=index], "cost": prices[index]}));
        let lines: Vec<String> = grid.iter().map(String::from_iter).collect();
        let grid = if random.random() {
            json!(grid)
        } else {
            json!(lines)
        };
        Self {
            random,
            naive,
            fields: json!({"grid": grid, "legend": {"costs": costs}}),
        }
    }

    pub fn add_edits(&mut self) {
        let mut edits = Vec::new();
        for _ in 0..*[0, 0, 1, 6].choose(&mut self.random).unwrap() {
            let (row, col) = self.place();
            let rows = self
                .random
                .random_range(1..=(self.naive.costs.len() - row).min(3));
            let cols = self
                .random
                .random_range(1..=self.naive.costs[0].len() - col);
            let (tile, cost) = match self.random.random_range(0..3) {
                0 => ("wall", None),
                1 => ("floor", None),
                _ => ("floor", COSTS.choose(&mut self.random).copied()),
            };
            for line in &mut self.naive.costs[row..row + rows] {
                line[col..col + cols].fill((tile == "floor").then_some(cost.unwrap_or(1.0)));
            }
            edits.push(json!({"row": row, "col": col, "rows": rows, "cols": cols, "tile": tile, "cost": cost}));
        }
        self.fields["edits"] = json!(edits);
    }

    /// Adds a crowd's costs to the edits, where no cell would pass the limit.
    pub fn add_crowd(&mut self) {
        for _ in 0..*[0, 0, 3].choose(&mut self.random).unwrap() {
            let (row, col) = self.place();
            let extra = *[0.0, 0.25, 5.0].choose(&mut self.random).unwrap();
            let cells = &mut self.naive.costs[row][col..];
            if cells.iter().flatten().all(|cost| cost + extra <= 10_000.0) {
                cells.iter_mut().flatten().for_each(|cost| *cost += extra);
                let edit = json!({"row": row, "col": col, "cols": cells.len(), "add_cost": extra});
                self.fields["edits"].as_array_mut().unwrap().push(edit);
            }
        }
    }

    pub fn place(&mut self) -> Place {
        (
            self.random.random_range(0..self.naive.costs.len()),
            self.random.random_range(0..self.naive.costs[0].len()),
        )
    }

    pub fn places(&mut self) -> Vec<Place> {
        (0..self.random.random_range(1..5))
            .map(|_| self.place())
            .collect()
    }

    pub fn ask(&self, server: &Server, route: &str, more: &Value) -> Value {
        let mut body = self.fields.clone();
        for (name, value) in more.as_object().unwrap() {
            body[name] = value.clone();
        }
        server.post(route, body).ok()
    }
}

pub fn cells(places: &[Place]) -> Vec<Value> {
    places.iter().map(|&(row, col)| cell(row, col)).collect()
}
