//! The route over heights with the least climbing, and of those the fewest steps.
//!
//! One search finds the least climbing. A second counts steps, over only those that waste none.
//! Both cover all level ground that they meet, so a route with no detour is tried before each.

use super::search::{Dijkstra, Graph, Labels, Visit, WeightRange};
use crate::solver::grid::{Around, BitGrid, Route, Size, around};
use crate::solver::{Cell, Direction, Directions, Error, Result, Stop, Work, WorkLimit};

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
            return Err(Error::grid(message).at(size.cell_at(index as u32)));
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

        // No route climbs less than one that never goes both up and down.
        let height = |cell| self.values[self.size.index(cell)];
        let at_start = height(start);
        let is_steady = |cell: Cell, from_side| {
            let (before, after) = (height(cell.step(from_side)), height(cell));
            (at_start.min(after)..=at_start.max(after)).contains(&before)
        };
        if let Some(route) = route_without_detour(self.size, start, goal, work, is_steady)? {
            return Ok(route.costing(at_start.abs_diff(height(goal)).into()));
        }

        let mut dijkstra = Dijkstra::new(Labels::new(self.size.cells()));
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

        let is_tight = |cell, from_side: Direction| dijkstra.leads_to(self, cell)(from_side.side());
        if let Some(route) = route_without_detour(self.size, start, goal, work, is_tight)? {
            return Ok(route.costing(least as f64));
        }

        let tight = TightSteps::find(self, &dijkstra, goal, work)?;
        dijkstra.search(&tight, &[start], work, |cell, _| {
            if cell == goal {
                Visit::Stop
            } else {
                Visit::Expand
            }
        })?;
        Ok(dijkstra.route_to(&tight, goal).costing(least as f64))
    }

    #[cfg(feature = "server")]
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
        let is_open = |way: Direction| {
            let nears_start = match way {
                Direction::EAST => at.col < start.col,
                Direction::SOUTH => at.row < start.row,
                Direction::WEST => at.col > start.col,
                _ => at.row > start.row,
            };
            nears_start && !dead_ends.get(at.step(way)) && may_enter(at, way)
        };
        let straight_on = steps_back.last().copied().filter(|&way| is_open(way));
        let first_open = || {
            Direction::ALL[..4]
                .iter()
                .copied()
                .find(|&way| is_open(way))
        };
        if let Some(way) = straight_on.or_else(first_open) {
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
