//! The route over heights with the least climbing, and of those the fewest steps.
//!
//! One search finds the least climbing. A second finds the fewest steps, and takes only tight steps:
//! those that lie on a route with that least climbing. Each search covers all the level ground that
//! it meets, so a route with no detour is tried first, which is much quicker.

use super::search::{Dijkstra, Graph, Labels, Visit, WeightRange};
use crate::solver::grid::{Around, BitGrid, Route, Size, around};
use crate::solver::{Cell, Direction, Directions, Error, Refusal, Result, Stop, Work, WorkLimit};

pub(crate) const LARGEST_HEIGHT: u64 = 1_000_000;

/// A height for each cell. There are no walls, and moves are cardinal.
///
/// ```
/// use wayfare::{Cancel, Cell, Heights};
///
/// let heights = Heights::from_rows(&[[0, 9, 0], [0, 1, 0]])?;
/// let route = heights.climb(Cell::new(0, 0), Cell::new(0, 2), &Cancel::default())?;
/// assert_eq!((route.cost(), route.steps()), (2.0, 4));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heights {
    pub(crate) size: Size,
    /// In reading order.
    pub(crate) values: Vec<i32>,
}

impl Heights {
    /// Heights from their rows.
    ///
    /// # Errors
    ///
    /// If there are no cells, if the rows differ in length, or if a height is beyond ±1,000,000.
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Result<Self> {
        let size = Size::of_rows(rows)?;
        let values: Vec<i32> = rows.iter().flat_map(AsRef::as_ref).copied().collect();
        let is_too_large = |height: &i32| u64::from(height.unsigned_abs()) > LARGEST_HEIGHT;
        if let Some(index) = values.iter().position(is_too_large) {
            let message = format!("The height {} is beyond ±{LARGEST_HEIGHT}.", values[index]);
            return Err(Error::refused(Refusal::NotACell, message).at(size.cell_at(index as u32)));
        }
        Ok(Self { size, values })
    }

    /// The route with the least climbing, and of those the fewest steps. Its cost is the sum of its
    /// changes in height, both up and down.
    ///
    /// # Errors
    ///
    /// If `start` or `goal` lies outside the grid, or the call is stopped.
    pub fn climb(&self, start: Cell, goal: Cell, stop: &impl Stop) -> Result<Route> {
        let work = &*stop.to_work_limit();
        self.size.check_inside("start", &[start])?;
        self.size.check_inside("goal", &[goal])?;
        if let Some(route) = self.monotone_route(start, goal, work)? {
            return Ok(route);
        }
        let mut dijkstra = Dijkstra::new(Labels::new(self.size.cells()));
        let least = self.least_climbing(&mut dijkstra, start, goal, work)?;
        let route = self.fewest_tight_steps(dijkstra, start, goal, work)?;
        Ok(route.costing(least as f64))
    }

    /// A route with no detour that only rises or only falls. No route climbs less or is shorter.
    fn monotone_route(&self, start: Cell, goal: Cell, work: &WorkLimit) -> Result<Option<Route>> {
        let height = |cell| self.values[self.size.index(cell)];
        let first = height(start);
        let is_monotone = |cell: Cell, from_side| {
            let before = height(cell.step(from_side));
            let after = height(cell);
            let rises = first <= before && before <= after;
            let falls = first >= before && before >= after;
            rises || falls
        };
        let route = route_without_detour(self.size, start, goal, work, is_monotone)?;
        let cost = first.abs_diff(height(goal));
        Ok(route.map(|route| route.costing(cost.into())))
    }

    /// The least climbing to `goal`. It leaves in `dijkstra` the cost of each cell that is as cheap.
    fn least_climbing(
        &self,
        dijkstra: &mut Dijkstra,
        start: Cell,
        goal: Cell,
        work: &WorkLimit,
    ) -> Result<u64> {
        // Level steps are free, so a shorter way may lead through any cell as cheap as the goal.
        let mut least = u64::MAX;
        dijkstra.search(self, &[start], work, |cell, cost| {
            if cell == goal {
                least = cost;
            }
            if cost > least {
                Visit::Stop
            } else {
                Visit::Expand
            }
        })?;
        Ok(least)
    }

    /// The shortest route of tight steps. `dijkstra` must hold the costs from `least_climbing`.
    fn fewest_tight_steps(
        &self,
        mut dijkstra: Dijkstra,
        start: Cell,
        goal: Cell,
        work: &WorkLimit,
    ) -> Result<Route> {
        let is_tight = |cell, from_side: Direction| {
            let leads_here = dijkstra.leads_to(self, cell);
            leads_here(from_side.side())
        };
        if let Some(route) = route_without_detour(self.size, start, goal, work, is_tight)? {
            return Ok(route);
        }

        let tight = TightSteps::find(self, &dijkstra, goal, work)?;
        dijkstra.search(&tight, &[start], work, |cell, _| {
            if cell == goal {
                Visit::Stop
            } else {
                Visit::Expand
            }
        })?;
        Ok(dijkstra.route_to(&tight, goal))
    }

