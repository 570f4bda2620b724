//! A small search back from the goals, which sharpens the landmarks' bound (Dillenburg and Nelson,
//! "Perimeter search", 1994).
//!
//! Landmarks bound a route well if its goal lies on the way to one of them. A goal in a swamp lies on
//! the way to nothing, so the bound falls short by about twice the cost of wading in. This search
//! measures the wading, and the landmarks need only bound the walk to its rim.

use crate::solver::grid::{Size, Window};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::search::{Dijkstra, Labels, Visit};
use crate::solver::{Cell, Result, WorkLimit};

/// In cells. A route that calls for less is quick anyway, and more takes longer than it saves.
const LEAST_AREA: usize = 400;
const MOST_AREA: usize = 8000;
/// With less, a perimeter lies too close around its goals to tell anything new.
const LEAST_AREA_FOR_A_GOAL: usize = 8;

/// How many cells a perimeter should take in, if one would pay. A far goal repays a wider one, since
/// the search would stray over more cells.
pub(in crate::solver::maze) fn perimeter_area(start: Cell, goals: &GoalSet) -> Option<usize> {
    let (down, across) = goals.window().gap_to(start);
    let area = ((down + across) / 4).pow(2).min(MOST_AREA);
    (area >= LEAST_AREA.max(LEAST_AREA_FOR_A_GOAL * goals.count())).then_some(area)
}

pub(super) struct Perimeter {
    size: Size,
    search: Dijkstra,
    /// A cell is inside if its walk to a goal weighs at most this.
    pub radius: u64,
    /// It holds all the cells inside.
    window: Window,
    /// The cells one step outside, each with the weight of its walk in from there.
    pub rim: Vec<(Cell, u64)>,
}

impl Perimeter {
    /// It takes in about `area` cells. `goals` are open, and there is at least one.
    pub fn around(
        goals: &[Cell],
        area: usize,
        graph: &MazeGraph,
        work: &WorkLimit,
    ) -> Result<Self> {
        let size = graph.maze.size();
        let mut search = Dijkstra::new(Labels::new(size.cells()));
        let (mut inside, mut radius) = (0, 0);
        let mut window = Window::of(goals[0]);
        let mut rim = Vec::new();
        search.search(&graph.walking_backwards(), goals, work, |cell, weight| {
            if inside >= area && weight > radius {
                rim.push((cell, weight));
                return Visit::Skip;
            }
            inside += 1;
            radius = radius.max(weight);
            window = window.including(cell);
            Visit::Expand
        })?;
        Ok(Self {
            size,
            search,
            radius,
            window,
            rim,
        })
    }

    /// The exact weight of the walk from `cell` to a goal, if that cell is inside.
    #[inline(always)]
    pub fn weight_from(&self, cell: Cell) -> Option<u64> {
        if !self.window.contains(cell) {
            return None;
        }
        let weight = self.search.cost(self.size.index(cell))?;
        (weight <= self.radius).then_some(weight)
    }
}
