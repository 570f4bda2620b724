//! Differential evolution of sketches (Storn and Price, 1997), steered by the best quarter of the population.

use std::hint::select_unpredictable;

use rand::RngExt;

use super::Random;
use super::judge::Judge;
use super::sketch::Sketch;
use crate::solver::{Cancel, Result};

const POPULATION: u32 = 40;
/// The population agrees when its better half is within this many litres.
const AGREEMENT: f64 = 0.5;
/// It has stalled when this many generations take less than this share off its median cost.
const STALL: (u32, f64) = (60, 0.002);

/// Evolves a population of `founder`s until it agrees, stalls, or `judge.work` reaches `until`. Returns its best.
pub(super) fn evolve(
    judge: &mut Judge,
    mut founder: impl FnMut(&mut Random) -> Sketch,
    until: u64,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Sketch> {
    let mut population: Vec<_> = (0..POPULATION)
        .map(|_| founder(random))
        .map(|sketch| (judge.price(&sketch), sketch))
        .collect();
    let mut checkpoint = f64::MAX;
    for generation in 0.. {
        cancel.check()?;
        population.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (best, median) = (population[0].0, population[population.len() / 2].0);
        let stalled = generation % STALL.0 == 0
            && std::mem::replace(&mut checkpoint, median) - median < STALL.1 * median;
        if judge.work >= until || median - best < AGREEMENT || stalled {
            break;
        }
        for index in 0..population.len() {
            // Draws are 32 bits wide, so that they are the same on every word size.
            let [leader, a, b] = [POPULATION / 4, POPULATION, POPULATION]
                .map(|among| population[random.random_range(0..among) as usize].1.genes);
            let (stride, share) = (random.random_range(0.4..0.9), random.random_range(0.7..1.0));
            let mut child = population[index].1;
            for (gene, value) in child.genes.iter_mut().enumerate() {
                let moved = *value + stride * (leader[gene] - *value + a[gene] - b[gene]);
                let in_range = moved.clamp(*value / 2.0, (*value + 1.0) / 2.0);
                *value = select_unpredictable(random.random::<f64>() < share, in_range, *value);
            }
            let cost = judge.price(&child);
            if cost <= population[index].0 {
                population[index] = (cost, child);
            }
        }
    }
    Ok(population[0].1)
}
