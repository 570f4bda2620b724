//! Every cell's distance from a few far-flung cells (Goldberg and Harrelson, SODA 2005).
//!
//! If a landmark is 30 from here and 100 from the goal, then the goal is at least 70 from here.
//! Unlike a straight line, that bound knows about walls and swamps. It stays true when walls are
//! added or costs are raised.

use std::fmt;
use std::sync::Arc;

use crate::solver::Cell;
use crate::solver::grid::Size;

pub(super) const COUNT: usize = 8;

/// One cell's distances. All are 0 outside the largest region. A search mostly waits for these to
/// come from memory, so none may straddle two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Distances(pub [i32; COUNT]);

/// Clones share their distances.
#[derive(Clone)]
pub(in crate::solver::maze) struct Landmarks {
    size: Size,
    /// How many units of distance make a cost of 1.
    pub units: u64,
    distances: Arc<Vec<Distances>>,
}

impl Landmarks {
    pub(super) fn new(size: Size, units: u64, distances: Vec<Distances>) -> Self {
        Self {
            size,
            units,
            distances: Arc::new(distances),
        }
    }

    pub fn byte_count(size: Size) -> usize {
        size.cells() * size_of::<Distances>()
    }

    /// `scale` is how many units of the search's price make a cost of 1.
    pub fn towards(&self, goals: &[Cell], scale: u64) -> Bearing {
        let mut bearing = Bearing {
            distances: self.distances.clone(),
            nearest: [i32::MAX; COUNT],
            farthest: [0; COUNT],
            unit_price: scale / self.units,
        };
        for &goal in goals {
            let Distances(distances) = self.distances[self.size.index(goal)];
            for (landmark, distance) in distances.into_iter().enumerate() {
                bearing.nearest[landmark] = bearing.nearest[landmark].min(distance);
                bearing.farthest[landmark] = bearing.farthest[landmark].max(distance);
            }
        }
        bearing
    }
}

impl fmt::Debug for Landmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").finish_non_exhaustive()
    }
}

/// How far some goals lie from each landmark.
pub(in crate::solver::maze) struct Bearing {
    distances: Arc<Vec<Distances>>,
    nearest: [i32; COUNT],
    farthest: [i32; COUNT],
    /// The price of one unit of distance.
    pub unit_price: u64,
}

impl Bearing {
    /// On even ground, no way from the cell at `index` to a goal is cheaper than this.
    #[inline(always)]
    pub fn least_price(&self, index: usize) -> u64 {
        let mut least = 0;
        for (landmark, &here) in self.distances[index].0.iter().enumerate() {
            let short_of = self.nearest[landmark] - here;
            let beyond = here - self.farthest[landmark];
            least = least.max(short_of.max(beyond));
        }
        least as u64 * self.unit_price
    }
}
