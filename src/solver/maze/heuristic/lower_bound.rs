//! A lower bound on the weight from a cell to the nearest of some goals.
//!
//! A route is either a walk, or it first walks to some link. So the bound for a cell is the least of
//! the walk to a goal and, for each link, the walk to it plus a bound for all that follows. Landmarks
//! thus need to know nothing of links, and still serve a request that brings its own.

use super::landmarks::Landmarks;
use super::perimeter::Perimeter;
use super::shortcuts::{Shortcut, shortcuts};
use super::walk::{Destination, Walks};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::{Cell, Result, WorkLimit};

pub(in crate::solver::maze) struct Heuristic<'a> {
    walks: Walks<'a>,
    goals: Destination,
    /// The most promising come first.
    shortcuts: Vec<Shortcut>,
    /// Whether any of those is an opening.
    has_openings: bool,
}

impl<'a> Heuristic<'a> {
    /// With a `perimeter_area`, it first searches about so many cells around the goals.
    pub fn new(
        graph: &MazeGraph<'a>,
        goals: &GoalSet,
        landmarks: Option<&'a Landmarks>,
        perimeter_area: Option<usize>,
        work: &WorkLimit,
    ) -> Result<Self> {
        let walks = Walks::new(graph, landmarks);
        let (window, cells) = (goals.window(), goals.open_cells(graph.maze));
        let goals = match perimeter_area {
            Some(area) => {
                let perimeter = Perimeter::around(&cells.collect::<Vec<_>>(), area, graph, work)?;
                walks.destination_inside(window, perimeter)
            }
            None => walks.destination(window, cells),
        };
        Ok(Self {
            shortcuts: shortcuts(graph, &walks, &goals),
            has_openings: !walks.openings().is_empty(),
            walks,
            goals,
        })
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        let holds = |shortcut: &&Shortcut| shortcut.is_opening && shortcut.entrance.may_hold(cell);
        if self.has_openings
            && let Some(opening) = self.shortcuts.iter().find(holds)
        {
            return opening.onward;
        }
        let mut bound = self.walks.bound(cell, &self.goals);
        for Shortcut {
            entrance, onward, ..
        } in &self.shortcuts
        {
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
