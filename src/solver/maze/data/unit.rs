//! How one body moves on a maze.

use super::moves::Moves;

pub(crate) const MAX_UNIT_SIZE: usize = 16;

/// A square of `size` by `size` cells, whose place is the cell at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit {
    pub moves: Moves,
    pub size: usize,
}
