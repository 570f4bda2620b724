//! What lasting edits do to a maze, so that whatever was worked out from it can follow.

use super::edges::Edge;
use super::edit::{Edit, Tile};
use super::maze::Maze;
use crate::solver::Cancel;
use crate::solver::grid::Window;

pub(crate) struct Effect {
    /// Where any place may have changed.
    pub changed: Vec<Window>,
    /// Where one may have been opened, or made cheaper.
    pub eased: Vec<Window>,
}

impl Effect {
    /// `edits` lie inside `floor`, and have not been made yet.
    pub fn of(edits: &[Edit], floor: &Maze) -> Self {
        let (size, edits) = (floor.size(), floor.priced(edits));
        let eases_at = |tile, cell| match tile {
            Tile::Floor { cost } => floor
                .cost_at(cell)
                .is_none_or(|before| before > cost.unwrap_or(1.0)),
            Tile::Edge(_, Edge::Open | Edge::OneWay) => floor.edges.at(size.index(cell)) != 0,
            _ => false,
        };
        let eases = |edit: &&Edit| {
            !matches!(edit.tile, Tile::Wall)
                && edit.window.cells().any(|cell| eases_at(edit.tile, cell))
        };
        Self {
            changed: Window::covering(edits.iter().map(|edit| edit.reach(size)), 0),
            eased: Window::covering(edits.iter().filter(eases).map(|edit| edit.reach(size)), 0),
        }
    }

    /// The same for the places of a unit of this `size`.
    pub fn for_size(&self, size: usize) -> Self {
        Self {
            changed: places_over(&self.changed, size),
            eased: places_over(&self.eased, size),
        }
    }
}

/// The places where a unit of this `size` has some cell of `windows` under it.
pub(super) fn places_over(windows: &[Window], size: usize) -> Vec<Window> {
    // A cell lies under the places above it and to its left.
    let widened = windows
        .iter()
        .map(|window| window.extended_up_and_left(size - 1));
    Window::covering(widened, size - 1)
}

impl Maze {
    /// Brings this inflated maze up to date with its `floor`, after edits of that one had this `effect`.
    pub(crate) fn follow(&mut self, floor: &Self, size: usize, effect: &Effect) {
        let places = places_over(&effect.changed, size);
        self.reinflate(floor, size, &places, &Cancel::default())
            .expect("nobody can cancel it");
        self.links.clone_from(&floor.links);
    }
}
