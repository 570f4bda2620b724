//! A lower bound on the weight from a cell to the nearest of some goals.
//!
//! A route is either a walk, or it first walks to some link. So the bound for a cell is the least of
//! the walk to a goal and, for each link, the walk to it plus a bound for all that follows. Landmarks
//! thus need to know nothing of links, and still serve a request that brings its own.

use super::landmarks::Landmarks;
use super::shortcuts::{Shortcut, shortcuts};
use super::walk::{Destination, Walks};
use crate::solver::Cell;
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;

pub(in crate::solver::maze) struct Heuristic<'a> {
    walks: Walks<'a>,
    goals: Destination,
    /// The most promising come first.
    shortcuts: Vec<Shortcut>,
}

impl<'a> Heuristic<'a> {
    pub fn new(graph: &MazeGraph<'a>, goals: &GoalSet, landmarks: Option<&'a Landmarks>) -> Self {
        let walks = Walks::new(graph, landmarks);
        let goals = walks.destination(goals.window(), || goals.open_cells(graph.maze));
        Self {
            shortcuts: shortcuts(graph, &walks, &goals),
            walks,
            goals,
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        let mut bound = self.walks.bound(cell, &self.goals);
        for Shortcut { entrance, onward } in &self.shortcuts {
            if *onward >= bound {
                break;
            }
            // This test is quicker than the landmarks, and rules out most links.
            if onward + self.walks.over_open_ground(cell, entrance) < bound {
                bound = bound.min(onward + self.walks.bound(cell, entrance));
            }
        }
        bound
    }
}
