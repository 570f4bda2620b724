//! A maze's steps, reweighted to cost the same both ways, so that one search from a landmark bounds
//! routes both towards it and away from it.
//!
//! A true step pays for the cell that it enters. Here, half of a cell's cost is put off until the
//! cell is left:
//!
//! ```text
//! costs           2       8       4
//! true steps         8 >     4 >        12 eastward, and 10 westward
//! symmetric steps   1 + 4   4 + 2       11 either way
//! ```
//!
//! So a route truly costs its symmetric weight, plus half of its last cell, less half of its first.
//! Whatever does not come out whole, as on octile diagonals, is rounded down.

use std::f64::consts::SQRT_2;

use crate::solver::grid::{Around, Size};
use crate::solver::maze::data::Maze;
use crate::solver::maze::data::Moves;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::search::{Graph, WeightRange};
use crate::solver::{Cell, Directions};

pub(super) struct SymmetricGraph<'a> {
    graph: MazeGraph<'a>,
    /// For each class, what is paid on leaving, or on entering by a straight step.
    halves: [u64; 256],
    /// What is paid on entering by a diagonal step.
    diagonal_rests: [u64; 256],
    weight_range: WeightRange,
}

/// Half of a cell's cost, where so many `units` make a cost of 1.
pub(super) fn half_of(cost: f64, units: u64) -> u64 {
    (cost * units as f64 / 2.0) as u64
}

impl<'a> SymmetricGraph<'a> {
    pub fn new(maze: &'a Maze, moves: Moves, units: u64) -> Self {
        let palette = &maze.terrain.palette;
        let diagonal = if moves == Moves::Octile { SQRT_2 } else { 1.0 };
        let diagonal_rest = |cost: f64| (cost * units as f64 * (diagonal - 0.5)) as u64;
        Self {
            graph: MazeGraph::new(maze, moves),
            halves: palette.table(|cost| half_of(cost, units)),
            diagonal_rests: palette.table(diagonal_rest),
            weight_range: WeightRange {
                slack: (2 * half_of(palette.cheapest(), units)).max(1),
                widest_step: half_of(palette.dearest(), units) + diagonal_rest(palette.dearest()),
            },
        }
    }

    #[inline(always)]
    fn weight(&self, one: u8, other: u8, is_diagonal: bool) -> u64 {
        let (one, other) = (usize::from(one), usize::from(other));
        if !is_diagonal {
            return self.halves[one] + self.halves[other];
        }
        let there = self.halves[one] + self.diagonal_rests[other];
        let back = self.halves[other] + self.diagonal_rests[one];
        there.min(back)
    }
}

impl Graph for SymmetricGraph<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.graph.size()
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.graph.has_diagonals()
    }

    #[inline(always)]
    fn successors(&self, from: Cell) -> Directions {
        self.graph.successors(from)
    }

    #[inline(always)]
    fn weights_from(&self, from: usize) -> Around<u64> {
        let maze = self.graph.maze;
        let here = maze.terrain.class_at(from);
        let classes = maze.terrain.classes_around(from, maze.cols());
        std::array::from_fn(|side| self.weight(here, classes[side], side >= 4))
    }

    fn weight_range(&self) -> WeightRange {
        self.weight_range
    }
}
