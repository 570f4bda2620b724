//! The one search over a dungeon's safe moves: breadth first, and straight ahead before other ways.

use crate::solver::grid::{Adjacency, Route};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

pub(super) struct BreadthFirst<'a> {
    adjacency: &'a Adjacency,
    work: &'a WorkLimit,
    /// The tree of the latest search: the direction in which it entered each cell. Its root has
    /// none.
    arrivals: Vec<Option<Direction>>,
    /// The rows and columns of that tree's other cells, in the order found.
    visited: Vec<[u32; 2]>,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(adjacency: &'a Adjacency, work: &'a WorkLimit) -> Self {
        Self {
            adjacency,
            work,
            arrivals: vec![None; adjacency.size().cells()],
            visited: Vec::new(),
        }
    }

    /// Shows `is_done` each cell with its steps from `origin`, nearest first. Returns the
    /// one that it stops at.
    pub fn spread(
        &mut self,
        origin: Cell,
        mut heading: Option<Direction>,
        mut is_done: impl FnMut(Cell, u32) -> bool,
    ) -> Result<Option<Cell>> {
        let unpack = |[row, col]: [u32; 2]| Cell::new(row as usize, col as usize);
        let size = self.adjacency.size();
        for cell in self.visited.drain(..) {
            self.arrivals[size.index(unpack(cell))] = None;
        }
        if is_done(origin, 0) {
            return Ok(Some(origin));
        }
        let mut from = origin;
        let (mut steps, mut next, mut ring_end) = (1, 0, 0);
        loop {
            self.work.spend(Work(25))?;
            for direction in heading.into_iter().chain(Direction::ALL) {
                let to = from.step(direction);
                if self.adjacency.allows(from, direction)
                    && to != origin
                    && self.arrival(to).is_none()
                {
                    self.arrivals[size.index(to)] = Some(direction);
                    self.visited.push([to.row as u32, to.col as u32]);
                    if is_done(to, steps) {
                        return Ok(Some(to));
                    }
                }
            }
            if next == ring_end {
                (steps, ring_end) = (steps + 1, self.visited.len());
            }
            let Some(&cell) = self.visited.get(next) else {
                return Ok(None);
            };
            from = unpack(cell);
            heading = self.arrival(from);
            next += 1;
        }
    }

    /// Takes `route` on from its `end` to the nearest target by a shortest way, and returns its new end.
    pub fn extend(
        &mut self,
        route: &mut Route,
        end: Cell,
        is_target: impl Fn(Cell) -> bool,
    ) -> Result<Cell> {
        let target = self.spread(end, route.heading(), |cell, _| is_target(cell))?;
        let target = target.unwrap_or(end);
        let way_back: Vec<_> = self.way_back(target).collect();
        for (_, direction) in way_back.into_iter().rev() {
            route.extend(direction, 1);
        }
        Ok(target)
    }

    /// The latest tree's cells from `cell` up to its root, each with the way that it was entered.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = (Cell, Direction)> {
        let entered = |cell| Some((cell, self.arrival(cell)?));
        std::iter::successors(entered(cell), move |&(cell, way)| {
            entered(cell.step(way.reverse()))
        })
    }

    #[inline]
    pub fn arrival(&self, cell: Cell) -> Option<Direction> {
        self.arrivals[self.adjacency.size().index(cell)]
    }

    /// How many cells the latest search found.
    pub fn found(&self) -> usize {
        self.visited.len()
    }
}
