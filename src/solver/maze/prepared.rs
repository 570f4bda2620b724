//! What searches work out about a maze once, and then share.

use std::sync::OnceLock;

use crate::solver::grid::BitGrid;

/// Each part is made when a search first needs it. None of them changes an answer's cost.
#[derive(Clone, Debug, Default)]
pub(super) struct Prepared {
    /// The open cells with rows and columns swapped, for vertical jumps.
    pub columns: OnceLock<BitGrid>,
}

/// Mazes are equal however far each has been prepared.
impl PartialEq for Prepared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
