//! Random worlds with every feature of a maze, each as a request has it and as a plain `World`.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::plain_world::{At, KINDS, SIDES, Unit, World, beside, rectangle};
use crate::random_orders::merged;

pub const MOVES: [&str; 9] = [
    "cardinal",
    "octile",
    "king",
    "octile_cut_corners",
    "hex_odd_r",
    "hex_even_r",
    "hex_odd_q",
    "hex_even_q",
    "hex_axial",
];

pub fn cell([row, col]: At) -> Value {
    json!({"row": row, "col": col})
}

pub struct Generator {
    pub random: Xoshiro256PlusPlus,
    pub sides: At,
    pub unit: Unit,
    pub profile: Value,
}

impl Generator {
    pub fn new(seed: u64, sides: std::ops::Range<i64>) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let moves = MOVES[seed as usize % MOVES.len()];
        let is_large = !moves.starts_with("hex") && random.random_bool(0.3);
        Self {
            sides: [(); 2].map(|()| random.random_range(sides.clone())),
            unit: Unit {
                moves,
                size: if is_large {
                    random.random_range(2..4)
                } else {
                    1
                },
            },
            profile: json!({}),
            random,
        }
    }

    pub fn change_profile(&mut self) {
        let profiles = [
            json!({}),
            json!({"water": 0.5}),
            json!({"wall": 20, "door": 0}),
            json!({"floor": 2, "mud": 0}),
            json!({"floor": 1, "mud": 1, "water": 1}),
        ];
        self.profile = profiles.choose(&mut self.random).unwrap().clone();
    }

    pub fn cell(&mut self) -> At {
        self.sides.map(|side| self.random.random_range(0..side))
    }

    /// A world, and the body that has it.
    pub fn world(&mut self) -> (World, Value) {
        let symbols = *["#", "#~", "#~mrd"].choose(&mut self.random).unwrap();
        let share = 0.3 / self.unit.size.pow(3) as f64;
        let mut world = World::default();
        let mut grid = vec![String::new(); self.sides[0] as usize];
        for at in rectangle([0, 0], self.sides[0], self.sides[1]) {
            let symbol = match self.random.random_bool(share) {
                true => *symbols.as_bytes().choose(&mut self.random).unwrap(),
                false => b'.',
            };
            grid[at[0] as usize].push(symbol.into());
            match symbol {
                b'.' => world.set(at, "floor", None),
                b'r' => world.set(at, "floor", Some(3.5)),
                b'~' => world.set(at, "water", None),
                b'm' => world.set(at, "mud", None),
                b'd' => world.set(at, "door", None),
                _ => world.set(at, "wall", None),
            }
        }
        for _ in 0..*[0, 0, 2].choose(&mut self.random).unwrap() {
            world.links.push((self.cell(), self.cell(), 2.0));
        }
        let link = |&(from, to, length): &(At, At, f64)| json!({"from": cell(from), "to": cell(to), "length": length, "one_way": true});
        let links: Vec<_> = world.links.iter().map(link).collect();
        let entry =
            |((kind, cost), symbols)| json!({"symbols": symbols, "kind": kind, "cost": cost});
        let mut costs: Vec<_> = KINDS.into_iter().zip(["~", "m", "d"]).map(entry).collect();
        costs.push(json!({"symbols": "r", "cost": 3.5}));
        let mut body =
            json!({"grid": grid, "skip_rows": 0, "legend": {"costs": costs}, "links": links});
        for (field, marked) in [
            ("thin_walls", &mut world.thin_walls),
            ("no_exit", &mut world.no_exit),
        ] {
            if !self.unit.is_on_hexagons() && self.random.random() {
                body[field] = json!(self.masks(share / 3.0, marked));
            }
        }
        (world, body)
    }

    fn masks(&mut self, share: f64, marked: &mut HashSet<(At, At)>) -> Vec<Vec<u8>> {
        let mut masks = vec![vec![0; self.sides[1] as usize]; self.sides[0] as usize];
        for at in rectangle([0, 0], self.sides[0], self.sides[1]) {
            for (bit, (_, way)) in SIDES
                .into_iter()
                .enumerate()
                .filter(|_| self.random.random_bool(share))
            {
                masks[at[0] as usize][at[1] as usize] |= 1 << bit;
                marked.insert((at, beside(at, way)));
            }
        }
        masks
    }

    pub fn edits(&mut self, may_add_cost: bool) -> Vec<Value> {
        let edit = |generator: &mut Self| {
            let corner = generator.cell();
            let random = &mut generator.random;
            let [rows, cols] = [0, 1].map(|axis| {
                random
                    .random_range(1..4)
                    .min(generator.sides[axis] - corner[axis])
            });
            let change = match random.random_range(0..8) {
                5.. if !generator.unit.is_on_hexagons() => json!({
                "side": SIDES.choose(random).unwrap().0,
                "edge": (["wall", "open", "one_way"].choose(random)),
                }),
                0 => json!({"tile": "wall"}),
                1 => json!({"tile": "floor", "cost": 0.5}),
                3 => json!({"kind": KINDS.choose(random).unwrap().0}),
                2 if may_add_cost => json!({"add_cost": 2}),
                _ => json!({"tile": "floor"}),
            };
            merged(
                json!({"row": corner[0], "col": corner[1], "rows": rows, "cols": cols}),
                &change,
            )
        };
        (0..self.random.random_range(0..4))
            .map(|_| edit(self))
            .collect()
    }

    pub fn for_the_unit(&self, body: Value) -> Value {
        merged(
            body,
            &json!({"moves": self.unit.moves, "size": self.unit.size, "profile": self.profile}),
        )
    }
}
