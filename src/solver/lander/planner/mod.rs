//! The `planner` pilot: a search for the landing that leaves the most fuel.
//!
//! Its budget is counted in simulated turns and collision tests, and it uses only xoshiro256++ and portable maths,
//! so a request gives the same plan on every machine.

mod evolve;
mod judge;
mod sketch;
mod terrain;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::Deserialize;
use utoipa::ToSchema;

use self::evolve::evolve;
use self::judge::Judge;
use self::sketch::Sketch;
use super::{Command, Flight};
use crate::solver::{Cancel, Result};

/// The litres charged for a metre short of the pad: steep until there is a landing, then mild, so that near misses
/// can lead to thriftier ones.
const METRE_PRICE_WHILE_SEEKING: f64 = 2.5;
const METRE_PRICE_WHILE_SAVING: f64 = 0.5;
/// The most extra work that is done when the budget ends without a landing.
const OVERTIME: u64 = 60_000_000;

/// How hard the planner searches. On one core, `quick` takes about 0.1 s, `normal` 1 s and `thorough` up to 10 s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effort {
    /// About a tenth of a second.
    Quick,
    /// About a second.
    #[default]
    Normal,
    /// Up to ten seconds.
    Thorough,
}

impl Effort {
    fn work(self) -> u64 {
        match self {
            Self::Quick => 10_000_000,
            Self::Normal => 100_000_000,
            Self::Thorough => 700_000_000,
        }
    }
}

pub(super) fn plan(
    flight: &Flight,
    effort: Effort,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<Command>> {
    if flight.is_over() {
        return Ok(Vec::new());
    }
    let mut judge = Judge::new(flight);
    let best_sketch = search(
        &mut judge,
        flight.craft.fuel,
        effort.work(),
        &mut Random::seed_from_u64(seed),
        cancel,
    )?;
    Ok(match judge.best {
        Some(landing) if landing.burnt <= flight.craft.fuel => landing.commands,
        _ => {
            let mut commands = Vec::new();
            best_sketch.draw(&mut commands);
            fly_to_the_end(flight.clone(), &commands)
        }
    })
}

/// Evolves one population after another. Most start afresh; once there is a landing, some start around the best sketch.
fn search(
    judge: &mut Judge,
    fuel: i32,
    budget: u64,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Sketch> {
    let mut horizon = (80.0 + judge.distance_to_go() / 40.0).min(400.0);
    let mut champion = (f64::MAX, Sketch::random(horizon, random));
    for round in 0.. {
        let burnt = judge.best.as_ref().map(|landing| landing.burnt);
        let until = if burnt.is_some_and(|burnt| burnt <= fuel) {
            budget
        } else {
            budget + budget.min(OVERTIME)
        };
        if judge.work >= until {
            break;
        }
        let refine = burnt.is_some() && (round % 3 == 1 || judge.work > budget / 10 * 7);
        let reach = random.random_range(0.02..0.2);
        let founder = |random: &mut Random| {
            if refine {
                champion.1.shaken(reach, random)
            } else {
                Sketch::random(horizon, random)
            }
        };
        judge.metre_price = if burnt.is_some() {
            METRE_PRICE_WHILE_SAVING
        } else {
            METRE_PRICE_WHILE_SEEKING
        };
        let sketch = evolve(judge, founder, until, random, cancel)?;

        judge.metre_price = METRE_PRICE_WHILE_SAVING;
        let cost = judge.price(&sketch);
        if cost < champion.0 {
            champion = (cost, sketch);
        }
        horizon = match &judge.best {
            Some(landing) => landing.commands.len() as f64 * 1.5 + 10.0,
            None => random.random_range(40.0..450.0),
        };
    }
    Ok(champion.1)
}

/// The commands as the real tank allows, and then a coast for as long as the flight lasts.
fn fly_to_the_end(mut flight: Flight, commands: &[Command]) -> Vec<Command> {
    let mut flown = Vec::new();
    while !flight.is_over() {
        let wanted = commands.get(flown.len()).copied().unwrap_or_default();
        // The engine winds down one step a turn, and that has to be paid for too.
        let affordable =
            (0..=wanted.power()).rfind(|power| power * (power + 1) / 2 <= flight.craft.fuel);
        let command = Command::clamped(wanted.rotate(), affordable.unwrap_or(0));
        flight.step(command);
        flown.push(command);
    }
    flown
}
