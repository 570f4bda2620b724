//! What searches work out about a maze once, and then share. None of it changes an answer's cost.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::guide::Landmarks;
use super::jump::Quiet;
use super::moves::Moves;
use crate::solver::grid::BitGrid;

/// Each array has an item for each kind of move.
#[derive(Clone, Debug, Default)]
pub(super) struct Prepared {
    /// The open cells with rows and columns swapped, for vertical jumps.
    pub columns: OnceLock<BitGrid>,
    /// Any edit drops these.
    pub quiet: [Option<Arc<Quiet>>; 3],
    /// An edited copy shares these for as long as they are true of it.
    pub landmarks: [Option<Landmarks>; 3],
    /// What routes have cost, those on such a copy included. Settling one cell is 1.
    effort: Arc<[AtomicUsize; 3]>,
}

impl Prepared {
    pub fn effort(&self, moves: Moves) -> usize {
        self.effort[moves as usize].load(Relaxed)
    }

    pub fn add_effort(&self, moves: Moves, effort: usize) {
        self.effort[moves as usize].fetch_add(effort, Relaxed);
    }
}

/// Mazes are equal however far each has been prepared.
impl PartialEq for Prepared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
