//! Readying a maze that will be queried for a long time.

use std::sync::Arc;

use super::guide::{CELLS_FOR_LANDMARKS, Landmarks, place_landmarks};
use super::jump::Quiet;
use super::moves::Moves;
use super::prepared::Prepared;
use super::world::Maze;
use crate::solver::{Cancel, Result};

impl Maze {
    /// The memory that it takes, with what has been prepared.
    pub(crate) fn byte_count(&self) -> usize {
        let columns = self.prepared.columns.get();
        size_of_val(self.open.words())
            + self.terrain.classes.len()
            + size_of_val(&self.markers.goals[..])
            + columns.map_or(0, |columns| size_of_val(columns.words()))
            + self.prepared.landmarks.iter().flatten().count() * self.preparation_bytes()
    }

    /// The most that `prepared_for` adds to that.
    pub(crate) fn preparation_bytes(&self) -> usize {
        let quiet = if self.terrain.is_plain() {
            Quiet::most_bytes(&self.open)
        } else {
            0
        };
        Landmarks::byte_count(self.size()) + quiet
    }

    /// Does now what the first route would otherwise do.
    pub(crate) fn warm_up(&self) {
        if self.terrain.is_plain() {
            self.columns();
        }
    }

    /// A kind of move whose routes have cost as much as a search of the whole maze.
    pub(crate) fn moves_worth_preparing(&self) -> Option<Moves> {
        let cells = self.size().cells();
        if !CELLS_FOR_LANDMARKS.contains(&cells) {
            return None;
        }
        Moves::ALL.into_iter().find(|&moves| {
            self.prepared.landmarks[moves as usize].is_none()
                && self.prepared.effort(moves) >= cells
        })
    }

    /// A copy on which routes with these moves are as quick as they can be.
    pub(crate) fn prepared_for(&self, moves: Moves, cancel: &Cancel) -> Result<Self> {
        let mut maze = self.clone();
        maze.prepared.landmarks[moves as usize] = Some(place_landmarks(self, moves, cancel)?);
        if self.terrain.is_plain() {
            let quiet = Quiet::find(&self.open, self.columns(), moves, cancel)?;
            maze.prepared.quiet[moves as usize] = Some(Arc::new(quiet));
        }
        Ok(maze)
    }

    /// Parts a copy from the maze that it was made of.
    pub(crate) fn forget_preparation(&mut self) {
        let columns = std::mem::take(&mut self.prepared.columns);
        self.prepared = Prepared::default();
        self.prepared.columns = columns;
    }
}
