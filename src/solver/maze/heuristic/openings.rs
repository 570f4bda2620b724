//! Keeping landmarks of use when a router's own edits have opened a few cells, or made them cheaper.
//!
//! The landmarks know nothing of those cells, and cannot be repaired for just one request. But a route
//! either keeps off them, and then the old bound holds, or it passes through one of a few small windows
//! around them. Each window is taken for a `Shortcut` that costs nothing to cross.

use super::shortcuts::Shortcut;
use super::walk::{Destination, Walks};
use crate::solver::Cell;
use crate::solver::grid::{Size, Window};
use crate::solver::maze::data::Maze;

/// A heuristic looks at each of them for each cell.
const MOST_WINDOWS: usize = 8;
const MOST_CELLS_IN_A_WINDOW: usize = 400;

#[derive(Clone, Default)]
pub(in crate::solver::maze) struct Openings {
    /// Sorted.
    cells: Vec<Cell>,
    /// They hold those cells and their neighbours, and do not overlap.
    windows: Vec<Window>,
}

impl Openings {
    /// `None` if they are too many or too large to be worth it.
    pub fn around(mut cells: Vec<Cell>, grid: Size) -> Option<Self> {
        cells.sort_unstable();
        let mut windows: Vec<Window> = Vec::new();
        for &cell in &cells {
            let mut window = Window::of(cell).with_border(grid);
            while let Some(index) = windows
                .iter()
                .position(|other| other.gap_between(window) == (0, 0))
            {
                window = window.union(windows.swap_remove(index));
            }
            windows.push(window);
        }
        let is_small = |window: &Window| window.size().cells() <= MOST_CELLS_IN_A_WINDOW;
        (windows.len() <= MOST_WINDOWS && windows.iter().all(is_small))
            .then_some(Self { cells, windows })
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// In the order of `onward`, as Dijkstra's search from the goals finds them.
    pub(super) fn shortcuts(
        &self,
        maze: &Maze,
        walks: &Walks,
        goals: &Destination,
    ) -> Vec<Shortcut> {
        // What the landmarks say of an opened cell means nothing.
        let known_cells = |window: Window| {
            window
                .cells()
                .filter(|cell| maze.is_open(*cell) && self.cells.binary_search(cell).is_err())
        };
        let least_from = |window: Window, to: &Destination| {
            known_cells(window).map(|cell| walks.bound(cell, to)).min()
        };
        let to_goals = |&window: &Window| match goals.may_overlap(window) {
            true => Some((window, 0)),
            false => Some((window, least_from(window, goals)?)),
        };
        let mut pending: Vec<(Window, u64)> = self.windows.iter().filter_map(to_goals).collect();
        let mut shortcuts = Vec::new();
        while let Some(index) = (0..pending.len()).min_by_key(|&index| pending[index].1) {
            let (window, onward) = pending.swap_remove(index);
            let entrance = walks.destination(window, known_cells(window));
            for (other, beyond) in &mut pending {
                *beyond = least_from(*other, &entrance)
                    .map_or(*beyond, |least| (least + onward).min(*beyond));
            }
            shortcuts.push(Shortcut { entrance, onward });
        }
        shortcuts
    }
}
