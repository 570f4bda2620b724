//! Where a router's unit has a goal in range, and in sight.

use super::Router;
use crate::solver::maze::goals::{GoalRange, GoalSet};
use crate::solver::maze::sight::Sight;
use crate::solver::{Cell, Result, WorkLimit};

impl Router<'_> {
    pub(crate) fn range_of(&self, within: Option<usize>, needs_sight: bool) -> Option<GoalRange> {
        let unit = self.unit();
        within.map(|within| GoalRange {
            within,
            unit,
            needs_sight,
        })
    }

    /// `None` if there are no goals.
    pub(crate) fn places_in_range(
        &self,
        goals: &[Cell],
        range: GoalRange,
        work: &WorkLimit,
    ) -> Result<Option<GoalSet>> {
        match range.needs_sight {
            true => GoalSet::in_sight(goals, range, self.sight(), work),
            false => GoalSet::in_range(goals, range, self.view().floor().size(), work),
        }
    }

    /// The places that count as reaching one `goal`.
    pub(super) fn places_near(
        &self,
        goal: Cell,
        range: Option<GoalRange>,
        work: &WorkLimit,
    ) -> Result<GoalSet> {
        Ok(match range {
            Some(range) => self
                .places_in_range(&[goal], range, work)?
                .expect("it is in its own range"),
            None => GoalSet::only(goal),
        })
    }

    /// Of the cells under the unit at `place` that have `goal` in range, the nearest to it.
    pub(crate) fn cell_in_range(&self, goal: Cell, place: Cell, range: GoalRange) -> Option<Cell> {
        if !range.covers(goal, place) {
            return None;
        }
        let counts = |&cell: &Cell| {
            range.of_a_cell().covers(goal, cell)
                && (!range.needs_sight || self.sight().joins(cell, goal))
        };
        range
            .body_at(place)
            .cells()
            .filter(counts)
            .min_by_key(|cell| cell.squared_distance(goal))
    }

    fn sight(&self) -> Sight<'_> {
        Sight {
            maze: self.view().floor(),
            vacated: &self.opened,
        }
    }
}
