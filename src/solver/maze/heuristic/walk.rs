//! A lower bound on the weight of a walk, which is a route that takes no link.

use std::iter::once;

use super::landmarks::{GoalBounds, Landmarks};
use super::open_ground::open_ground_weight;
use super::perimeter::Perimeter;
use super::symmetric::symmetric_scaling;
use crate::solver::Cell;
use crate::solver::grid::{Hexagons, Window};
use crate::solver::maze::data::Maze;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::weights::CellWeights;

/// What is known of every walk in one maze.
pub(super) struct Walks<'a> {
    maze: &'a Maze,
    /// The weights of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    hexagons: Option<Hexagons>,
    landmarks: Option<ScaledLandmarks<'a>>,
}

/// Landmarks, with what turns their distances into a search's weights.
struct ScaledLandmarks<'a> {
    landmarks: &'a Landmarks,
    /// The weight of one unit of distance.
    unit_weight: u64,
    /// Those of the symmetric graph that they were measured on.
    weights: CellWeights<'a>,
}

impl ScaledLandmarks<'_> {
    /// A weight in the symmetric graph becomes a true one by adding half of the last cell, and
    /// taking away half of the first.
    #[inline(always)]
    fn half_of_cell(&self, index: usize) -> u64 {
        self.weights.at(index)[0] * self.unit_weight
    }
}

/// Some cells at which a walk may end.
pub(super) struct Destination {
    /// It holds them all.
    window: Window,
    /// With a perimeter, these are for its rim.
    by_landmarks: Option<GoalBounds>,
    perimeter: Option<Box<Perimeter>>,
}

impl Destination {
    pub fn may_overlap(&self, window: Window) -> bool {
        self.window.gap_between(window) == (0, 0)
    }

    #[inline(always)]
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.window.contains(cell)
    }
}

impl<'a> Walks<'a> {
    pub fn new(graph: &MazeGraph<'a>, landmarks: Option<&'a Landmarks>) -> Self {
        let scaled = |landmarks: &'a Landmarks| {
            let scaling = symmetric_scaling(graph.moves, landmarks.units);
            ScaledLandmarks {
                landmarks,
                unit_weight: graph.scale as u64 / landmarks.units,
                weights: CellWeights::new(&graph.maze.terrain, scaling),
            }
        };
        Self {
            maze: graph.maze,
            cheapest: graph.cheapest,
            hexagons: graph.moves.hexagons(),
            landmarks: landmarks.map(scaled),
        }
    }

    /// `cells` are the open cells in `window` at which the walk may end.
    pub fn destination(&self, window: Window, cells: impl Iterator<Item = Cell>) -> Destination {
        Destination {
            window,
            by_landmarks: self.towards(cells.map(|cell| (cell, 0))),
            perimeter: None,
        }
    }

    /// The goals in `window` that `perimeter` lies around.
    pub fn destination_inside(&self, window: Window, perimeter: Perimeter) -> Destination {
        Destination {
            window,
            by_landmarks: self.towards(perimeter.rim.iter().copied()),
            perimeter: Some(Box::new(perimeter)),
        }
    }

    /// Any cell of `window`. Landmarks are only looked up for a single cell.
    pub fn anywhere_in(&self, window: Window) -> Destination {
        match window.only_cell() {
            Some(cell) => self.destination(window, once(cell)),
            None => Destination {
                window,
                by_landmarks: None,
                perimeter: None,
            },
        }
    }

    /// Each of the `ends` comes with the weight that remains from there.
    fn towards(&self, ends: impl Iterator<Item = (Cell, u64)>) -> Option<GoalBounds> {
        let scaled = self.landmarks.as_ref()?;
        let with_toll = |(cell, remainder)| {
            let half = scaled.half_of_cell(self.maze.size().index(cell));
            (cell, half + remainder)
        };
        Some(
            scaled
                .landmarks
                .towards(ends.map(with_toll), scaled.unit_weight),
        )
    }

    /// The largest of the bounds that it has.
    #[inline(always)]
    pub fn bound(&self, from: Cell, to: &Destination) -> u64 {
        let mut least = self.over_open_ground(from, to);
        if let Some(perimeter) = &to.perimeter {
            if let Some(exact) = perimeter.weight_from(from) {
                return exact;
            }
            least = least.max(perimeter.radius);
        }
        least.max(self.by_landmarks(from, to))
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
        if let Some(hexagons) = self.hexagons
            && let Some(end) = to.window.only_cell()
        {
            return hexagons.steps_between(from, end) as u64 * self.cheapest[0];
        }
        open_ground_weight(to.window.gap_to(from), self.cheapest)
    }

    #[inline(always)]
    fn by_landmarks(&self, from: Cell, to: &Destination) -> u64 {
        let (Some(scaled), Some(bounds)) = (&self.landmarks, &to.by_landmarks) else {
            return 0;
        };
        let index = self.maze.size().index(from);
        bounds
            .least_weight(index)
            .saturating_sub(scaled.half_of_cell(index))
    }
}
