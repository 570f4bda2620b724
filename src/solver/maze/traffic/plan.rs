//! What each unit does in each tick.

use crate::solver::grid::{LINK, STAY};
use crate::solver::maze::query::Obstacle;
use crate::solver::{Cell, Direction};

/// The answer to a [`TrafficQuery`](crate::TrafficQuery). It has no collision, even if it is incomplete.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrafficPlan {
    /// How long it takes, or else the horizon.
    pub ticks: usize,
    /// With no horizon: why some unit does not arrive, though it could alone.
    pub incomplete: Option<Incomplete>,
    /// In the order of the query.
    pub units: Vec<UnitPlan>,
}

/// Why a plan leaves some units short of their goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Incomplete {
    /// There is no complete plan.
    Impossible,
    /// None was found, but there may be one.
    OutOfEffort,
}

/// One unit's part of a plan. Waits after its last step are left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitPlan {
    /// Its first cell.
    pub start: Cell,
    /// A character for each tick, as in [`Route::directions`](crate::Route::directions). A wait is `5`.
    pub directions: String,
    /// The links that it takes, in order, each as the cell that it leaves and the one it enters.
    pub links: Vec<(Cell, Cell)>,
    /// The tick from which it stays at its goal. With a horizon, the first at which it is there.
    pub arrival: Option<usize>,
    /// Why it could not reach its goal even alone. It is then planned as if it had none.
    pub obstacle: Option<Obstacle>,
    /// With a horizon: its priority for the next query, unless it gets a new goal.
    pub priority: i32,
}

impl UnitPlan {
    /// Its cell at each tick, from tick 0 to its last step.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut links = self.links.iter();
        let later = self.directions.chars().scan(self.start, move |at, symbol| {
            *at = match symbol {
                STAY => *at,
                LINK => links.next()?.1,
                digit => at.step(Direction::of_keypad_digit(digit)?),
            };
            Some(*at)
        });
        std::iter::once(self.start).chain(later)
    }
}
