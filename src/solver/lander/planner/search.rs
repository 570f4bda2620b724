//! How long the planner searches, and in what rounds.

use rand::{RngExt, SeedableRng};

use super::evaluator::{Evaluator, METRE_PRICE_WHILE_SAVING, METRE_PRICE_WHILE_SEEKING};
use super::evolve::{POPULATION, evolve};
use super::rescue::rescue;
use super::sketch::{Random, Sketch};
use crate::solver::lander::flight::Flight;
use crate::solver::lander::physics::Command;
use crate::solver::{Cancel, Effort, Result, Stop};

impl Effort {
    fn work(self) -> u64 {
        match self {
            Self::Quick => 10_000_000,
            Self::Normal => 100_000_000,
            Self::Thorough => 700_000_000,
        }
    }

    /// The most extra work that is done when that ends without a landing that the tank can pay for.
    fn overtime(self) -> u64 {
        match self {
            Self::Quick => 10_000_000,
            Self::Normal | Self::Thorough => 230_000_000,
        }
    }
}

impl Flight {
    /// Searches for the commands that land with the most fuel left. If it finds no landing, they
    /// are its best attempt. They always end the flight, and the same arguments give the same
    /// commands on every machine.
    ///
    /// # Errors
    ///
    /// If the call is cancelled.
    pub fn plan(&self, effort: Effort, seed: u64, stop: &impl Stop) -> Result<Vec<Command>> {
        let work = stop.to_work_limit();
        let cancel = work.cancel();
        if self.is_over() {
            return Ok(Vec::new());
        }
        let mut evaluator = Evaluator::new(self);
        let mut random = Random::seed_from_u64(seed);
        let (fuel, limit) = (self.craft.fuel, effort.work() + effort.overtime());
        let champion = search(&mut evaluator, fuel, effort, &mut random, cancel)?;
        let best_sketch = rescue(&mut evaluator, champion, fuel, limit, &mut random, cancel)?;
        if let Some(landing) = evaluator.best
            && landing.burnt <= fuel
        {
            return Ok(landing.commands);
        }
        let mut commands = Vec::new();
        best_sketch.draw(&mut commands);
        Ok(fly_to_the_end(self.clone(), &commands))
    }
}

/// Evolves one population after another. Most start afresh; once there is a landing, some start
/// around the best sketch.
fn search(
    evaluator: &mut Evaluator,
    fuel: i32,
    effort: Effort,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Sketch> {
    let budget = effort.work();
    let mut horizon = (80.0 + evaluator.distance_to_go() / 40.0).min(400.0);
    let mut champion = Sketch::random(horizon, random);
    let mut champion_cost = f64::MAX;
    for round in 0.. {
        if evaluator.work >= budget {
            break;
        }
        // A population that may yet find the first affordable landing is not cut short.
        let until = if evaluator.has_landing_within(fuel) {
            budget
        } else {
            budget + effort.overtime()
        };
        let sketches_land = evaluator.best.is_some();
        let is_late = evaluator.work > budget / 10 * 7;
        let refine = sketches_land && (round % 3 == 1 || is_late);
        let reach = random.random_range(0.02..0.2);
        let founder = |_| {
            if refine {
                champion.shaken(reach, random)
            } else {
                Sketch::random(horizon, random)
            }
        };
        let founders = (0..POPULATION).map(founder).collect();
        evaluator.metre_price = if sketches_land {
            METRE_PRICE_WHILE_SAVING
        } else {
            METRE_PRICE_WHILE_SEEKING
        };
        let sketch = evolve(evaluator, founders, until, random, cancel)?;

        evaluator.metre_price = METRE_PRICE_WHILE_SAVING;
        let cost = evaluator.price(&sketch);
        if cost < champion_cost {
            champion = sketch;
            champion_cost = cost;
        }
        horizon = evaluator.horizon(random);
    }
    Ok(champion)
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
