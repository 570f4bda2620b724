//! A question about many units.

use std::collections::HashMap;

use crate::solver::maze::data::Maze;
use crate::solver::{Cell, Effort, Error, Result};

pub(crate) const MAX_UNITS: usize = 10_000;
pub(crate) const MAX_HORIZON: usize = 1000;

/// One unit of a [`TrafficQuery`]. It fills one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrafficUnit {
    pub(crate) start: Cell,
    pub(crate) goal: Option<Cell>,
    pub(crate) priority: i32,
}

impl TrafficUnit {
    /// With no goal, it stays where it is unless it is in the way, and need not return.
    pub fn at(start: Cell) -> Self {
        Self {
            start,
            goal: None,
            priority: 0,
        }
    }

    /// Gives it a goal.
    #[must_use]
    pub fn going_to(self, goal: Cell) -> Self {
        Self {
            goal: Some(goal),
            ..self
        }
    }

    /// Units of a lower priority make way for it. The default is 0.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}

/// Asks for routes on which no two units are ever in one cell, swap cells, or cross on the diagonals of one square.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, TrafficQuery, TrafficUnit};
///
/// // Two units pass each other in a corridor, by way of its niche.
/// let maze: Maze = ".....\n##.##".parse()?;
/// let (west, east) = (Cell::new(0, 0), Cell::new(0, 4));
/// let query = TrafficQuery::new([TrafficUnit::at(west).going_to(east), TrafficUnit::at(east).going_to(west)]);
/// let plan = maze.router(Moves::Cardinal).traffic(&query, &Cancel::default())?;
/// assert_eq!((plan.incomplete, plan.ticks), (None, 6));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TrafficQuery {
    pub(crate) units: Vec<TrafficUnit>,
    pub(crate) horizon: Option<usize>,
    pub(crate) effort: Effort,
    pub(crate) seed: u64,
}

impl TrafficQuery {
    /// Asks for a plan that goes on until all have arrived. There are from 1 to 10,000 units, and their goals differ.
    pub fn new(units: impl IntoIterator<Item = TrafficUnit>) -> Self {
        Self {
            units: units.into_iter().collect(),
            horizon: None,
            effort: Effort::default(),
            seed: 0,
        }
    }

    /// Asks for only the next 1 to 1,000 ticks. Goals may then be shared, since a unit has none once it has arrived.
    /// Ask again with each unit's new cell and [`priority`](crate::UnitPlan::priority).
    #[must_use]
    pub fn with_horizon(self, ticks: usize) -> Self {
        Self {
            horizon: Some(ticks),
            ..self
        }
    }

    /// [`Effort::Quick`] gives the first plan that is found, and the others improve it. With a horizon, all are alike.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Another seed breaks ties in another way. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn check(&self, maze: &Maze) -> Result<()> {
        if !(1..=MAX_UNITS).contains(&self.units.len()) {
            let message = format!(
                "A plan is for 1 to {MAX_UNITS} units, not {}.",
                self.units.len()
            );
            return Err(Error::request("units", message));
        }
        if let Some(ticks) = self
            .horizon
            .filter(|ticks| !(1..=MAX_HORIZON).contains(ticks))
        {
            let message = format!("`horizon` is from 1 to {MAX_HORIZON}, not {ticks}.");
            return Err(Error::request("horizon", message));
        }
        let (mut starts, mut goals) = (HashMap::new(), HashMap::new());
        for (index, &TrafficUnit { start, goal, .. }) in self.units.iter().enumerate() {
            let of_unit = |error: Error| error.under(&format!("units[{index}]"));
            let refuse = |field, cell, message: String| {
                Err(of_unit(Error::request(field, message).at(cell)))
            };
            maze.size()
                .check_inside("start", &[start])
                .map_err(of_unit)?;
            maze.size()
                .check_inside("goal", goal.as_slice())
                .map_err(of_unit)?;
            if !maze.is_open(start) {
                let message = format!(
                    "Unit {index} starts at {start}, where it cannot stand. Start it on floor."
                );
                return refuse("start", start, message);
            }
            if let Some(other) = starts.insert(start, index) {
                let message = format!(
                    "Units {other} and {index} both start at {start}. Give each a cell of its own."
                );
                return refuse("start", start, message);
            }
            if let Some(goal) = goal.filter(|_| self.horizon.is_none())
                && let Some(other) = goals.insert(goal, index)
            {
                let message = format!(
                    "Units {other} and {index} both have their goal at {goal}, and only one can stay there. Give each a \
                     goal of its own, or give a `horizon`."
                );
                return refuse("goal", goal, message);
            }
        }
        Ok(())
    }
}
