//! A maze's steps as the one Dijkstra sees them.
//!
//! A step costs its length times the cost of the cell that it enters. Prices are that in whole
//! units, so sums are exact.

use std::f64::consts::SQRT_2;

use super::dijkstra::Steps;
use super::moves::Moves;
use super::pruning::Pruning;
use super::queue::Spread;
use super::world::Maze;
use crate::solver::grid::{Size, Window};
use crate::solver::{Cell, Direction, Directions};

/// What a search over the ground is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// The cheapest way to some goal in this window.
    Goals(Window),
    /// The cost from the sources to each cell.
    FromSources,
    /// The cost from each cell to the sources, for which every step is taken backwards.
    ToSources,
}

pub(super) struct Ground<'a> {
    maze: &'a Maze,
    aim: Aim,
    legal: &'static [Directions; 512],
    /// How many units of price make a cost of 1.
    scale: f64,
    /// For each class, the price of a straight step and of a diagonal one.
    prices: [[u64; 2]; 256],
    cheapest: [u64; 2],
    dearest: [u64; 2],
}

impl<'a> Ground<'a> {
    pub fn new(maze: &'a Maze, moves: Moves, aim: Aim) -> Self {
        let palette = &maze.terrain.palette;
        let scale = scale_for(maze.size(), palette.dearest());
        let price = |cost: f64| {
            let straight = (cost * scale).round() as u64;
            let diagonal = match moves {
                Moves::Cardinal => 2 * straight,
                Moves::Octile => (cost * scale * SQRT_2).round() as u64,
                Moves::King => straight,
            };
            [straight, diagonal]
        };
        let mut prices = [[0; 2]; 256];
        for (class, cost) in palette.costs().enumerate() {
            prices[class] = price(cost);
        }
        Self {
            maze,
            aim,
            legal: &Pruning::of(moves).legal,
            scale,
            prices,
            cheapest: price(palette.cheapest()),
            dearest: price(palette.dearest()),
        }
    }

    pub fn cost_of(&self, price: u64) -> f64 {
        price as f64 / self.scale
    }

    /// The highest price that counts as within `cost`, allowing for the rounding of each step.
    pub fn price_within(&self, cost: f64) -> u64 {
        (cost * self.scale * (1.0 + 5e-7)) as u64
    }
}

/// As fine as it can be while a route through every cell still fits in a label. It is a multiple of
/// 100, so that costs with two decimals are exact.
fn scale_for(size: Size, dearest: f64) -> f64 {
    const FINEST: f64 = 4e8;
    const LARGEST_TOTAL: f64 = 4e18;
    let fitting = LARGEST_TOTAL / (size.cells() as f64 * dearest);
    (fitting.min(FINEST) / 100.0).floor() * 100.0
}

impl Steps for Ground<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.maze.size()
    }

    #[inline]
    fn directions(&self, from: Cell) -> Directions {
        self.legal[self.maze.open.neighbourhood(from)]
    }

    #[inline]
    fn price(&self, from: usize, to: usize, direction: Direction) -> u64 {
        let entered = if matches!(self.aim, Aim::ToSources) {
            from
        } else {
            to
        };
        let class = self.maze.terrain.class_at(entered);
        self.prices[usize::from(class)][usize::from(direction.is_diagonal())]
    }

    fn spread(&self) -> Spread {
        match self.aim {
            Aim::Goals(_) => Spread {
                slack: 1,
                widest_step: self.dearest[1] + self.cheapest[1],
            },
            // No cell can make a way cheaper for another that is within a step's price of it.
            _ => Spread {
                slack: self.cheapest[0],
                widest_step: self.dearest[1],
            },
        }
    }

    /// The price to the goals' window, if all were of the cheapest ground.
    #[inline]
    fn estimate(&self, from: Cell) -> u64 {
        let Aim::Goals(window) = self.aim else {
            return 0;
        };
        let (down, across) = window.gap_to(from);
        down.abs_diff(across) as u64 * self.cheapest[0] + down.min(across) as u64 * self.cheapest[1]
    }
}
