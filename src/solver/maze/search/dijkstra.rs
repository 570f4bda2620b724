//! The one Dijkstra search. With an estimate of what remains, it is A*.

use super::around::{Around, strides};
use super::labels::Labels;
use super::queue::{BucketQueue, Spread};
use crate::solver::grid::{Route, Size};
use crate::solver::{Cancel, Cell, Direction, Directions, Result};

/// The steps between a grid's cells, and their whole-number prices.
pub(in crate::solver::maze) trait Steps {
    fn size(&self) -> Size;

    fn has_diagonals(&self) -> bool {
        false
    }

    fn exits(&self, from: Cell) -> Directions;

    /// Whether the neighbour on `from_side` may step to `cell`. Most steps go both ways.
    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        self.exits(cell).contains(from_side)
    }

    /// The prices of the steps from a cell, which is given by its place in reading order. Where
    /// there is no step, any price will do.
    fn exit_prices(&self, from: usize) -> Around<u64>;

    /// The same for the steps into it. Most cost the same both ways.
    #[inline]
    fn entrance_prices(&self, to: usize) -> Around<u64> {
        self.exit_prices(to)
    }

    fn spread(&self) -> Spread;
}

/// What to do at a cell whose cost has become final.
pub(in crate::solver::maze) enum Verdict {
    Expand,
    /// Go on, but not through this cell.
    Skip,
    Stop,
}

/// The cheapest costs found so far, from the nearest source.
///
/// A label is `SOURCE - 2 * cost`, and one more once it is final. So a cheaper way always has a
/// greater label, and any label is greater than the 0 of a cell that has not been reached.
pub(in crate::solver::maze) struct Dijkstra(Labels);

/// It leaves room above it, so that adding a price to a label cannot overflow.
const SOURCE: u64 = 3 << 62;

impl Dijkstra {
    pub fn new(size: Size) -> Self {
        Self(Labels::new(size.cells()))
    }

    /// Shows cells to `judge` with their costs, cheapest first. Returns the one it stopped at.
    pub fn search(
        &mut self,
        steps: &impl Steps,
        sources: &[Cell],
        cancel: &Cancel,
        judge: impl FnMut(Cell, u64) -> Verdict,
    ) -> Result<Option<Cell>> {
        let queue = self.begin(steps.size(), sources, steps.spread(), 0);
        self.run(steps, queue, |_| 0, cancel, judge)
    }

    /// As `search`, in the order of the cost plus an `estimate` of what remains. No step may lower
    /// the estimate by more than its price, or raise it by more than the dearest step's.
    pub fn search_guided(
        &mut self,
        steps: &impl Steps,
        start: Cell,
        estimate: impl Fn(Cell) -> u64,
        cancel: &Cancel,
        judge: impl FnMut(Cell, u64) -> Verdict,
    ) -> Result<Option<Cell>> {
        let spread = Spread {
            slack: 1,
            widest_step: 2 * steps.spread().widest_step,
        };
        let queue = self.begin(steps.size(), &[start], spread, estimate(start));
        self.run(steps, queue, estimate, cancel, judge)
    }

    fn begin(&mut self, size: Size, sources: &[Cell], spread: Spread, total: u64) -> BucketQueue {
        let mut queue = BucketQueue::new(spread, total);
        self.0.wipe();
        for &source in sources {
            self.0.set(size.index(source), SOURCE);
            queue.push(total, size.index(source) as u32);
        }
        queue
    }

    /// Makes one cell final at a time, and labels each neighbour that is cheaper to reach through it.
    fn run(
        &mut self,
        steps: &impl Steps,
        mut queue: BucketQueue,
        estimate: impl Fn(Cell) -> u64,
        cancel: &Cancel,
        mut judge: impl FnMut(Cell, u64) -> Verdict,
    ) -> Result<Option<Cell>> {
        let size = steps.size();
        let strides = strides(size.cols);
        while let Some(index) = queue.pop() {
            let here = index as usize;
            let label = self.0.get(here);
            // A cell is queued again each time that it gets cheaper, and only its first turn counts.
            if is_final(label) {
                continue;
            }
            self.0.replace(here, label + 1);
            cancel.check()?;
            let cell = size.cell_at(index);
            match judge(cell, cost_of(label)) {
                Verdict::Expand => {}
                Verdict::Skip => continue,
                Verdict::Stop => return Ok(Some(cell)),
            }

            let exits = steps.exits(cell);
            let labels = self.0.around(here, size.cols);
            let prices = steps.exit_prices(here);
            // A step lowers a label by twice its price, and the greater label is the cheaper.
            let is_cheaper = |side: usize| labels[side] + 2 * prices[side] < label;
            let cheaper = Directions::of_sides(steps.has_diagonals(), is_cheaper);
            // The step along the row comes last, so the next tie lies beside this cell in memory.
            for side in cheaper.and(exits).sides_backwards() {
                let next = here.wrapping_add_signed(strides[side]);
                let onward = label - 2 * prices[side];
                self.0.set(next, onward);
                let remainder = estimate(cell.step(Direction::ALL[side]));
                queue.push(cost_of(onward) + remainder, next as u32);
            }
        }
        Ok(None)
    }

    /// A lower bound on how many cells the last search labelled.
    pub fn labelled(&self) -> usize {
        self.0.count()
    }

    /// The cost of the cheapest way found to a cell.
    #[inline]
    pub fn cost(&self, index: usize) -> Option<u64> {
        let label = self.0.get(index);
        (label != 0).then(|| cost_of(label))
    }

    /// A test of whether the neighbour on a side comes just before `cell` on some cheapest route.
    /// The cost of `cell` must be final.
    #[inline(always)]
    pub fn leads_to(&self, steps: &impl Steps, cell: Cell) -> impl Fn(usize) -> bool {
        let size = steps.size();
        let here = size.index(cell);
        let label = self.0.get(here);
        let labels = self.0.around(here, size.cols);
        let prices = steps.entrance_prices(here);
        #[inline(always)]
        move |side| {
            label + 2 * prices[side] == labels[side]
                && steps.has_step_into(cell, Direction::ALL[side])
        }
    }

    /// The way from `cell` to the one before it on a cheapest route, `preferred` if that is one.
    /// A source has none. Every price must be above 0.
    #[inline(always)]
    pub fn way_back(
        &self,
        steps: &impl Steps,
        cell: Cell,
        preferred: Option<Direction>,
    ) -> Option<Direction> {
        let leads_here = self.leads_to(steps, cell);
        if preferred.is_some_and(|way| leads_here(way.side())) {
            return preferred;
        }
        let side = (0..8).find(|&side| leads_here(side))?;
        Some(Direction::ALL[side])
    }

    /// A cheapest route from a source to `end`, which turns only when it must.
    pub fn route_to(&self, steps: &impl Steps, end: Cell) -> Route {
        let mut route = Route::starting_at(end);
        let mut at = end;
        while let Some(direction) = self.way_back(steps, at, route.heading()) {
            route.extend(direction, 1);
            at = at.step(direction);
        }
        route.reversed()
    }
}

#[inline]
fn is_final(label: u64) -> bool {
    label % 2 == 1
}

#[inline]
fn cost_of(label: u64) -> u64 {
    SOURCE / 2 - label / 2
}
