//! A lower bound on the weight from a cell to the nearest of some goals.

use super::landmarks::{GoalBounds, Landmarks};
use super::symmetric::half_of;
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::data::Maze;
use crate::solver::maze::graph::MazeGraph;

pub(in crate::solver::maze) struct Heuristic<'a> {
    maze: &'a Maze,
    /// It holds every goal.
    window: Window,
    /// The weights of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    by_landmarks: Option<ByLandmarks>,
}

/// What turns a weight in the symmetric graph into a true one.
struct ByLandmarks {
    bounds: GoalBounds,
    /// Half of each class's weight, and the least of those among the goals.
    halves: [u64; 256],
    goal_half: u64,
}

impl ByLandmarks {
    fn new(graph: &MazeGraph, goals: &[Cell], landmarks: &Landmarks) -> Self {
        let terrain = &graph.maze.terrain;
        let size = graph.maze.size();
        let bounds = landmarks.towards(goals, graph.scale as u64);
        let half_weight = |cost| half_of(cost, landmarks.units) * bounds.unit_weight;
        let halves = terrain.palette.table(half_weight);
        let half_at = |&goal| halves[usize::from(terrain.class_at(size.index(goal)))];
        Self {
            bounds,
            halves,
            goal_half: goals.iter().map(half_at).min().unwrap_or(0),
        }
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
        let own_half = known.halves[usize::from(self.maze.terrain.class_at(index))];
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
