//! What reading a grid's layout leaves.

use super::positions::Positions;
use crate::input::grid::note::Note;

/// A full canvas, and what was dropped or assumed to fill it.
pub(in crate::input::grid) struct Painting<C> {
    pub canvas: C,
    pub notes: Vec<Note>,
    /// If they were asked for, and the grid came as lines.
    pub positions: Option<Positions>,
}
