//! Every cell's distance from a few far-flung cells (Goldberg and Harrelson, SODA 2005).
//!
//! If a landmark is 30 from here and 100 from the goal, then the goal is at least 70 from here.
//! Unlike a straight line, that bound knows about walls and swamps. It stays true when walls are
//! added or costs are raised.

use std::fmt;
use std::sync::Arc;

use super::dijkstra::{Dijkstra, Verdict};
use super::even_ground::EvenGround;
use super::moves::Moves;
use super::world::Maze;
use crate::solver::grid::{Regions, Size};
use crate::solver::{Cancel, Cell, Result};

const COUNT: usize = 8;
const FINEST_UNITS: u64 = 100_000;

/// One cell's distances. All are 0 outside the largest region.
type Distances = [i32; COUNT];

/// Clones share their distances.
#[derive(Clone)]
pub(super) struct Landmarks {
    size: Size,
    /// How many units of distance make a cost of 1.
    pub units: u64,
    distances: Arc<Vec<Distances>>,
}

impl Landmarks {
    /// How many times the whole maze is searched to place them.
    pub const SEARCHES: usize = COUNT + 1;

    pub fn byte_count(size: Size) -> usize {
        size.cells() * size_of::<Distances>()
    }

    /// Each landmark is the cell that is farthest from all those before it.
    pub fn place(maze: &Maze, moves: Moves, cancel: &Cancel) -> Result<Self> {
        let size = maze.size();
        let mut landmarks = Self {
            size,
            units: FINEST_UNITS,
            distances: Arc::new(vec![[0; COUNT]; size.cells()]),
        };
        let regions = Regions::label(&maze.open, moves.passes_corners(), cancel)?;
        let Some((seed, _)) = regions.sizes(&maze.open).max_by_key(|&(_, cells)| cells) else {
            return Ok(landmarks);
        };

        let mut dijkstra = Dijkstra::new(size);
        let (mut farthest, mut radius) = (seed, 0);
        let fine = EvenGround::new(maze, moves, FINEST_UNITS);
        dijkstra.search(&fine, &[seed], cancel, |cell, distance| {
            (farthest, radius) = (cell, distance);
            Verdict::Expand
        })?;

        landmarks.units = units_for(2 * radius);
        let ground = EvenGround::new(maze, moves, landmarks.units);
        for landmark in 0..COUNT {
            dijkstra.search(&ground, &[farthest], cancel, |_, _| Verdict::Expand)?;
            farthest = landmarks.record(landmark, &dijkstra).unwrap_or(seed);
        }
        Ok(landmarks)
    }

    /// Returns the cell that is now the farthest from any landmark.
    fn record(&mut self, landmark: usize, searched: &Dijkstra) -> Option<Cell> {
        let (mut farthest, mut greatest) = (None, 0);
        for (index, distances) in Arc::make_mut(&mut self.distances).iter_mut().enumerate() {
            let distance = searched.cost(index).unwrap_or(0);
            // A cap can only narrow the gap between two cells, so the bound stays true.
            distances[landmark] = i32::try_from(distance).unwrap_or(i32::MAX);
            if distances[..=landmark]
                .iter()
                .all(|&distance| distance > greatest)
            {
                greatest = distances[..=landmark]
                    .iter()
                    .copied()
                    .fold(i32::MAX, i32::min);
                farthest = Some(index as u32);
            }
        }
        farthest.map(|index| self.size.cell_at(index))
    }

    pub fn towards(&self, goals: &[Cell]) -> Bearing {
        let mut bearing = Bearing {
            distances: self.distances.clone(),
            nearest: [i32::MAX; COUNT],
            farthest: [0; COUNT],
        };
        for &goal in goals {
            for (landmark, distance) in self.distances[self.size.index(goal)]
                .into_iter()
                .enumerate()
            {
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

/// The finest power of ten in which a distance fits. It is given in the finest of all.
fn units_for(mut distance: u64) -> u64 {
    let mut units = FINEST_UNITS;
    while units > 1 && distance > i32::MAX as u64 {
        units /= 10;
        distance /= 10;
    }
    units
}

/// How far some goals lie from each landmark.
pub(super) struct Bearing {
    distances: Arc<Vec<Distances>>,
    nearest: Distances,
    farthest: Distances,
}

impl Bearing {
    /// No goal is nearer than this to the cell at `index`, on [`EvenGround`].
    #[inline(always)]
    pub fn least_distance(&self, index: usize) -> u64 {
        let mut least = 0;
        for (landmark, &here) in self.distances[index].iter().enumerate() {
            let short_of = self.nearest[landmark] - here;
            let beyond = here - self.farthest[landmark];
            least = least.max(short_of.max(beyond));
        }
        least as u64
    }
}
