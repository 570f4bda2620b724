//! Every cell's distance from a few far-flung cells (Goldberg and Harrelson, SODA 2005).
//!
//! If a landmark is 30 from here and 100 from the goal, then the goal is at least 70 from here.
//! Unlike a straight line, that bound knows about walls and swamps. It stays true when walls are
//! added or costs are raised.

use std::sync::Arc;

use crate::solver::Cell;
use crate::solver::grid::Size;

pub(super) const COUNT: usize = 8;

/// The distance of a wall, and of any cell that no walk joins to the landmark.
pub(super) const UNREACHED: i32 = i32::MAX;

/// One cell's distances. A search mostly waits for these to come from memory, so none may straddle
/// two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct LandmarkDistances(pub [i32; COUNT]);

/// Clones share their distances.
#[derive(Clone)]
pub(in crate::solver::maze) struct Landmarks {
    size: Size,
    /// How many units of distance make a cost of 1.
    pub units: u64,
    pub(super) distances: Arc<Vec<LandmarkDistances>>,
}

impl Landmarks {
    pub(super) fn new(size: Size, units: u64, distances: Vec<LandmarkDistances>) -> Self {
        Self {
            size,
            units,
            distances: Arc::new(distances),
        }
    }

    pub fn byte_count(size: Size) -> usize {
        size.cells() * size_of::<LandmarkDistances>()
    }

    /// Each of the `goals` comes with a toll, which is a weight that is paid on ending there.
    /// `unit_weight` is the search's weight for one unit of distance.
    pub fn towards(
        &self,
        goals: impl IntoIterator<Item = (Cell, u64)>,
        unit_weight: u64,
    ) -> GoalBounds {
        let mut bounds = GoalBounds {
            distances: self.distances.clone(),
            nearest: [i32::MAX; COUNT],
            farthest: [0; COUNT],
            least_toll: i32::MAX,
            unit_weight,
        };
        for (goal, toll) in goals {
            let toll = i32::try_from(toll / unit_weight).unwrap_or(i32::MAX);
            bounds.least_toll = bounds.least_toll.min(toll);
            let LandmarkDistances(distances) = self.distances[self.size.index(goal)];
            for (landmark, distance) in distances.into_iter().enumerate() {
                let (nearest, farthest) = (distance.saturating_add(toll), distance - toll);
                bounds.nearest[landmark] = bounds.nearest[landmark].min(nearest);
                bounds.farthest[landmark] = bounds.farthest[landmark].max(farthest);
            }
        }
        bounds
    }
}

/// How far some goals lie from each landmark.
pub(in crate::solver::maze) struct GoalBounds {
    distances: Arc<Vec<LandmarkDistances>>,
    /// A toll counts as distance, so it is added to these and taken from `farthest`.
    nearest: [i32; COUNT],
    farthest: [i32; COUNT],
    least_toll: i32,
    /// The weight of one unit of distance.
    unit_weight: u64,
}

impl GoalBounds {
    /// In the symmetric graph, no way from the cell at `index` to a goal is cheaper than this,
    /// toll included.
    #[inline(always)]
    pub fn least_weight(&self, index: usize) -> u64 {
        let mut least = self.least_toll;
        for (landmark, &here) in self.distances[index].0.iter().enumerate() {
            let short_of = self.nearest[landmark] - here;
            let beyond = here - self.farthest[landmark];
            least = least.max(short_of.max(beyond));
        }
        least as u64 * self.unit_weight
    }
}
