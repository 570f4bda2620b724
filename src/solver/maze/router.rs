//! Many route queries on one maze.

use std::fmt;

use super::jump::JumpSearch;
use super::moves::Moves;
use super::straighten::straighten;
use super::world::Maze;
use crate::solver::Cell;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::{Cancel, Error};

/// Each takes one bit for each cell of the maze.
const MAX_REGIONS: usize = 16;

/// One thread's scratch space for route queries on a maze. [`Maze::router`] makes it.
pub struct Router<'a> {
    pub(super) maze: &'a Maze,
    pub(super) moves: Moves,
    search: JumpSearch<'a>,
    /// Large regions that a search has exhausted in vain. Later queries into or out of them need no
    /// search.
    regions: Vec<BitGrid>,
}

impl Maze {
    /// Makes room for any number of route queries.
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router {
            maze: self,
            moves,
            search: JumpSearch::new(self, moves),
            regions: Vec::new(),
        }
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl Router<'_> {
    /// A cheapest route, if there is one. It is an error for `start` or `goal` to lie outside the
    /// maze.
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
                .allows(|near| self.maze.open.get(from.step(near)), direction)
        };
        Ok(route.map(|route| straighten(&route, allows)))
    }
}
