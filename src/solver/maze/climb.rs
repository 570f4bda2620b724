//! The route over heights with the least climbing, and of those the fewest steps.
//!
//! One search finds the least climbing. A second counts steps, over only those that waste none.

use super::search::{Around, Dijkstra, Spread, Steps, Verdict, around};
use crate::solver::grid::{Route, Size};
use crate::solver::{Cancel, Cell, Direction, Directions, Result};

#[derive(Debug, PartialEq)]
pub(crate) struct Heights {
    pub size: Size,
    /// In reading order.
    pub values: Vec<i32>,
}

impl Heights {
    /// The lowest and the highest.
    pub fn extremes(&self) -> (i32, i32) {
        let lowest = self.values.iter().copied().fold(i32::MAX, i32::min);
        let highest = self.values.iter().copied().fold(i32::MIN, i32::max);
        (lowest, highest)
    }
}

/// Returns the least sum of absolute height changes from `start` to `goal`, and a route that has
/// it.
pub(crate) fn climb(
    heights: &Heights,
    start: Cell,
    goal: Cell,
    cancel: &Cancel,
) -> Result<(u64, Route)> {
    heights.size.check_ends(start, goal)?;
    let mut dijkstra = Dijkstra::new(heights.size);

    // Level steps are free, so a shorter way may lead through any cell as cheap as the goal.
    let mut least = u64::MAX;
    dijkstra.search(heights, &[start], cancel, |cell, cost| {
        if cell == goal {
            least = cost;
        }
        if cost > least {
            Verdict::Stop
        } else {
            Verdict::Expand
        }
    })?;

    let thrifty = ThriftySteps::find(heights, &dijkstra, goal, cancel)?;
    dijkstra.search(&thrifty, &[start], cancel, |cell, _| {
        if cell == goal {
            Verdict::Stop
        } else {
            Verdict::Expand
        }
    })?;
    Ok((least, dijkstra.route_to(&thrifty, goal)))
}

impl Steps for Heights {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn exits(&self, from: Cell) -> Directions {
        Directions::of(|way| self.has_step_into(from, way))
    }

    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        !from_side.is_diagonal() && self.size.contains(cell.step(from_side))
    }

    #[inline(always)]
    fn exit_prices(&self, from: usize) -> Around<u64> {
        let heights = around(&self.values, from, self.size.cols);
        std::array::from_fn(|side| self.values[from].abs_diff(heights[side]).into())
    }

    fn spread(&self) -> Spread {
        let (lowest, highest) = self.extremes();
        Spread {
            slack: 1,
            widest_step: highest.abs_diff(lowest).into(),
        }
    }
}

/// The steps that lie on some route to the goal with the least climbing. Each costs 1.
struct ThriftySteps {
    size: Size,
    /// For each cell, the directions in which they leave it.
    onward: Vec<Directions>,
}

impl ThriftySteps {
    /// Works back from the goal, through each step that accounts for the cost of the cell it
    /// enters.
    fn find(heights: &Heights, least: &Dijkstra, goal: Cell, cancel: &Cancel) -> Result<Self> {
        let size = heights.size;
        let mut onward = vec![Directions::default(); size.cells()];
        let mut pending = vec![size.index(goal) as u32];
        while let Some(index) = pending.pop() {
            cancel.check()?;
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

impl Steps for ThriftySteps {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn exits(&self, from: Cell) -> Directions {
        self.onward[self.size.index(from)]
    }

    #[inline]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        let before = cell.step(from_side);
        self.size.contains(before) && self.exits(before).contains(from_side.reverse())
    }

    #[inline]
    fn exit_prices(&self, _: usize) -> Around<u64> {
        [1; 8]
    }

    fn spread(&self) -> Spread {
        Spread {
            slack: 1,
            widest_step: 1,
        }
    }
}
