//! A maze and a kind of move, as the graph that Dijkstra's search runs on.
//!
//! A step costs its length times the cost of the cell that it enters. Its weight is that cost,
//! scaled to a whole number so that sums are exact.

use std::f64::consts::SQRT_2;

use super::data::Maze;
use super::data::Moves;
use super::pruning::Pruning;
use super::search::{Graph, WeightRange};
use crate::solver::grid::{Around, Size};
use crate::solver::{Cell, Direction, Directions};

pub(super) struct MazeGraph<'a> {
    pub maze: &'a Maze,
    pub moves: Moves,
    /// Whether every step is taken backwards, which gives the cost from each cell to the sources.
    pub is_reversed: bool,
    legal: &'static [Directions; 512],
    /// How many units of weight make a cost of 1.
    pub scale: f64,
    /// For each class, the weight of a straight step and of a diagonal one.
    weights: [[u64; 2]; 256],
    pub cheapest: [u64; 2],
    dearest: [u64; 2],
}

impl<'a> MazeGraph<'a> {
    pub fn new(maze: &'a Maze, moves: Moves) -> Self {
        let palette = &maze.terrain.palette;
        let scale = scale_for(maze.size(), palette.dearest());
        let weight = |cost: f64| {
            let straight = (cost * scale).round() as u64;
            let diagonal = match moves {
                Moves::Cardinal => 2 * straight,
                Moves::Octile => (cost * scale * SQRT_2).round() as u64,
                Moves::King => straight,
            };
            [straight, diagonal]
        };
        Self {
            maze,
            moves,
            is_reversed: false,
            legal: &Pruning::of(moves).legal,
            scale,
            weights: palette.table(weight),
            cheapest: weight(palette.cheapest()),
            dearest: weight(palette.dearest()),
        }
    }

    pub fn cost_of(&self, weight: u64) -> f64 {
        weight as f64 / self.scale
    }

    /// The highest weight that counts as within `cost`, allowing for the rounding of each step.
    pub fn weight_within(&self, cost: f64) -> u64 {
        (cost * self.scale * (1.0 + 5e-7)) as u64
    }

    /// What a straight step into a cell pays, and what a diagonal one does.
    #[inline]
    pub fn entry_weights(&self, index: usize) -> [u64; 2] {
        self.weights[usize::from(self.maze.terrain.class_at(index))]
    }

    /// The weights of the steps between a cell and its neighbours: `outward`, or else inward.
    #[inline(always)]
    fn weights_at(&self, index: usize, outward: bool) -> Around<u64> {
        let terrain = &self.maze.terrain;
        let entered = if outward {
            terrain.classes_around(index, self.maze.cols())
        } else {
            [terrain.class_at(index); 8]
        };
        std::array::from_fn(|side| self.weights[usize::from(entered[side])][side / 4])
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

impl Graph for MazeGraph<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.maze.size()
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.moves != Moves::Cardinal
    }

    #[inline(always)]
    fn successors(&self, from: Cell) -> Directions {
        self.legal[self.maze.open.neighbourhood(from)]
    }

    #[inline(always)]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        let is_open = |near| self.maze.open.get(cell.step(near));
        self.moves.allows(is_open, from_side)
    }

    #[inline(always)]
    fn weights_from(&self, from: usize) -> Around<u64> {
        self.weights_at(from, !self.is_reversed)
    }

    #[inline(always)]
    fn weights_into(&self, to: usize) -> Around<u64> {
        self.weights_at(to, self.is_reversed)
    }

    fn weight_range(&self) -> WeightRange {
        // No cell can make a way cheaper for another that is within a step's weight of it.
        WeightRange {
            slack: self.cheapest[0],
            widest_step: self.dearest[1],
        }
    }
}
