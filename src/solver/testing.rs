//! Seeded generators and the naive searches that the fast ones are held equal to.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Level, Simd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::grid::{BitGrid, Size};
use super::maze::Moves;
use crate::solver::Cell;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2018),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The portable path, and each vector width that this CPU has.
pub fn vector_levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            Level::new().as_sse4_2().map(Simd::level),
            Level::new().as_avx2().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    levels
}

/// Sizes that are small, or on either side of a word boundary in either direction.
pub fn sizes() -> impl Strategy<Value = Size> {
    let around_words = || prop_oneof![62..67usize, 126..131usize];
    prop_oneof![
        (1..14usize, 1..14usize),
        (1..12usize, around_words()),
        (around_words(), 1..12usize),
        (20..70usize, 20..70usize)
    ]
    .prop_map(|(rows, cols)| Size { rows, cols })
}

/// Rows in which each symbol is drawn with its weight.
pub fn random_rows(size: Size, weights: &[(char, u32)], seed: u64) -> Vec<Vec<char>> {
    let bag: Vec<_> = weights
        .iter()
        .flat_map(|&(symbol, weight)| std::iter::repeat_n(symbol, weight as usize))
        .collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..size.rows)
        .map(|_| {
            (0..size.cols)
                .map(|_| bag[random.random_range(0..bag.len())])
                .collect()
        })
        .collect()
}

pub fn text_of(rows: &[Vec<char>]) -> String {
    rows.iter()
        .map(|row| row.iter().collect::<String>() + "\n")
        .collect()
}

pub fn cell_in(size: Size) -> impl Strategy<Value = Cell> {
    (0..size.rows, 0..size.cols).prop_map(|(row, col)| Cell::new(row, col))
}

/// The cells of the grid that are a king's move from `cell`.
pub fn around(size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
    let near = |at: usize| at.saturating_sub(1)..=at + 1;
    let block =
        near(cell.row).flat_map(move |row| near(cell.col).map(move |col| Cell::new(row, col)));
    block.filter(move |&other| other != cell && size.contains(other))
}

/// Dijkstra's search. `price` is `None` for a step that is not allowed.
pub fn naive_costs(
    size: Size,
    start: Cell,
    price: impl Fn(Cell, Cell) -> Option<u64>,
) -> BTreeMap<Cell, u64> {
    let mut costs = BTreeMap::new();
    let mut queue = BTreeSet::from([(0, start)]);
    while let Some((cost, cell)) = queue.pop_first() {
        if let Entry::Vacant(unsettled) = costs.entry(cell) {
            unsettled.insert(cost);
            queue.extend(
                around(size, cell).filter_map(|next| Some((cost + price(cell, next)?, next))),
            );
        }
    }
    costs
}

#[derive(Clone, Debug)]
pub struct NaiveMaze(pub Vec<Vec<char>>);

impl NaiveMaze {
    /// The price of a straight step.
    pub const STEP: u64 = 1_000_000_000_000;

    pub fn size(&self) -> Size {
        Size {
            rows: self.0.len(),
            cols: self.0[0].len(),
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.0[cell.row][cell.col] == '.'
    }

    pub fn bits(&self) -> BitGrid {
        BitGrid::from_fn(self.size(), |cell| self.is_open(cell))
    }

    pub fn price(&self, from: Cell, to: Cell, moves: Moves) -> Option<u64> {
        let sides_open = || {
            self.is_open(Cell::new(from.row, to.col)) && self.is_open(Cell::new(to.row, from.col))
        };
        match (from.squared_distance(to), moves) {
            _ if !self.is_open(to) => None,
            (1, _) | (2, Moves::King) => Some(Self::STEP),
            (2, Moves::Octile | Moves::OctileCutCorners)
                if moves.passes_corners() || sides_open() =>
            {
                Some((Self::STEP as f64 * std::f64::consts::SQRT_2) as u64)
            }
            _ => None,
        }
    }

    pub fn costs_from(&self, start: Cell, moves: Moves) -> BTreeMap<Cell, u64> {
        naive_costs(self.size(), start, |from, to| self.price(from, to, moves))
    }
}

/// A maze with up to 65% walls, and two open cells of it.
pub fn maze_with_ends() -> impl Strategy<Value = (NaiveMaze, Cell, Cell)> {
    sizes().prop_flat_map(|size| {
        (0..65u32, any::<u64>(), cell_in(size), cell_in(size)).prop_map(
            move |(walls, seed, start, goal)| {
                let mut rows = random_rows(size, &[('W', walls), ('.', 100 - walls)], seed);
                rows[start.row][start.col] = '.';
                rows[goal.row][goal.col] = '.';
                (NaiveMaze(rows), start, goal)
            },
        )
    })
}
