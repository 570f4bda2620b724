//! Planning many units together, so that they never collide.
//!
//! - `query` is the question, and `plan` the answer.
//! - `roads` is the maze as numbered nodes. Each unit of the `fleet` has lazy `distances` to its goal, which price each of its
//!   moves. `memory` keeps all that within a limit.
//! - `pibt` moves every unit by one tick.
//! - With no horizon, `lacam` searches over such ticks for a first plan, and lets units trade places by `swaps`. Then
//!   `improve` searches again with `guidance`, and replans a few units at a time by `sipp`, around the `reservations` of the rest.
//! - With a `horizon`, it takes the ticks as they come. `pockets` keeps dead ends from jamming, which it finds by their `bridges`.
//! - `planner` puts those together.

mod bridges;
mod distances;
mod fleet;
mod guidance;
mod horizon;
mod improve;
mod lacam;
mod memory;
mod pibt;
mod plan;
mod planner;
mod pockets;
mod query;
mod reservations;
mod roads;
mod sipp;
mod swaps;
#[cfg(test)]
mod tests;

pub use plan::{Incomplete, TrafficPlan, UnitPlan};
pub(super) use planner::plan;
pub(crate) use query::{MAX_HORIZON, MAX_UNITS};
pub use query::{TrafficQuery, TrafficUnit};
