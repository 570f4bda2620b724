//! A* with block-based jump point search (Harabor and Grastien, ICAPS 2014), for all three kinds of move.
//!
//! Of the many equally cheap routes, only those are searched that *sweep* as early as they can and then *jump*. A jump
//! runs straight, 64 cells at a time, to where a wall's corner offers a new way. A sweep goes cell by cell and jumps
//! sideways from each. Sweeps are diagonal, or vertical under cardinal moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Moves;
use super::pruning::Pruning;
use crate::solver::Directions;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::{Cancel, Result};
use crate::solver::{Cell, Direction};

/// A longer sweep waits its turn in the queue, so that a short query does not scan a whole open map.
const LONGEST_SWEEP: usize = 64;
/// So does one that heads away from the goal and has queued this many cells. Cheaper ways to them may yet be found.
const MOST_QUEUED_IN_PASSING: usize = 3;
/// Long jumps pause at every so many words. Those along one row then meet, and the rest of it is scanned only once.
const WORDS_BETWEEN_PAUSES: usize = 32;
/// The start's cost. It is not 0, which marks a cell that has no label.
const START_COST: u64 = 1;

/// Whole-number prices of a straight and a diagonal step, which order routes exactly.
fn prices(moves: Moves) -> [u64; 2] {
    const UNIT: u64 = 1 << 30;
    match moves {
        Moves::Cardinal => [UNIT, 2 * UNIT],
        // No fraction with a smaller denominator lies between this ratio and √2.
        Moves::Octile => [1_311_738_121, 1_855_077_841],
        // The extra never adds up to a step. It only breaks ties against needless diagonals.
        Moves::King => [UNIT, UNIT + 1],
    }
}

pub(super) struct JumpSearch<'a> {
    rows: &'a BitGrid,
    /// The transposed maze, for vertical jumps.
    columns: BitGrid,
    moves: Moves,
    pruning: &'static Pruning,
    prices: [u64; 2],
    goal: Cell,
    /// For each cell, the least cost found times 8, plus the direction of arrival.
    labels: Vec<u64>,
    /// Which labels to wipe before the next query. Past its capacity, all of them are.
    to_wipe: Vec<u32>,
    queue: BinaryHeap<Reverse<Entry>>,
}

/// The estimated total, the estimated remainder, the row and the column, packed so that one comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    const SIDE_BITS: usize = 20;

    fn new(cell: Cell, cost: u64, remainder: u64) -> Self {
        let tie_break = ((remainder >> 30) << Self::SIDE_BITS | cell.row as u64) << Self::SIDE_BITS
            | cell.col as u64;
        Self(u128::from(cost + remainder) << 64 | u128::from(tie_break))
    }

    fn total(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn cell(self) -> Cell {
        let side = |bits: u128| bits as usize % (1 << Self::SIDE_BITS);
        Cell::new(side(self.0 >> Self::SIDE_BITS), side(self.0))
    }
}

impl<'a> JumpSearch<'a> {
    pub fn new(open: &'a BitGrid, moves: Moves) -> Self {
        let cells = open.size().cells();
        Self {
            rows: open,
            columns: open.transposed(),
            moves,
            pruning: Pruning::of(moves),
            prices: prices(moves),
            goal: Cell::new(0, 0),
            labels: vec![0; cells],
            to_wipe: Vec::with_capacity(cells / 8 + 1),
            queue: BinaryHeap::new(),
        }
    }

    /// A lower bound on how many cells the last query labelled.
    pub fn labelled(&self) -> usize {
        self.to_wipe.len()
    }

    /// `start` and `goal` must be open.
    pub fn cheapest(&mut self, start: Cell, goal: Cell, cancel: &Cancel) -> Result<Option<Route>> {
        self.reset(goal);
        self.improve(start, START_COST, Direction::EAST);
        self.enqueue(start, START_COST);
        while let Some(Reverse(entry)) = self.queue.pop() {
            cancel.check()?;
            let cell = entry.cell();
            let (cost, arrival) = self.label(cell);
            if cost + self.remainder(cell) != entry.total() {
                continue;
            }
            if cell == goal {
                return Ok(Some(self.trace_back(start)));
            }
            let ways = if cell == start {
                self.pruning.legal[self.rows.neighbourhood(cell)]
            } else {
                self.onward(cell, arrival)
            };
            ways.and(self.pruning.jumps)
                .for_each(|direction| self.jump(cell, cost, direction));
            ways.and(self.pruning.sweeps)
                .for_each(|direction| self.sweep(cell, cost, direction, entry.total()));
        }
        Ok(None)
    }

    fn reset(&mut self, goal: Cell) {
        if self.to_wipe.len() == self.to_wipe.capacity() {
            self.labels.fill(0);
        } else {
            self.to_wipe
                .iter()
                .for_each(|&index| self.labels[index as usize] = 0);
        }
        self.to_wipe.clear();
        self.queue.clear();
        self.goal = goal;
    }

    #[inline]
    fn onward(&self, cell: Cell, arrival: Direction) -> Directions {
        self.pruning.onward[usize::from(arrival.eighths())][self.rows.neighbourhood(cell)]
    }

