//! What is worked out in advance for one maze and one kind of move, and when that pays.
//!
//! A preparation is kept beside its maze, and never changes what a route costs. It only lets a
//! `Router` find the route sooner.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::data::{Difference, Maze, Moves};
use super::heuristic::{Landmarks, SEARCHES_FOR_LANDMARKS, place_landmarks};
use super::jump::Quiet;
use crate::solver::{Result, Work, WorkLimit};

/// Smaller mazes are quick to search anyway, and larger ones would hold up a thread for too long.
const CELLS_WORTH_PREPARING: RangeInclusive<usize> = 1 << 14..=1 << 22;

/// Clones share their tables. The default has none.
#[derive(Clone, Default)]
pub(crate) struct Preparation {
    pub(super) landmarks: Option<Landmarks>,
    pub(super) quiet: Option<Arc<Quiet>>,
}

impl Preparation {
    pub fn new(maze: &Maze, moves: Moves, work: &WorkLimit) -> Result<Self> {
        let landmarks = Some(place_landmarks(maze, moves, work)?);
        let mut quiet = None;
        if maze.terrain.is_plain() {
            quiet = Some(Quiet::find(&maze.open, maze.columns(), moves, work)?.into());
        }
        Ok(Self { landmarks, quiet })
    }

    /// Whether the maze is of a size that is ever prepared.
    pub fn suits(maze: &Maze) -> bool {
        CELLS_WORTH_PREPARING.contains(&maze.size().cells())
    }

    /// The one rule for when to prepare. `done` is the work of the searches so far, and `expected`
    /// that of the searches still to come.
    pub fn pays(maze: &Maze, done: Work, expected: Work) -> bool {
        let cells = maze.size().cells();
        let has_fair_sample = done >= Work::CELL * (cells / 2);
        // A preparation saves about two thirds of a search.
        Self::suits(maze) && has_fair_sample && expected / 3 * 2 > Self::work(maze)
    }

    /// About what `new` takes.
    pub fn work(maze: &Maze) -> Work {
        Work::CELL * SEARCHES_FOR_LANDMARKS * maze.open.count()
    }

    /// The most memory that a preparation of `maze` takes.
    #[cfg(feature = "server")]
    pub fn most_bytes(maze: &Maze) -> usize {
        let quiet = if maze.terrain.is_plain() {
            Quiet::most_bytes(&maze.open)
        } else {
            0
        };
        Landmarks::byte_count(maze.size()) + quiet
    }

    pub fn is_empty(&self) -> bool {
        self.landmarks.is_none()
    }

    /// The part that is still true of an edited copy of its maze.
    pub fn surviving(self, difference: Difference) -> Self {
        match difference {
            Difference::None => self,
            // Lower bounds stay true when routes get dearer, but a new wall ends a quiet stretch.
            Difference::Harder => Self {
                quiet: None,
                ..self
            },
            Difference::Easier => Self::default(),
        }
    }
}
