//! Whether a router's remaining queries would repay landmarks of its own.

use super::placement::{CELLS_FOR_LANDMARKS, SEARCHES};
use crate::solver::maze::world::Maze;

/// No cache accounts for a router's landmarks, so they stay small.
const MOST_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(in crate::solver::maze) struct Outlook {
    queries: usize,
    effort: usize,
    /// How many queries there will be in all, if that is known.
    pub expected: Option<usize>,
    open_cells: Option<usize>,
}

impl Outlook {
    pub fn record(&mut self, effort: usize) {
        self.queries += 1;
        self.effort += effort;
    }

    pub fn favours_landmarks(&mut self, maze: &Maze) -> bool {
        let cells = maze.size().cells();
        // Any less effort is too small a sample.
        if !CELLS_FOR_LANDMARKS.contains(&cells) || cells > MOST_CELLS || self.effort < cells / 2 {
            return false;
        }
        // Knowing no better, expect as many queries again.
        let remaining = self
            .expected
            .map_or(self.queries, |all| all.saturating_sub(self.queries));
        let effort_to_come = (self.effort / self.queries).saturating_mul(remaining);
        let open_cells = *self.open_cells.get_or_insert_with(|| maze.open.count());
        // Landmarks save about two thirds of a search.
        effort_to_come / 3 * 2 > SEARCHES * open_cells
    }
}
