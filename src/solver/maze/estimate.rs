//! A lower bound on the price from a cell to the nearest of some goals.

use super::ground::Ground;
use crate::solver::Cell;
use crate::solver::grid::Window;

pub(super) struct Estimate {
    /// It holds every goal.
    window: Window,
    /// The prices of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
}

impl Estimate {
    pub fn new(ground: &Ground, window: Window) -> Self {
        Self {
            window,
            cheapest: ground.cheapest,
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        let (down, across) = self.window.gap_to(cell);
        let [straight, diagonal] = self.cheapest;
        down.abs_diff(across) as u64 * straight + down.min(across) as u64 * diagonal
    }
}