    /// `total` is the estimate for a whole route through `at`.
    fn sweep(&mut self, mut at: Cell, mut cost: u64, direction: Direction, total: u64) {
        let crowded = self.queue.len() + MOST_QUEUED_IN_PASSING;
        for steps in 1.. {
            (at, cost) = (at.step(direction), cost + self.price(direction));
            if !self.improve(at, cost, direction) {
                return;
            }
            let ways = self.onward(at, direction);
            let must_wait = steps == LONGEST_SWEEP
                || self.queue.len() >= crowded && cost + self.remainder(at) > total;
            if at == self.goal
                || must_wait
                || !ways.and(self.pruning.sweeps).without(direction).is_empty()
            {
                return self.enqueue(at, cost);
            }
            ways.and(self.pruning.jumps)
                .for_each(|sideways| self.jump(at, cost, sideways));
            if !ways.contains(direction) {
                return;
            }
        }
    }

    #[inline]
    fn jump(&mut self, from: Cell, cost: u64, direction: Direction) {
        let swap = |cell: Cell| Cell::new(cell.col, cell.row);
        let king = self.moves == Moves::King;
        let steps = match direction {
            Direction::EAST => scan::<true>(self.rows, from, self.goal, king),
            Direction::WEST => scan::<false>(self.rows, from, self.goal, king),
            Direction::SOUTH => scan::<true>(&self.columns, swap(from), swap(self.goal), king),
            _ => scan::<false>(&self.columns, swap(from), swap(self.goal), king),
        };
        if let Some(steps) = steps {
            let (to, cost) = (
                from.advance(direction, steps),
                cost + steps as u64 * self.price(direction),
            );
            if self.improve(to, cost, direction) {
                self.enqueue(to, cost);
            }
        }
    }

    #[inline]
    fn price(&self, direction: Direction) -> u64 {
        self.prices[usize::from(direction.is_diagonal())]
    }

    /// The cost from `cell` to the goal if there were no walls.
    #[inline]
    fn remainder(&self, cell: Cell) -> u64 {
        let (down, across) = (
            cell.row.abs_diff(self.goal.row),
            cell.col.abs_diff(self.goal.col),
        );
        down.abs_diff(across) as u64 * self.prices[0] + down.min(across) as u64 * self.prices[1]
    }

    #[inline]
    fn label(&self, cell: Cell) -> (u64, Direction) {
        let label = self.labels[self.rows.size().index(cell)];
        (label / 8, Direction::from_eighths(label as u8))
    }

    /// Labels `cell` unless it has been reached as cheaply. Returns whether it did.
    #[inline]
    fn improve(&mut self, cell: Cell, cost: u64, arrival: Direction) -> bool {
        let index = self.rows.size().index(cell);
        let known = self.labels[index] / 8;
        if known != 0 && known <= cost {
            return false;
        }
        if self.to_wipe.len() < self.to_wipe.capacity() {
            self.to_wipe.push(index as u32);
        }
        self.labels[index] = cost * 8 + u64::from(arrival.eighths());
        true
    }

    #[inline]
    fn enqueue(&mut self, cell: Cell, cost: u64) {
        self.queue
            .push(Reverse(Entry::new(cell, cost, self.remainder(cell))));
    }

    /// Walks back along each jump until a label accounts for the cost that is left.
    fn trace_back(&self, start: Cell) -> Route {
        let mut route = Route::starting_at(self.goal);
        let mut at = self.goal;
        let (mut cost, mut arrival) = self.label(at);
        while at != start {
            route.extend(arrival.reverse(), 1);
            (at, cost) = (at.step(arrival.reverse()), cost - self.price(arrival));
            let (known, came_by) = self.label(at);
            if known == cost {
                arrival = came_by;
            }
        }
        route.reversed()
    }
}

/// The steps along a row to the goal, or the next place to turn or pause. `None` if a wall comes first.
#[inline(always)]
fn scan<const EASTWARD: bool>(open: &BitGrid, from: Cell, goal: Cell, king: bool) -> Option<usize> {
    let words = open.words();
    let origin = open.bit_index(from);
    let mut at = origin / 64;
    let mut ahead = if EASTWARD {
        !1 << (origin % 64)
    } else {
        (1 << (origin % 64)) - 1
    };
    let stop = loop {
        let stops: u64 = (!words[at]
            | turns::<EASTWARD>(open, at - open.stride(), king)
            | turns::<EASTWARD>(open, at + open.stride(), king))
            & ahead;
        if stops != 0 {
            break at * 64
                + if EASTWARD {
                    stops.trailing_zeros()
                } else {
                    stops.ilog2()
                } as usize;
        }
        (at, ahead) = (if EASTWARD { at + 1 } else { at - 1 }, u64::MAX);
        if at.is_multiple_of(WORDS_BETWEEN_PAUSES)
            && at.abs_diff(origin / 64) > WORDS_BETWEEN_PAUSES
        {
            break at * 64 + if EASTWARD { 0 } else { 63 };
        }
    };
    let steps = stop.abs_diff(origin);
    let to_goal = if EASTWARD {
        goal.col.wrapping_sub(from.col)
    } else {
        from.col.wrapping_sub(goal.col)
    };
    if goal.row == from.row && to_goal <= steps {
        Some(to_goal)
    } else {
        open.bit(stop).then_some(steps)
    }
}

/// Where the word at `side`, in the row beside a scan, offers a turn. A king turns just before the wall there ends, and
/// other moves just after.
#[inline(always)]
fn turns<const EASTWARD: bool>(open: &BitGrid, side: usize, king: bool) -> u64 {
    let (here, next) = (
        open.words()[side],
        if king == EASTWARD {
            open.east_of(side)
        } else {
            open.west_of(side)
        },
    );
    if king { !here & next } else { here & !next }
}
