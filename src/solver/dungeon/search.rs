//! The one search over a dungeon's safe moves: breadth first, and straight ahead before other ways.

use crate::solver::grid::{Adjacency, Route, Size, strides};
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

/// In place of a direction, for a cell that is not in the tree, and for its root.
const UNSEEN: u8 = 8;
const ROOT: u8 = 9;

pub(super) struct BreadthFirst<'a> {
    size: Size,
    work: &'a WorkLimit,
    /// For each cell in reading order, its moves, as the bits of `Directions`.
    moves: Vec<u8>,
    /// The tree of the latest search: the direction in which it entered each cell, in eighths. A row and a cell of padding
    /// lie before and after.
    arrivals: Vec<u8>,
    /// The rows and columns of that tree's cells, in the order found.
    visited: Vec<[u32; 2]>,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(adjacency: &Adjacency, work: &'a WorkLimit) -> Self {
        let size = adjacency.size();
        Self {
            size,
            work,
            moves: adjacency.moves_by_cell(),
            arrivals: vec![UNSEEN; size.cells() + 2 * (size.cols + 1)],
            visited: Vec::new(),
        }
    }

    /// Shows `is_done` each cell with its steps from `origin`, nearest first. Returns the
    /// one that it stops at.
    pub fn spread(
        &mut self,
        origin: Cell,
        heading: Option<Direction>,
        mut is_done: impl FnMut(Cell, u32) -> bool,
    ) -> Result<Option<Cell>> {
        let unpack = |[row, col]: [u32; 2]| Cell::new(row as usize, col as usize);
        let (size, strides, padding) = (self.size, strides(self.size.cols), self.size.cols + 1);
        if self.visited.len() > size.cells() / 16 {
            self.arrivals.fill(UNSEEN);
            self.visited.clear();
        }
        for cell in self.visited.drain(..) {
            self.arrivals[padding + size.index(unpack(cell))] = UNSEEN;
        }
        self.arrivals[padding + size.index(origin)] = ROOT;
        self.visited.push([origin.row as u32, origin.col as u32]);
        if is_done(origin, 0) {
            return Ok(Some(origin));
        }
        let (mut ring, mut steps) = (0..1, 1);
        while !ring.is_empty() {
            self.work.spend(Work(10) * ring.len())?;
            for place in ring.clone() {
                let from = unpack(self.visited[place]);
                let index = size.index(from);
                let near = &mut self.arrivals[index..][..2 * padding + 1];
                let beside = |side: usize| padding.wrapping_add_signed(strides[side]);
                let unseen = Directions::of_sides(true, |side| near[beside(side)] == UNSEEN);
                let mut ways = unseen.and(Directions::of_bits(self.moves[index]));
                let ahead = match near[padding] {
                    ROOT => heading,
                    eighths => Some(Direction::from_eighths(eighths)),
                };
                while let Some(way) = ahead.filter(|&ahead| ways.contains(ahead)).or(ways.first()) {
                    ways = ways.without(way);
                    let to = from.step(way);
                    near[beside(way.side())] = way.eighths();
                    self.visited.push([to.row as u32, to.col as u32]);
                    if is_done(to, steps) {
                        return Ok(Some(to));
                    }
                }
            }
            (ring, steps) = (ring.end..self.visited.len(), steps + 1);
        }
        Ok(None)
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
        let eighths = self.arrivals[self.size.cols + 1 + self.size.index(cell)];
        (eighths < UNSEEN).then(|| Direction::from_eighths(eighths))
    }

    #[inline]
    pub fn allows(&self, from: Cell, way: Direction) -> bool {
        Directions::of_bits(self.moves[self.size.index(from)]).contains(way)
    }

    /// How many cells the latest search found.
    pub fn found(&self) -> usize {
        self.visited.len() - 1
    }
}
