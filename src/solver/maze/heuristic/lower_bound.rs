//! A lower bound on the weight from a cell to the nearest of some goals.

use super::landmarks::{GoalBounds, Landmarks};
use super::symmetric::symmetric_scaling;
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::data::Maze;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::weights::CellWeights;

pub(in crate::solver::maze) struct Heuristic<'a> {
    maze: &'a Maze,
    /// It holds every goal.
    window: Window,
    /// The weights of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    by_landmarks: Option<ByLandmarks<'a>>,
}

/// What turns a weight in the symmetric graph into a true one.
struct ByLandmarks<'a> {
    bounds: GoalBounds,
    symmetric: CellWeights<'a>,
    /// The least half of a goal's weight.
    goal_half: u64,
}

impl<'a> ByLandmarks<'a> {
    fn new(graph: &MazeGraph<'a>, goals: &[Cell], landmarks: &Landmarks) -> Self {
        let scaling = symmetric_scaling(graph.moves, landmarks.units);
        let mut known = Self {
            bounds: landmarks.towards(goals, graph.scale as u64),
            symmetric: CellWeights::new(&graph.maze.terrain, scaling),
            goal_half: 0,
        };
        let half_at = |&goal| known.half_at(graph.maze.size().index(goal));
        known.goal_half = goals.iter().map(half_at).min().unwrap_or(0);
        known
    }

    /// Half of a cell's weight, rounded as the symmetric graph rounds it.
    #[inline(always)]
    fn half_at(&self, index: usize) -> u64 {
        self.symmetric.at(index)[0] * self.bounds.unit_weight
    }
}

impl<'a> Heuristic<'a> {
    /// `window` holds the `goals`.
    pub fn new(
        graph: &MazeGraph<'a>,
        goals: &[Cell],
        window: Window,
        landmarks: Option<&Landmarks>,
    ) -> Self {
        Self {
            maze: graph.maze,
            window,
            cheapest: graph.cheapest,
            by_landmarks: landmarks.map(|landmarks| ByLandmarks::new(graph, goals, landmarks)),
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        let on_open_ground = open_ground_weight(self.window.gap_to(cell), self.cheapest);
        let Some(known) = &self.by_landmarks else {
            return on_open_ground;
        };
        let index = self.maze.size().index(cell);
        let own_half = known.half_at(index);
        let symmetric_weight = known.bounds.least_weight(index);
        on_open_ground.max((symmetric_weight + known.goal_half).saturating_sub(own_half))
    }
}

/// The weight of crossing so many rows and columns, if nothing were in the way.
#[inline(always)]
pub(in crate::solver::maze) fn open_ground_weight(
    (down, across): (usize, usize),
    [straight, diagonal]: [u64; 2],
) -> u64 {
    down.abs_diff(across) as u64 * straight + down.min(across) as u64 * diagonal
}
