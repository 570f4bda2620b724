//! The one Dijkstra search. With an estimate of what remains, it is A*.

use super::labels::Labels;
use super::queue::{BucketQueue, Spread};
use crate::solver::grid::{Route, Size};
use crate::solver::{Cancel, Cell, Direction, Directions, Result};

/// The steps between a grid's cells, and their whole-number prices.
pub(super) trait Steps {
    fn size(&self) -> Size;

    fn directions(&self, from: Cell) -> Directions;

    /// Whether the neighbour on `from_side` may step to `cell`. Most steps go both ways.
    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        self.directions(cell).contains(from_side)
    }

    /// The cells are given by their places in reading order.
    fn price(&self, from: usize, to: usize, direction: Direction) -> u64;

    fn spread(&self) -> Spread;

    /// A lower bound on the cost that remains, which no step lowers by more than its price.
    fn estimate(&self, _from: Cell) -> u64 {
        0
    }
}

/// What to do at a cell whose cost has become final.
pub(super) enum Verdict {
    Expand,
    /// Go on, but not through this cell.
    Skip,
    Stop,
}

/// The cheapest costs found so far, from the nearest source.
///
/// A label is `!(2 * cost)` once it is final, and one less until then. So a cheaper way always has
/// a greater label, and any label is greater than the 0 of a cell that has not been reached.
pub(super) struct Dijkstra(Labels);

impl Dijkstra {
    pub fn new(size: Size) -> Self {
        Self(Labels::new(size.cells()))
    }

    /// Shows cells to `judge` with their costs, cheapest total first. Returns the one it stopped
    /// at.
    ///
    /// With an estimate, there must be only one source.
    pub fn search(
        &mut self,
        steps: &impl Steps,
        sources: &[Cell],
        cancel: &Cancel,
        mut judge: impl FnMut(Cell, u64) -> Verdict,
    ) -> Result<Option<Cell>> {
        let size = steps.size();
        let first_total = sources.first().map_or(0, |&source| steps.estimate(source));
        let mut queue = BucketQueue::new(steps.spread(), first_total);
        self.0.wipe();
        for &source in sources {
            self.improve(size.index(source), 0);
            queue.push(first_total, size.index(source) as u32);
        }

        while let Some(index) = queue.pop() {
            let Some(cost) = self.settle(index as usize) else {
                continue;
            };
            cancel.check()?;
            let cell = size.cell_at(index);
            match judge(cell, cost) {
                Verdict::Expand => {}
                Verdict::Skip => continue,
                Verdict::Stop => return Ok(Some(cell)),
            }
            let directions = steps.directions(cell);
            for direction in Direction::ALONG_ROWS_LAST {
                if !directions.contains(direction) {
                    continue;
                }
                let neighbour = cell.step(direction);
                let next = size.index(neighbour);
                let onward = cost + steps.price(index as usize, next, direction);
                if self.improve(next, onward) {
                    queue.push(onward + steps.estimate(neighbour), next as u32);
                }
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
        (label != 0).then_some(!label / 2)
    }

    /// The way from `cell` to the one before it on a cheapest route, `preferred` if that is one.
    /// A source has none. Every price must be above 0.
    #[inline]
    pub fn way_back(
        &self,
        steps: &impl Steps,
        cell: Cell,
        preferred: Option<Direction>,
    ) -> Option<Direction> {
        let size = steps.size();
        let here = size.index(cell);
        let cost = self.cost(here)?;
        let leads_here = |&way: &Direction| {
            let before = size.index(cell.step(way));
            let price = steps.price(before, here, way.reverse());
            self.cost(before)
                .is_some_and(|earlier| earlier + price == cost)
        };
        let ways = preferred.into_iter().chain(Direction::ALL);
        ways.filter(|&way| steps.has_step_into(cell, way))
            .find(leads_here)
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

    /// Labels a cell unless it has been reached as cheaply. Returns whether it did.
    #[inline]
    fn improve(&mut self, index: usize, cost: u64) -> bool {
        let label = !(2 * cost) - 1;
        let is_cheaper = label > self.0.get(index);
        if is_cheaper {
            self.0.set(index, label);
        }
        is_cheaper
    }

    /// Makes a cell's cost final and returns it, unless that was done before.
    #[inline]
    fn settle(&mut self, index: usize) -> Option<u64> {
        let label = self.0.get(index);
        if label % 2 == 1 {
            return None;
        }
        self.0.set(index, label + 1);
        Some(!label / 2)
    }
}
