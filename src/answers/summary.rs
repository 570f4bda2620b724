//! The part of an answer that says how its grid was read.

use serde::Serialize;
use utoipa::ToSchema;

use crate::input::grid::Note;
use crate::solver::grid::Size;

/// How the grid was read.
#[derive(Serialize, ToSchema)]
pub(crate) struct GridSummary {
    rows: usize,
    cols: usize,
    /// Whatever was dropped or assumed. Empty for a clean grid.
    notes: Vec<Note>,
}

impl GridSummary {
    pub fn new(Size { rows, cols }: Size, notes: Vec<Note>) -> Self {
        Self { rows, cols, notes }
    }
}
