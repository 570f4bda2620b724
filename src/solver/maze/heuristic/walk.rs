//! A lower bound on the weight of a walk, which is a route that takes no link.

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

    /// The windows around the cells that are newer than the landmarks.
    pub fn openings(&self) -> &[Window] {
        self.landmarks
            .as_ref()
            .map_or(&[], |scaled| &scaled.landmarks.openings)
    }

    pub fn knows(&self, cell: Cell) -> bool {
        self.landmarks
            .as_ref()
            .is_none_or(|scaled| scaled.landmarks.knows(cell))
    }

    /// The open cells of `window` that the landmarks know, if it is a single cell or an opening. Any other
    /// would take too long to look up.
    fn measured_cells(&self, window: Window) -> Option<impl Iterator<Item = Cell>> {
        let cells = window
            .cells()
            .filter(move |&cell| self.maze.is_open(cell) && self.knows(cell));
        (window.only_cell().is_some() || self.openings().contains(&window)).then_some(cells)
    }

    /// Any cell of `window`.
    pub fn anywhere_in(&self, window: Window) -> Destination {
        let cells = self.measured_cells(window);
        Destination {
            window,
            by_landmarks: cells.and_then(|cells| self.towards(cells.map(|cell| (cell, 0)))),
            perimeter: None,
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
        let gap = from.gap_between(to.window);
        // Within an opening, a way may end at a cell that the landmarks do not know.
        let cells = self
            .measured_cells(from)
            .filter(|_| gap != (0, 0) || from.only_cell().is_some());
        let least = cells.and_then(|cells| cells.map(|cell| self.bound(cell, to)).min());
        least.unwrap_or_else(|| open_ground_weight(gap, self.cheapest))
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
