//! The pilots that choose commands for a flight.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::flight::{Flight, Frame};
use super::physics::Command;
use crate::solver::{Cancel, Effort, Result};

/// Who chooses the commands. `descent` is a simple rule that falls straight down. `planner`
/// searches for the landing that leaves the most fuel, on any surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum, utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pilot {
    Descent,
    #[default]
    Planner,
}

/// A pilot, and what is left of its plan.
#[derive(Debug, Default)]
pub(crate) struct Autopilot {
    pub pilot: Pilot,
    pub effort: Effort,
    pub seed: u64,
    /// It must be cleared if the flight takes any command but the one at its front.
    pub plan: VecDeque<Command>,
}

impl Autopilot {
    /// About the most of `turns` that it will fly, or `None` if it must search first.
    pub fn turns_ahead(&self, flight: &Flight, turns: usize) -> Option<usize> {
        // Staying up takes over three litres a turn, and no fall or climb lasts a hundred.
        let longest = flight.craft.fuel as usize / 3 + 100;
        (!self.must_search()).then_some(turns.min(longest))
    }

    /// Whether the next command takes a search.
    fn must_search(&self) -> bool {
        self.pilot == Pilot::Planner && self.plan.is_empty()
    }

    pub fn next_command(&mut self, flight: &Flight, cancel: &Cancel) -> Result<Command> {
        if self.must_search() {
            self.plan = flight.plan(self.effort, self.seed, cancel)?.into();
        }
        Ok(match self.pilot {
            Pilot::Planner => self.plan.pop_front().unwrap_or_default(),
            Pilot::Descent => descend(flight),
        })
    }

    /// Flies until the flight ends or `turns` have passed. Every flight ends, since fuel does.
    pub fn fly(
        &mut self,
        flight: &mut Flight,
        turns: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        while frames.len() < turns && !flight.is_over() {
            let command = self.next_command(flight, cancel)?;
            frames.extend(flight.fly(&[command]));
        }
        Ok(frames)
    }
}

/// Stays upright, and brakes harder the nearer the ground is.
fn descend(flight: &Flight) -> Command {
    let state = flight.state();
    let surface = &flight.surface;
    let last_level = surface
        .segments()
        .rfind(|&segment| surface.is_level(segment));
    let height = state.y - last_level.map_or(0, |segment| surface.ends(segment).0.y);
    let power = match height {
        _ if state.v_speed <= -40 => 4,
        ..=1200 => 3,
        _ => 3 * (3000 - height) / 3000,
    };
    Command::clamped(0, power)
}
