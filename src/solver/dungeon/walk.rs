//! A walk over a set of pieces, in time linear in the dungeon's size.
//!
//! Going to the nearest piece each time looks natural, but its searches can add up to quadratic
//! time. So they have a budget, and any pieces left after it are visited by one tour of a
//! breadth-first tree.

use crate::solver::grid::{Adjacency, BitGrid, Route};
use crate::solver::{Cell, Direction};
use crate::solver::{Result, Work, WorkLimit};

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// How many cells the searches for nearest pieces may visit in all.
    pub search_budget: usize,
    pub max_turns: usize,
}

pub(super) fn search_budget(reachable_cells: usize) -> usize {
    2 * reachable_cells + 1_000_000
}

/// Every one of `pieces` must be reachable from `start`.
pub(super) fn walk(
    adjacency: &Adjacency,
    start: Cell,
    pieces: BitGrid,
    limits: Limits,
    work: &WorkLimit,
) -> Result<Option<Route>> {
    let mut walker = Walker {
        adjacency,
        work,
        pieces_left: pieces.count(),
        pieces,
        at: start,
        route: Route::starting_at(start),
        arrivals: vec![None; adjacency.size().cells()],
        visited: Vec::new(),
    };
    let too_winding = |walker: &Walker| walker.route.legs().len() > limits.max_turns;
    let mut searched = 0;
    while walker.pieces_left > 0 && searched < limits.search_budget && !too_winding(&walker) {
        searched += walker.go_to_nearest()?;
    }
    if walker.pieces_left > 0 && !too_winding(&walker) {
        let mut branches = walker.branches_to_pieces()?;
        while walker.pieces_left > 0 && !too_winding(&walker) {
            work.spend(Work(25))?;
            walker.step_along_tree(&mut branches);
        }
    }
    Ok((!too_winding(&walker)).then_some(walker.route))
}

struct Walker<'a> {
    adjacency: &'a Adjacency,
    work: &'a WorkLimit,
    pieces: BitGrid,
    pieces_left: usize,
    at: Cell,
    route: Route,
    /// The tree of the latest search: the direction in which it entered each cell. Its root has
    /// none.
    arrivals: Vec<Option<Direction>>,
    /// The rows and columns of that tree's cells, in the order found.
    visited: Vec<[u32; 2]>,
}

impl Walker<'_> {
    fn arrival(&mut self, cell: Cell) -> &mut Option<Direction> {
        &mut self.arrivals[self.adjacency.size().index(cell)]
    }

    fn step(&mut self, direction: Direction) {
        self.route.extend(direction, 1);
        self.at = self.at.step(direction);
        self.pieces_left -= usize::from(self.pieces.get(self.at));
        self.pieces.clear(self.at);
    }

    /// Searches breadth first, straight ahead before other ways, until it has met `wanted` pieces.
    /// Returns the last.
    fn search(&mut self, mut wanted: usize) -> Result<Cell> {
        let unpack = |[row, col]: [u32; 2]| Cell::new(row as usize, col as usize);
        while let Some(cell) = self.visited.pop() {
            *self.arrival(unpack(cell)) = None;
        }
        let mut from = self.at;
        let mut heading = self.route.heading();
        for next in 0.. {
            self.work.spend(Work(25))?;
            for direction in heading.into_iter().chain(Direction::ALL) {
                let to = from.step(direction);
                if self.adjacency.allows(from, direction)
                    && to != self.at
                    && self.arrival(to).is_none()
                {
                    *self.arrival(to) = Some(direction);
                    self.visited.push([to.row as u32, to.col as u32]);
                    wanted -= usize::from(self.pieces.get(to));
                    if wanted == 0 {
                        return Ok(to);
                    }
                }
            }
            from = unpack(self.visited[next]);
            heading = *self.arrival(from);
        }
        Ok(from)
    }

    /// Returns how many cells it had to search.
    fn go_to_nearest(&mut self) -> Result<usize> {
        let mut cell = self.search(1)?;
        let mut way_back = Vec::new();
        while let Some(direction) = *self.arrival(cell) {
            way_back.push(direction);
            cell = cell.step(direction.reverse());
        }
        for direction in way_back.into_iter().rev() {
            self.step(direction);
        }
        Ok(self.visited.len())
    }

    /// Grows one tree over all pieces that are left, and returns the cells of it that lead to one.
    fn branches_to_pieces(&mut self) -> Result<BitGrid> {
        self.search(self.pieces_left)?;
        let size = self.adjacency.size();
        let mut branches = BitGrid::empty(size);
        for mut cell in self.pieces.cells() {
            while let Some(direction) =
                self.arrivals[size.index(cell)].filter(|_| !branches.get(cell))
            {
                branches.set(cell);
                cell = cell.step(direction.reverse());
            }
        }
        Ok(branches)
    }

    /// Enters a branch that has not been walked yet, or else goes back towards the root.
    fn step_along_tree(&mut self, branches: &mut BitGrid) {
        let at = self.at;
        let mut ways = self.route.heading().into_iter().chain(Direction::ALL);
        let onward = ways
            .find(|&way| branches.get(at.step(way)) && *self.arrival(at.step(way)) == Some(way));
        let back = self.arrival(at).map(Direction::reverse);
        self.step(
            onward
                .or(back)
                .expect("a piece that is left lies on a branch that has not been walked"),
        );
        branches.clear(self.at);
    }
}
