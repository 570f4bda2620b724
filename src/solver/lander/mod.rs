//! CodinGame's Mars Lander: the rules, the built-in maps and the pilots.
//!
//! A `Flight` moves a craft by the `physics` of one turn, and tests each move against its `Surface`.
//! It starts from a `Setup`, which may name one of the `scenarios` or a map from the `generator`. A
//! `pilot` chooses commands, by a simple rule or by asking the `planner`.

mod flight;
mod generator;
mod physics;
mod pilot;
mod planner;
mod scenarios;
mod setup;
mod surface;
#[cfg(test)]
mod tests;

pub use flight::{CrashReason, Flight, Status};
pub(crate) use flight::{Ending, Frame, MAX_LANDING_H_SPEED, MAX_LANDING_V_SPEED};
pub use generator::Landscape;
pub use physics::{Command, State};
pub(crate) use physics::{Craft, Exact};
pub(crate) use pilot::{Autopilot, Pilot};
pub(crate) use scenarios::{SCENARIOS, Scenario, find_scenario};
pub(crate) use setup::Setup;
pub(crate) use surface::{MAX_POINTS, Point, Surface, ZONE_HEIGHT, ZONE_WIDTH};