    pub(crate) fn byte_count(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// The lowest and the highest.
    pub(crate) fn extremes(&self) -> (i32, i32) {
        let lowest = self.values.iter().copied().fold(i32::MAX, i32::min);
        let highest = self.values.iter().copied().fold(i32::MIN, i32::max);
        (lowest, highest)
    }
}

impl Graph for Heights {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn successors(&self, from: Cell) -> Directions {
        Directions::of(|way| self.has_step_into(from, way))
    }

    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        !from_side.is_diagonal() && self.size.contains(cell.step(from_side))
    }

    #[inline(always)]
    fn weights_from(&self, from: usize) -> Around<u64> {
        let heights = around(&self.values, from, self.size.cols);
        std::array::from_fn(|side| self.values[from].abs_diff(heights[side]).into())
    }

    fn weight_range(&self) -> WeightRange {
        let (lowest, highest) = self.extremes();
        WeightRange {
            slack: 1,
            widest_step: highest.abs_diff(lowest).into(),
        }
    }
}

/// A route on which every step leads nearer to `goal`, so that none has fewer steps. `may_enter`
/// says whether it may step into a cell from the neighbour on a side.
///
/// This is a depth-first search back from the goal. It breaks ties as `Dijkstra::route_to` does.
fn route_without_detour(
    size: Size,
    start: Cell,
    goal: Cell,
    work: &WorkLimit,
    may_enter: impl Fn(Cell, Direction) -> bool,
) -> Result<Option<Route>> {
    work.spend(Work::copying(size.cells() / 8))?;
    let mut dead_ends = BitGrid::empty(size);
    let mut steps_back: Vec<Direction> = Vec::new();
    let mut at = goal;
    while at != start {
        work.spend(Work::CELL / 5)?;
        let is_open = |&way: &Direction| !dead_ends.get(at.step(way)) && may_enter(at, way);
        let mut ways = directions_towards(at, start);
        let straight_on = steps_back.last().copied().filter(|&way| ways.contains(way));
        if let Some(way) = straight_on.filter(is_open).or_else(|| ways.find(is_open)) {
            steps_back.push(way);
            at = at.step(way);
        } else if let Some(last) = steps_back.pop() {
            dead_ends.set(at);
            at = at.step(last.reverse());
        } else {
            return Ok(None);
        }
    }

    let mut route = Route::starting_at(start);
    for way in steps_back.into_iter().rev() {
        route.extend(way.reverse(), 1);
    }
    Ok(Some(route))
}

/// The cardinal directions in which a step leads nearer to `target`.
fn directions_towards(from: Cell, target: Cell) -> Directions {
    Directions::of(|way| match way {
        Direction::EAST => from.col < target.col,
        Direction::SOUTH => from.row < target.row,
        Direction::WEST => from.col > target.col,
        Direction::NORTH => from.row > target.row,
        _ => false,
    })
}

/// The steps that lie on some route to the goal with the least climbing. Each costs 1.
struct TightSteps {
    size: Size,
    /// For each cell, the directions in which they leave it.
    onward: Vec<Directions>,
}

impl TightSteps {
    /// Works back from the goal, through each step that accounts for the cost of the cell it
    /// enters.
    fn find(heights: &Heights, least: &Dijkstra, goal: Cell, work: &WorkLimit) -> Result<Self> {
        let size = heights.size;
        let mut onward = vec![Directions::default(); size.cells()];
        let mut pending = vec![size.index(goal) as u32];
        while let Some(index) = pending.pop() {
            work.spend(Work::CELL / 2)?;
            let cell = size.cell_at(index);
            let ways_back = Directions::of_sides(false, least.leads_to(heights, cell));
            for side in ways_back.sides_backwards() {
                let way = Direction::ALL[side];
                let before = size.index(cell.step(way));
                if onward[before].is_empty() {
                    pending.push(before as u32);
                }
                onward[before] = onward[before].with(way.reverse());
            }
        }
        Ok(Self { size, onward })
    }
}

impl Graph for TightSteps {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn successors(&self, from: Cell) -> Directions {
        self.onward[self.size.index(from)]
    }

    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        let before = cell.step(from_side);
        self.size.contains(before) && self.successors(before).contains(from_side.reverse())
    }

    #[inline]
    fn weights_from(&self, _: usize) -> Around<u64> {
        [1; 8]
    }

    fn weight_range(&self) -> WeightRange {
        WeightRange {
            slack: 1,
            widest_step: 1,
        }
    }
}
