//! CodinGame's Mars Lander: the rules, the built-in maps and the pilots.
//!
//! A `Flight` moves a craft by the `physics` of one turn, and tests each move against its `Surface`.
//! It starts from a `Setup`, which may name one of the `scenarios` or a map from the `generator`. A
//! `pilot` chooses commands, by a simple rule or by asking the `planner`.

mod flight;
mod generator;
mod physics;
#[cfg(feature = "server")]
mod pilot;
mod planner;
mod scenarios;
mod setup;
mod surface;
#[cfg(all(test, feature = "server"))]
mod tests;

pub use flight::{CrashReason, Flight, Status};
pub use generator::Landscape;
pub use physics::{Command, State};
pub use planner::Effort;
pub(crate) use setup::Setup;
pub(crate) use surface::{MAX_POINTS, Point, Surface};

#[cfg(feature = "server")]
pub(crate) use self::{
    flight::{Ending, Frame, MAX_LANDING_H_SPEED, MAX_LANDING_V_SPEED},
    physics::{Craft, Exact},
    pilot::{Autopilot, Pilot},
    scenarios::{SCENARIOS, Scenario, find_scenario},
    surface::{ZONE_HEIGHT, ZONE_WIDTH},
};
