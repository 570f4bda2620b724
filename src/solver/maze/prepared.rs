//! What searches work out about a maze once, and then share. None of it changes an answer's cost.
//!
//! Landmarks take many searches to place, so they wait until routes have shown the need. Effort is
//! counted in cells settled, or the time that those would take.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::landmarks::Landmarks;
use super::moves::Moves;
use super::world::Maze;
use crate::solver::grid::BitGrid;
use crate::solver::{Cancel, Result};

/// Smaller mazes are quick to search anyway, and larger ones would hold up a worker for too long.
pub(super) const CELLS_FOR_LANDMARKS: RangeInclusive<usize> = 1 << 14..=1 << 22;

#[derive(Clone, Debug, Default)]
pub(super) struct Prepared {
    /// The open cells with rows and columns swapped, for vertical jumps.
    pub columns: OnceLock<BitGrid>,
    /// For each kind of move. An edited copy shares them for as long as they are true of it.
    pub landmarks: [Option<Landmarks>; 3],
    /// What routes have cost without them. Those on such a copy count too.
    effort: Arc<[AtomicUsize; 3]>,
}

impl Prepared {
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

impl Maze {
    /// The memory that it takes, with what has been prepared.
    pub(crate) fn byte_count(&self) -> usize {
        let columns = self.prepared.columns.get();
        size_of_val(self.open.words())
            + self.terrain.classes.len()
            + size_of_val(&self.markers.goals[..])
            + columns.map_or(0, |columns| size_of_val(columns.words()))
            + self.prepared.landmarks.iter().flatten().count() * self.landmark_bytes()
    }

    /// What landmarks for one kind of move add to that.
    pub(crate) fn landmark_bytes(&self) -> usize {
        Landmarks::byte_count(self.size())
    }

    /// Does now what the first route would otherwise do.
    pub(crate) fn prepare(&self) {
        if self.terrain.is_plain() {
            self.columns();
        }
    }

    pub(super) fn columns(&self) -> &BitGrid {
        self.prepared.columns.get_or_init(|| self.open.transposed())
    }

    /// A kind of move whose routes have cost as much as a search of the whole maze.
    pub(crate) fn moves_in_need_of_landmarks(&self) -> Option<Moves> {
        let cells = self.size().cells();
        let is_in_need = |&moves: &Moves| {
            self.prepared.landmarks[moves as usize].is_none()
                && self.prepared.effort[moves as usize].load(Relaxed) >= cells
        };
        Moves::ALL
            .into_iter()
            .find(is_in_need)
            .filter(|_| CELLS_FOR_LANDMARKS.contains(&cells))
    }

    pub(crate) fn with_landmarks(&self, moves: Moves, cancel: &Cancel) -> Result<Self> {
        let landmarks = Landmarks::place(self, moves, cancel)?;
        let mut maze = self.clone();
        maze.prepared.landmarks[moves as usize] = Some(landmarks);
        Ok(maze)
    }

    /// Parts a copy from the maze that it was made of.
    pub(crate) fn forget_landmarks(&mut self) {
        self.prepared.landmarks = Default::default();
        self.prepared.effort = Arc::default();
    }
}
