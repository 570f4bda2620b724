//! What a jump point search runs on, and where it is going.

use crate::solver::grid::BitGrid;
use crate::solver::maze::data::{Maze, Moves};
use crate::solver::maze::heuristic::{GoalBounds, Landmarks, open_ground_weight};
use crate::solver::maze::search::LinkStep;
use crate::solver::maze::steps::PlainGround;
use crate::solver::maze::weights::OCTILE_WEIGHTS;
use crate::solver::{Cell, Direction};

/// Where a jump must end, though no wall calls for it.
#[derive(Clone, Copy)]
pub(in crate::solver::maze) enum StopsAt<'a> {
    Only(Cell),
    /// These cells, and the same with rows and columns swapped.
    AnyOf([&'a BitGrid; 2]),
}

pub(in crate::solver::maze) trait Course<'a> {
    fn maze(&self) -> &'a Maze;

    fn moves(&self) -> Moves;

    /// The weight of a cost of 1.
    fn scale(&self) -> f64;

    /// The weights of a straight step and a diagonal one on plain ground.
    fn weights(&self) -> [u64; 2];

    /// Every goal is one. From any other, the search takes each single step and each link.
    fn stops(&self) -> StopsAt<'_>;

    /// How many steps lead from a cell to the row or the column of a stop. It may say `most` if that is fewer.
    fn steps_to_line_of_stop(&self, from: Cell, direction: Direction, most: usize) -> usize;

    fn is_goal(&self, cell: Cell) -> bool;

    /// A lower bound on the weight from `cell` to a goal.
    fn remainder(&self, cell: Cell) -> u64;

    #[inline(always)]
    fn weight_into(&self, _cell: Cell, direction: Direction) -> u64 {
        self.weights()[usize::from(direction.is_diagonal())]
    }

    fn steps_from(&self, _stop: Cell) -> impl Iterator<Item = Direction> {
        std::iter::empty()
    }

    fn links_from(&self, _stop: Cell) -> impl Iterator<Item = LinkStep> {
        std::iter::empty()
    }

    fn links_into(&self, _stop: Cell) -> impl Iterator<Item = LinkStep> {
        std::iter::empty()
    }
}

pub(in crate::solver::maze) struct OneGoal<'a> {
    ground: PlainGround<'a>,
    weights: [u64; 2],
    goal: Cell,
    /// The goal's, if there are landmarks.
    bounds: Option<GoalBounds>,
}

impl<'a> OneGoal<'a> {
    pub fn new(ground: PlainGround<'a>, goal: Cell, landmarks: Option<&Landmarks>) -> Self {
        // A power of ten, like the landmarks' units, so that their bounds tie where routes do.
        const UNIT: u64 = 1_000_000_000;
        let weights = match ground.moves() {
            Moves::Octile | Moves::OctileCutCorners => OCTILE_WEIGHTS,
            moves => with_tie_break([UNIT; 2], moves),
        };
        Self {
            ground,
            weights,
            goal,
            bounds: landmarks
                .map(|landmarks| landmarks.towards([(goal, 0)], weights[0] / landmarks.units)),
        }
    }
}

/// The weights of a straight step and a diagonal one, as jump point search needs them.
#[inline(always)]
pub(super) fn with_tie_break([straight, diagonal]: [u64; 2], moves: Moves) -> [u64; 2] {
    match moves {
        Moves::Cardinal => [straight, 2 * straight],
        // The extra never adds up to a step. It only breaks ties against needless diagonals.
        Moves::King => [straight, diagonal + 1],
        _ => [straight, diagonal],
    }
}

impl<'a> Course<'a> for OneGoal<'a> {
    #[inline(always)]
    fn maze(&self) -> &'a Maze {
        self.ground.maze()
    }

    #[inline(always)]
    fn moves(&self) -> Moves {
        self.ground.moves()
    }

    fn scale(&self) -> f64 {
        self.weights[0] as f64
    }

    #[inline(always)]
    fn weights(&self) -> [u64; 2] {
        self.weights
    }

    #[inline(always)]
    fn stops(&self) -> StopsAt<'_> {
        StopsAt::Only(self.goal)
    }

    #[inline]
    fn steps_to_line_of_stop(&self, from: Cell, direction: Direction, _: usize) -> usize {
        let (down, right) = direction.offset();
        let rows_ahead = (self.goal.row as isize - from.row as isize) * down;
        let cols_ahead = (self.goal.col as isize - from.col as isize) * right;
        let if_ahead = |steps: isize| {
            if steps > 0 {
                steps as usize
            } else {
                usize::MAX
            }
        };
        if_ahead(rows_ahead).min(if_ahead(cols_ahead))
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        cell == self.goal
    }

    #[inline]
    fn remainder(&self, cell: Cell) -> u64 {
        let down = cell.row.abs_diff(self.goal.row);
        let across = cell.col.abs_diff(self.goal.col);
        let on_open_ground = open_ground_weight((down, across), self.weights);
        let Some(bounds) = &self.bounds else {
            return on_open_ground;
        };
        on_open_ground.max(bounds.least_weight(self.maze().size().index(cell)))
    }
}
