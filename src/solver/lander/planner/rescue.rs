//! The search that goes on when the usual one has found no landing that the tank can pay for.
//!
//! Such a flight has a narrow margin, through a tunnel or in fuel. Fresh sketches then mostly settle on
//! the same crash, so this search stays close to the best that is known, and beams find it a way.

use rand::RngExt;

use super::beam::try_beam;
use super::evaluator::{BOTTOMLESS, Evaluator, METRE_PRICE_WHILE_SEEKING};
use super::evolve::{POPULATION, evolve};
use super::sketch::{Random, Sketch};
use crate::solver::{Cancel, Result};

/// The share of the work that beams get: much until there is a landing, however thirsty.
const BEAMS_SHARE_WITHOUT_A_LANDING: f64 = 0.6;
const BEAMS_SHARE_WITH_ONE: f64 = 0.05;
const CHANCE_OF_A_FRESH_START: f64 = 0.15;
const CHANCE_OF_NEW_COASTS: f64 = 0.3;
/// A sketch is shaken by the widest reach, halved up to so many times.
const WIDEST_REACH: f64 = 0.2;
const MOST_HALVINGS: u32 = 8;

/// Searches until a landing burns at most `fuel`, or `evaluator.work` reaches `until`. Returns the best
/// sketch, which is `champion` unless it finds a better.
pub(super) fn rescue(
    evaluator: &mut Evaluator,
    mut champion: Sketch,
    fuel: i32,
    until: u64,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Sketch> {
    // At a lower price, a crash just short of the pad could become the champion for good.
    evaluator.metre_price = METRE_PRICE_WHILE_SEEKING;
    let began = evaluator.work;
    let mut beam_work = 0;
    while evaluator.work < until && !evaluator.has_landing_within(fuel) {
        let (beams_share, beams_fuel) = match evaluator.best {
            None => (BEAMS_SHARE_WITHOUT_A_LANDING, BOTTOMLESS),
            Some(_) => (BEAMS_SHARE_WITH_ONE, fuel),
        };
        let before = evaluator.work;
        if (beam_work as f64) < (before - began) as f64 * beams_share {
            try_beam(evaluator, beams_fuel, until, random, cancel)?;
            beam_work += evaluator.work - before;
            continue;
        }
        let founders = founders(evaluator, champion, random);
        let sketch = evolve(evaluator, founders, until, random, cancel)?;
        if evaluator.price(&sketch) < evaluator.price(&champion) {
            champion = sketch;
        }
    }
    Ok(champion)
}

fn founders(evaluator: &Evaluator, champion: Sketch, random: &mut Random) -> Vec<Sketch> {
    if random.random_bool(CHANCE_OF_A_FRESH_START) {
        let horizon = evaluator.horizon(random);
        return (0..POPULATION)
            .map(|_| Sketch::random(horizon, random))
            .collect();
    }
    // The best landing may be a beam's, which no sketch has flown yet.
    let centre = match &evaluator.best {
        Some(landing) if random.random() => Sketch::resembling(&landing.commands),
        _ => champion,
    };
    let tries_new_coasts = random.random_bool(CHANCE_OF_NEW_COASTS);
    let mut founders = Vec::new();
    for _ in 0..POPULATION {
        let reach = WIDEST_REACH / f64::from(1 << random.random_range(0..=MOST_HALVINGS));
        let mut founder = centre.shaken(reach, random);
        if tries_new_coasts && random.random() {
            founder = founder.with_late_coast(random);
        }
        founders.push(founder);
    }
    if random.random() {
        founders[0] = centre;
    }
    founders
}
