//! Differential evolution of sketches (Storn and Price, 1997), steered by the best quarter of the
//! population.

use std::hint::select_unpredictable;

use rand::RngExt;

use super::evaluator::Evaluator;
use super::sketch::{Random, Sketch};
use crate::solver::{Cancel, Result};

pub(super) const POPULATION: usize = 40;
/// The population agrees when its better half is within this many litres.
const AGREEMENT: f64 = 0.5;
/// It has stalled when this many generations take less than `STALL_SHARE` off its median cost.
const STALL_GENERATIONS: u32 = 60;
const STALL_SHARE: f64 = 0.002;

struct Member {
    sketch: Sketch,
    cost: f64,
}

/// Evolves a population of `founders` until it agrees, stalls, or `evaluator.work` reaches `until`.
/// Returns its best.
pub(super) fn evolve(
    evaluator: &mut Evaluator,
    founders: Vec<Sketch>,
    until: u64,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Sketch> {
    let mut population = Vec::new();
    for sketch in founders {
        let cost = evaluator.price(&sketch);
        population.push(Member { sketch, cost });
    }
    let mut earlier_median = f64::MAX;
    for generation in 0.. {
        cancel.check()?;
        population.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let median = population[population.len() / 2].cost;
        if evaluator.work >= until || median - population[0].cost < AGREEMENT {
            break;
        }
        if generation % STALL_GENERATIONS == 0 {
            if earlier_median - median < STALL_SHARE * median {
                break;
            }
            earlier_median = median;
        }
        for parent in 0..population.len() {
            let sketch = breed(&population, parent, random);
            let cost = evaluator.price(&sketch);
            if cost <= population[parent].cost {
                population[parent] = Member { sketch, cost };
            }
        }
    }
    Ok(population[0].sketch)
}

/// Moves most of a parent's genes towards a leader, and by the difference between two others.
fn breed(population: &[Member], parent: usize, random: &mut Random) -> Sketch {
    // Draws are 32 bits wide, so that they are the same on every word size.
    let mut pick = |among: u32| {
        population[random.random_range(0..among) as usize]
            .sketch
            .genes
    };
    let size = population.len() as u32;
    let leader = pick(size / 4);
    let a = pick(size);
    let b = pick(size);
    let stride = random.random_range(0.4..0.9);
    let share = random.random_range(0.7..1.0);
    let mut child = population[parent].sketch;
    for (gene, value) in child.genes.iter_mut().enumerate() {
        let moved = *value + stride * (leader[gene] - *value + a[gene] - b[gene]);
        let in_range = moved.clamp(*value / 2.0, (*value + 1.0) / 2.0);
        *value = select_unpredictable(random.random::<f64>() < share, in_range, *value);
    }
    child
}
