//! Many route queries on one maze.

use super::jump::JumpSearch;
use super::straighten::straighten;
use super::{Maze, Moves};
use crate::solver::Cell;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::{Cancel, Error};

/// Each takes one bit for each cell of the maze.
const MAX_REGIONS: usize = 16;

/// A maze made ready for route queries, by [`Maze::router`].
pub struct Router<'a> {
    maze: &'a Maze,
    moves: Moves,
    search: JumpSearch<'a>,
    /// Large regions that a search has exhausted in vain. Later queries into or out of them need no search.
    regions: Vec<BitGrid>,
}

impl<'a> Router<'a> {
    pub(super) fn new(maze: &'a Maze, moves: Moves) -> Self {
        Self {
            maze,
            moves,
            search: JumpSearch::new(&maze.open, moves),
            regions: Vec::new(),
        }
    }

    /// A cheapest route, if there is one. It is an error for `start` or `goal` to lie outside the maze.
    pub fn route(
        &mut self,
        start: Cell,
        goal: Cell,
        cancel: &Cancel,
    ) -> Result<Option<Route>, Error> {
        if self.maze.blocked_end(start, goal)?.is_some()
            || self
                .regions
                .iter()
                .any(|region| region.get(start) != region.get(goal))
        {
            return Ok(None);
        }
        let route = self.search.cheapest(start, goal, cancel)?;
        let was_costly = self.search.labelled() > self.maze.size().cells() / 256;
        if route.is_none() && was_costly && self.regions.len() < MAX_REGIONS {
            self.regions
                .push(self.maze.region(start, self.moves, cancel)?);
        }
        let allows = |from: Cell, direction| {
            self.moves
                .allows(|near| self.maze.is_open(from.step(near)), direction)
        };
        Ok(route.map(|route| straighten(&route, allows)))
    }
}
