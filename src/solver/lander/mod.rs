//! CodinGame's Mars Lander: the rules, the built-in maps and the pilots.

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
pub use physics::{Command, State};
pub(crate) use physics::{Craft, Exact};
pub(crate) use pilot::{Autopilot, Pilot};
pub use planner::Effort;
pub(crate) use scenarios::{SCENARIOS, Scenario, find_scenario};
pub(crate) use setup::Setup;
pub(crate) use surface::{MAX_POINTS, Point, Surface, ZONE_HEIGHT, ZONE_WIDTH};
