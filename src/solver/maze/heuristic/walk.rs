//! A lower bound on the weight of a walk, which is a route that takes no link.

use super::landmarks::{GoalBounds, Landmarks};
use super::open_ground::open_ground_weight;
use super::symmetric::symmetric_scaling;
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::data::Maze;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::weights::CellWeights;

/// What is known of every walk in one maze.
pub(super) struct Walks<'a> {
    maze: &'a Maze,
    scale: u64,
    /// The weights of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    /// With the weights of the symmetric graph that they were measured on.
    landmarks: Option<(&'a Landmarks, CellWeights<'a>)>,
}

/// Some cells at which a walk may end.
pub(super) struct Destination {
    /// It holds them all.
    window: Window,
    /// How far they lie from the landmarks, and the least half of the weight of one of them.
    by_landmarks: Option<(GoalBounds, u64)>,
}

impl<'a> Walks<'a> {
    pub fn new(graph: &MazeGraph<'a>, landmarks: Option<&'a Landmarks>) -> Self {
        let with_weights = |landmarks: &'a Landmarks| {
            let scaling = symmetric_scaling(graph.moves, landmarks.units);
            (landmarks, CellWeights::new(&graph.maze.terrain, scaling))
        };
        Self {
            maze: graph.maze,
            scale: graph.scale as u64,
            cheapest: graph.cheapest,
            landmarks: landmarks.map(with_weights),
        }
    }

    /// `cells` gives the open cells in `window` at which the walk may end.
    pub fn destination<I>(&self, window: Window, cells: impl Fn() -> I) -> Destination
    where
        I: IntoIterator<Item = Cell>,
    {
        let by_landmarks = self.landmarks.as_ref().map(|(landmarks, weights)| {
            let bounds = landmarks.towards(cells(), self.scale);
            let half_at = |cell| weights.at(self.maze.size().index(cell))[0];
            let least_half = cells().into_iter().map(half_at).min().unwrap_or(0);
            let end_half = least_half * bounds.unit_weight;
            (bounds, end_half)
        });
        Destination {
            window,
            by_landmarks,
        }
    }

    /// Any cell of `window`. Landmarks are only looked up for a single cell.
    pub fn anywhere_in(&self, window: Window) -> Destination {
        match window.only_cell() {
            Some(cell) => self.destination(window, || [cell]),
            None => Destination {
                window,
                by_landmarks: None,
            },
        }
    }

    /// The larger of the bound over open ground and the one that the landmarks give.
    #[inline(always)]
    pub fn bound(&self, from: Cell, to: &Destination) -> u64 {
        self.over_open_ground(from, to)
            .max(self.by_landmarks(from, to))
    }

    /// The same from any open cell of a window.
    pub fn bound_from_window(&self, from: Window, to: &Destination) -> u64 {
        match from.only_cell() {
            Some(cell) => self.bound(cell, to),
            None => open_ground_weight(from.gap_between(to.window), self.cheapest),
        }
    }

    #[inline(always)]
    pub fn over_open_ground(&self, from: Cell, to: &Destination) -> u64 {
        open_ground_weight(to.window.gap_to(from), self.cheapest)
    }

    /// A weight in the symmetric graph becomes a true one by adding half of the last cell, and
    /// taking away half of the first.
    #[inline(always)]
    fn by_landmarks(&self, from: Cell, to: &Destination) -> u64 {
        let (Some((_, weights)), Some((bounds, end_half))) = (&self.landmarks, &to.by_landmarks)
        else {
            return 0;
        };
        let index = self.maze.size().index(from);
        let own_half = weights.at(index)[0] * bounds.unit_weight;
        (bounds.least_weight(index) + end_half).saturating_sub(own_half)
    }
}
