//! Subgoals, and which of them a cell sees (Uras, Koenig and Hernández, ICAPS 2013).
//!
//! A subgoal is an open cell diagonally next to a wall's outer corner. Two cells see each other if
//! every route that would be cheapest on open ground is open, and passes no other subgoal. Some
//! cheapest route between any two cells leads from one subgoal in sight to the next.
//!
//! ```text
//! . s . . s .
//! . . # # . .
//! . s . . s .
//! ```

use crate::solver::grid::BitGrid;
use crate::solver::maze::data::Moves;
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

const DIAGONALS: [Direction; 4] = [
    Direction::SOUTH_EAST,
    Direction::SOUTH_WEST,
    Direction::NORTH_WEST,
    Direction::NORTH_EAST,
];
/// One step along a diagonal, with its two looks to the side.
const WORK_FOR_A_STEP: Work = Work(25);

pub(super) struct Subgoals {
    open: BitGrid,
    cells: BitGrid,
    /// For each word of `cells`, how many subgoals come before it.
    counts: Vec<u32>,
    /// The open cells that are not subgoals.
    clear: BitGrid,
    /// The same, transposed.
    clear_columns: BitGrid,
}

impl Subgoals {
    pub fn find(open: &BitGrid, work: &WorkLimit) -> Result<Self> {
        work.spend(Work(40) * open.words().len())?;
        let floor = open.words();
        let cells = open.derive(|at| {
            // A corner in the next row, with floor on both sides of it.
            let corners_in = |next_row: usize| {
                let east = open.east_of(at) & !open.east_of(next_row);
                let west = open.west_of(at) & !open.west_of(next_row);
                floor[next_row] & (east | west)
            };
            floor[at] & (corners_in(at - open.stride()) | corners_in(at + open.stride()))
        });
        let mut counts = Vec::with_capacity(floor.len());
        let mut count = 0;
        for word in cells.words() {
            counts.push(count);
            count += word.count_ones();
        }
        let clear = open.without(&cells);
        Ok(Self {
            open: open.clone(),
            cells,
            counts,
            clear_columns: clear.transposed(),
            clear,
        })
    }

    /// The grid that they were found in.
    pub fn open(&self) -> &BitGrid {
        &self.open
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells()
    }

    pub fn count(&self) -> usize {
        self.cells.count()
    }

    /// The cell's place among `cells`, if it is a subgoal.
    #[inline]
    pub fn number_of(&self, cell: Cell) -> Option<usize> {
        let bit = self.cells.bit_index(cell);
        if !self.cells.bit(bit) {
            return None;
        }
        let earlier = self.cells.words()[bit / 64] & ((1 << (bit % 64)) - 1);
        Some((self.counts[bit / 64] + earlier.count_ones()) as usize)
    }

    pub fn byte_count(&self) -> usize {
        3 * self.cells.byte_count()
            + self.clear_columns.byte_count()
            + size_of_val(&self.counts[..])
    }

    /// Shows `found` the number of each subgoal that a route from `end` may come to first.
    pub fn first_from(
        &self,
        end: Cell,
        work: &WorkLimit,
        mut found: impl FnMut(usize),
    ) -> Result<()> {
        let Some(number) = self.number_of(end) else {
            return self.in_sight(end, work, |number, _| found(number));
        };
        found(number);
        Ok(())
    }

    /// Shows `found` the number and the cell of each subgoal that `from` sees.
    ///
    /// It walks each diagonal, and looks to both sides from every step. A look reaches no farther than
    /// the one before it, since whatever stopped that one would be in the way.
    pub fn in_sight(
        &self,
        from: Cell,
        work: &WorkLimit,
        mut found: impl FnMut(usize, Cell),
    ) -> Result<()> {
        let mut report = |cell| {
            if let Some(number) = self.number_of(cell) {
                found(number, cell);
            }
        };
        let mut clearances = [0; 8];
        for straight in DIAGONALS.map(|diagonal| diagonal.turn(1)) {
            let clearance = self.clearance(from, straight, usize::MAX);
            clearances[straight.side()] = clearance;
            report(from.advance(straight, clearance + 1));
        }
        let mut steps = 4;
        for diagonal in DIAGONALS {
            let sides = [diagonal.turn(-1), diagonal.turn(1)];
            let mut reaches = sides.map(|side| clearances[side.side()]);
            let mut at = from;
            while Moves::Octile.allows(|way| self.open.get(at.step(way)), diagonal) {
                at = at.step(diagonal);
                steps += 1;
                if !self.clear.get(at) {
                    report(at);
                    break;
                }
                for (side, reach) in sides.into_iter().zip(&mut reaches) {
                    let clearance = self.clearance(at, side, *reach);
                    if clearance < *reach {
                        *reach = clearance;
                        report(at.advance(side, clearance + 1));
                    }
                }
            }
        }
        work.spend(WORK_FOR_A_STEP * steps)
    }

    /// How many cells lie between `from` and the next wall or subgoal, but at most `most`.
    #[inline(always)]
    fn clearance(&self, from: Cell, straight: Direction, most: usize) -> usize {
        match straight {
            Direction::EAST => run_after(&self.clear, from, most),
            Direction::WEST => run_before(&self.clear, from, most),
            Direction::SOUTH => run_after(&self.clear_columns, from.transposed(), most),
            _ => run_before(&self.clear_columns, from.transposed(), most),
        }
    }
}

/// How many members follow `cell` in its row without a gap, but at most `most`.
#[inline(always)]
fn run_after(set: &BitGrid, cell: Cell, most: usize) -> usize {
    let first = set.bit_index(cell) + 1;
    let mut bit = first;
    loop {
        let ones = (set.words()[bit / 64] >> (bit % 64)).trailing_ones() as usize;
        bit += ones;
        if ones == 0 || !bit.is_multiple_of(64) || bit - first >= most {
            return (bit - first).min(most);
        }
    }
}

/// The same for those that come before it.
#[inline(always)]
fn run_before(set: &BitGrid, cell: Cell, most: usize) -> usize {
    let first = set.bit_index(cell) - 1;
    let mut bit = first;
    loop {
        let ones = (set.words()[bit / 64] << (63 - bit % 64)).leading_ones() as usize;
        bit -= ones;
        if ones == 0 || bit % 64 != 63 || first - bit >= most {
            return (first - bit).min(most);
        }
    }
}
