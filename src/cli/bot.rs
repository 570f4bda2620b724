//! `wayfare bot`: a pilot on the player's side of the game's text protocol.

use crate::input::game_text;
use std::io::{Write, stdin, stdout};

use clap::Args;

use super::process::Failure;
use crate::solver::Cancel;
use crate::solver::Effort;
use crate::solver::lander::{Autopilot, Pilot, Setup};

#[derive(Args)]
pub(super) struct Options {
    /// Who chooses the commands
    #[arg(long, value_name = "NAME", default_value = "planner")]
    pilot: Pilot,
    /// How hard the planner searches
    #[arg(long, default_value = "normal")]
    effort: Effort,
}

pub(super) fn run(&Options { pilot, effort }: &Options) -> Result<(), Failure> {
    let mut lines = stdin()
        .lines()
        .map_while(Result::ok)
        .filter(|line| !line.trim().is_empty());
    let mut flight = game_text::read_opening(&mut lines)?.into_flight()?;
    let mut autopilot = Autopilot {
        pilot,
        effort,
        ..Autopilot::default()
    };
    loop {
        let command = autopilot.next_command(&flight, &Cancel::default())?;
        writeln!(stdout(), "{command}")?;
        flight.step(command);

        let Some(line) = lines.next() else {
            return Ok(());
        };
        let printed = game_text::parse_state(&line)?;
        if printed != flight.state() || flight.is_over() {
            flight = Setup::exactly(flight.surface.points().to_vec(), printed).into_flight()?;
            autopilot.plan.clear();
        }
    }
}
