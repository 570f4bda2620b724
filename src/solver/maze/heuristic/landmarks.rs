//! Every cell's distance from a few far-flung cells (Goldberg and Harrelson, SODA 2005).
//!
//! If a landmark is 30 from here and 100 from the goal, then the goal is at least 70 from here.
//! Unlike a straight line, that bound knows about walls and swamps. It stays true when walls are
//! added or costs are raised.

use std::sync::Arc;

use crate::solver::Cell;
use crate::solver::grid::{Size, Window};

pub(in crate::solver::maze) const MOST_LANDMARKS: usize = 8;

/// The distance of a wall, and of any cell that no walk joins to the landmark.
pub(super) const UNREACHED: i32 = i32::MAX;

/// A heuristic looks at each opening for each cell, and at each cell of an opening once.
const MOST_OPENINGS: usize = 12;
const MOST_CELLS_IN_OPENINGS: usize = 3200;

/// For each cell in reading order, its distance from each landmark.
#[derive(Clone)]
pub(super) struct Distances {
    pub count: usize,
    /// A search mostly waits for these to come from memory, so they start where a cache line does.
    first: usize,
    values: Vec<i32>,
}

impl Distances {
    pub fn unreached(size: Size, count: usize) -> Self {
        let values = vec![UNREACHED; size.cells() * count + 2 * MOST_LANDMARKS];
        let to_line = values
            .as_ptr()
            .align_offset(size_of::<[i32; MOST_LANDMARKS]>());
        Self {
            count,
            first: to_line % MOST_LANDMARKS,
            values,
        }
    }

    #[inline]
    pub fn of_mut(&mut self, index: usize) -> &mut [i32] {
        &mut self.values[self.first + index * self.count..][..self.count]
    }

    /// A fixed length is quicker to compare. Past `count`, they are those of later cells.
    #[inline(always)]
    fn padded(&self, index: usize) -> &[i32; MOST_LANDMARKS] {
        let from_here = &self.values[self.first + index * self.count..];
        from_here.first_chunk().expect("the last cell has padding")
    }
}

/// Clones share their distances.
#[derive(Clone)]
pub(in crate::solver::maze) struct Landmarks {
    size: Size,
    /// How many units of distance make a cost of 1.
    pub units: u64,
    pub(super) distances: Arc<Distances>,
    /// The cells that have been opened or made cheaper since, sorted.
    eased: Vec<Cell>,
    /// They hold those cells and their neighbours.
    pub(super) openings: Vec<Window>,
}

impl Landmarks {
    pub(super) fn new(size: Size, units: u64, distances: Distances) -> Self {
        Self {
            size,
            units,
            distances: Arc::new(distances),
            eased: Vec::new(),
            openings: Vec::new(),
        }
    }

    pub fn bytes_for_each(size: Size) -> usize {
        size.cells() * size_of::<i32>()
    }

    pub fn byte_count(&self) -> usize {
        self.distances.count * Self::bytes_for_each(self.size)
    }

    /// The same for a copy of its maze, in which these cells have been opened or made cheaper. That takes no time, unlike
    /// a repair, but weakens the bound. `None` if they are too many.
    pub fn despite(mut self, eased: &[Cell]) -> Option<Self> {
        self.eased.extend(eased);
        self.eased.sort_unstable();
        let clusters = Window::clusters(&self.eased, MOST_OPENINGS).into_iter();
        self.openings = clusters
            .map(|window| window.with_border(self.size))
            .collect();
        let cells: usize = self
            .openings
            .iter()
            .map(|window| window.size().cells())
            .sum();
        (cells <= MOST_CELLS_IN_OPENINGS).then_some(self)
    }

    /// How many cells a heuristic must first look at, because of those. With none, the distances are true.
    pub fn unknown_cells(&self) -> usize {
        self.eased.len()
    }

    pub(super) fn knows(&self, cell: Cell) -> bool {
        self.eased.binary_search(&cell).is_err()
    }

    /// Each of the `goals` comes with a toll, which is a weight that is paid on ending there.
    /// `unit_weight` is the search's weight for one unit of distance.
    pub fn towards(
        &self,
        goals: impl IntoIterator<Item = (Cell, u64)>,
        unit_weight: u64,
    ) -> GoalBounds {
        // The padding is given goals at every distance, so that it bounds nothing.
        let count = self.distances.count;
        let mut bounds = GoalBounds {
            distances: self.distances.clone(),
            nearest: std::array::from_fn(|landmark| if landmark < count { i32::MAX } else { 0 }),
            farthest: std::array::from_fn(|landmark| if landmark < count { 0 } else { i32::MAX }),
            least_toll: i32::MAX,
            unit_weight,
        };
        for (goal, toll) in goals {
            let toll = i32::try_from(toll / unit_weight).unwrap_or(i32::MAX);
            bounds.least_toll = bounds.least_toll.min(toll);
            let distances = self.distances.padded(self.size.index(goal));
            for (landmark, &distance) in distances.iter().enumerate() {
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
    distances: Arc<Distances>,
    /// A toll counts as distance, so it is added to these and taken from `farthest`.
    nearest: [i32; MOST_LANDMARKS],
    farthest: [i32; MOST_LANDMARKS],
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
        for (landmark, &here) in self.distances.padded(index).iter().enumerate() {
            let short_of = self.nearest[landmark] - here;
            let beyond = here - self.farthest[landmark];
            least = least.max(short_of.max(beyond));
        }
        least as u64 * self.unit_weight
    }
}
