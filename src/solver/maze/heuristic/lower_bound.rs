//! A lower bound on the weight from a cell to the nearest of some goals.

use super::landmarks::{GoalBounds, Landmarks};
use super::open_ground::open_ground_weight;
use super::shortcuts::Shortcuts;
use super::symmetric::symmetric_scaling;
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::data::Maze;
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::weights::CellWeights;

pub(in crate::solver::maze) struct Heuristic<'a> {
    maze: &'a Maze,
    /// It holds every goal.
    window: Window,
    /// The weights of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    by_landmarks: Option<ByLandmarks<'a>>,
    shortcuts: Shortcuts,
}

/// What turns a weight in the symmetric graph into a true one.
struct ByLandmarks<'a> {
    bounds: GoalBounds,
    symmetric: CellWeights<'a>,
    /// The least half of a goal's weight.
    goal_half: u64,
}

impl<'a> ByLandmarks<'a> {
    fn new(graph: &MazeGraph<'a>, goals: &GoalSet, landmarks: &Landmarks) -> Self {
        let scaling = symmetric_scaling(graph.moves, landmarks.units);
        let mut known = Self {
            bounds: landmarks.towards(goals.open_cells(graph.maze), graph.scale as u64),
            symmetric: CellWeights::new(&graph.maze.terrain, scaling),
            goal_half: 0,
        };
        let half_at = |goal| known.half_at(graph.maze.size().index(goal));
        known.goal_half = goals.open_cells(graph.maze).map(half_at).min().unwrap_or(0);
        known
    }

    /// Half of a cell's weight, rounded as the symmetric graph rounds it.
    #[inline(always)]
    fn half_at(&self, index: usize) -> u64 {
        self.symmetric.at(index)[0] * self.bounds.unit_weight
    }
}

impl<'a> Heuristic<'a> {
    pub fn new(graph: &MazeGraph<'a>, goals: &GoalSet, landmarks: Option<&Landmarks>) -> Self {
        let mut heuristic = Self {
            maze: graph.maze,
            window: goals.window(),
            cheapest: graph.cheapest,
            by_landmarks: landmarks.map(|landmarks| ByLandmarks::new(graph, goals, landmarks)),
            shortcuts: Shortcuts::default(),
        };
        heuristic.shortcuts = Shortcuts::new(graph, |window| match window.only_cell() {
            Some(cell) => heuristic.without_links(cell),
            None => open_ground_weight(window.gap_between(goals.window()), graph.cheapest),
        });
        heuristic
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        self.shortcuts
            .lower(self.without_links(cell), cell, self.cheapest)
    }

    #[inline(always)]
    fn without_links(&self, cell: Cell) -> u64 {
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
