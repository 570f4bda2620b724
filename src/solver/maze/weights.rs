//! Each cell's cost as whole-number weights, which a search can add up exactly.

use super::data::{CellCosts, Terrain};
use crate::solver::grid::{Around, around};

/// How a cost becomes two weights, such as those of a straight step and of a diagonal one.
#[derive(Clone, Copy)]
pub(super) struct Scaling {
    /// How many units of weight make a cost of 1.
    pub scale: f64,
    /// The part of the cost that each weight stands for.
    pub factors: [f64; 2],
    /// 0.5 rounds to the nearest weight, and 0 rounds down.
    pub rounding: f64,
}

impl Scaling {
    #[inline(always)]
    pub fn weights(self, cost: f64) -> [u64; 2] {
        // Converting to a signed number takes fewer instructions.
        let weight = |factor: f64| (cost * self.scale * factor + self.rounding) as i64 as u64;
        [weight(self.factors[0]), weight(self.factors[1])]
    }
}

/// It looks the weights of a class up, and works those of any other cost out as they are needed.
#[derive(Clone)]
pub(super) struct CellWeights<'a> {
    cells: &'a CellCosts,
    pub scaling: Scaling,
    by_class: [[u64; 2]; 256],
}

impl<'a> CellWeights<'a> {
    pub fn new(terrain: &'a Terrain, scaling: Scaling) -> Self {
        let mut by_class = [[0; 2]; 256];
        if let CellCosts::Classes { palette, .. } = terrain.cells() {
            for (weights, cost) in by_class.iter_mut().zip(palette.costs()) {
                *weights = scaling.weights(cost);
            }
        }
        Self {
            cells: terrain.cells(),
            scaling,
            by_class,
        }
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> [u64; 2] {
        match self.cells {
            CellCosts::Classes { classes, .. } => {
                self.by_class[usize::from(classes.get(index).copied().unwrap_or(0))]
            }
            CellCosts::PerCell(costs) => self.scaling.weights(costs[index]),
        }
    }

    /// What `pick` makes of each neighbour's side and weights.
    #[inline(always)]
    pub fn around(
        &self,
        index: usize,
        cols: usize,
        pick: impl Fn(usize, [u64; 2]) -> u64,
    ) -> Around<u64> {
        match self.cells {
            CellCosts::Classes { classes, .. } => {
                let classes = around(classes, index, cols);
                std::array::from_fn(|side| pick(side, self.by_class[usize::from(classes[side])]))
            }
            CellCosts::PerCell(costs) => {
                let costs = around(costs, index, cols);
                std::array::from_fn(|side| pick(side, self.scaling.weights(costs[side])))
            }
        }
    }
}

/// The weights of a straight and a diagonal step where every cell costs 1. They order routes exactly:
/// no fraction with a smaller denominator lies between their ratio and √2.
pub(super) const OCTILE_WEIGHTS: [u64; 2] = [1_311_738_121, 1_855_077_841];

/// How many straight and diagonal steps make a sum of `OCTILE_WEIGHTS`.
#[inline]
pub(super) fn octile_steps(weight: u64) -> [u64; 2] {
    const STRAIGHT: u64 = OCTILE_WEIGHTS[0];
    const DIAGONAL: u64 = OCTILE_WEIGHTS[1];
    /// Times `DIAGONAL`, it leaves a remainder of 1.
    const INVERSE: u64 = 768398401;
    let diagonal = weight % STRAIGHT * INVERSE % STRAIGHT;
    [(weight - diagonal * DIAGONAL) / STRAIGHT, diagonal]
}
