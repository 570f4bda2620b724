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
//! Whatever does not come out whole, as on octile diagonals, is rounded down. A one-way step is taken both ways.

use crate::solver::grid::{Around, Size};
use crate::solver::maze::data::Maze;
use crate::solver::maze::data::Moves;
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::search::{Graph, WeightRange};
use crate::solver::maze::weights::{CellWeights, Scaling};
use crate::solver::{Cell, Directions};

pub(super) struct SymmetricGraph<'a> {
    graph: MazeGraph<'a>,
    /// What is paid on leaving a cell or on entering it by a straight step, and what is paid on
    /// entering it by a diagonal one.
    weights: CellWeights<'a>,
    weight_range: WeightRange,
}

/// Its first weight is half of a cell's cost, where so many `units` make a cost of 1.
pub(super) fn symmetric_scaling(moves: Moves, units: u64) -> Scaling {
    Scaling {
        scale: units as f64,
        factors: [0.5, moves.diagonal_length() - 0.5],
        rounding: 0.0,
    }
}

impl<'a> SymmetricGraph<'a> {
    pub fn new(maze: &'a Maze, moves: Moves, units: u64) -> Self {
        let scaling = symmetric_scaling(moves, units);
        let [least_half, _] = scaling.weights(maze.terrain.cheapest());
        let [most_half, most_rest] = scaling.weights(maze.terrain.costliest());
        Self {
            graph: MazeGraph::new(Network {
                maze,
                moves,
                links: None,
            }),
            weights: CellWeights::new(&maze.terrain, scaling),
            weight_range: WeightRange {
                slack: (2 * least_half).max(1),
                widest_step: most_half + most_rest,
            },
        }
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
        self.graph.steps.either_way(from)
    }

    #[inline(always)]
    fn weights_from(&self, from: usize) -> Around<u64> {
        let [own_half, own_rest] = self.weights.at(from);
        let pick = |side: usize, [half, rest]: [u64; 2]| {
            if side < 4 {
                own_half + half
            } else {
                (own_half + rest).min(half + own_rest)
            }
        };
        self.weights.around(from, self.graph.maze.cols(), pick)
    }

    fn weight_range(&self) -> WeightRange {
        self.weight_range
    }
}
