//! One unit's use of a cached map: the work of its routes, and the preparation that this has earned.

use std::time::{Duration, Instant};

use crate::solver::Work;
use crate::solver::maze::{Effect, Maze, Moves, Preparation};

/// A map that has been busy is expected to get this many times as much work again.
const EXPECTED_REPEATS: usize = 14;
/// A stale preparation still does most of its job, so a new one saves only this part of the work.
const PARTS_OF_A_STALE_ONE: usize = 8;
/// A map that has not changed for this many times what it took to prepare is treated as a snapshot is.
const QUIET_FOR_PREPARATIONS: u32 = 4;

#[derive(Default)]
pub(super) struct Usage {
    pub preparation: Preparation,
    pub prepared_at: Option<Instant>,
    preparation_bytes: usize,
    preparation_time: Duration,
    /// When a change last left its preparation worse than a new one.
    outdated_at: Option<Instant>,
    /// Since it last had a preparation that was as good as new.
    work_on_routes: Work,
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Counting,
    /// The cache can spare this much memory for a preparation.
    Due {
        room: usize,
    },
    Preparing {
        bytes: usize,
        since: Instant,
    },
}

impl Usage {
    pub fn byte_count(&self) -> usize {
        match self.stage {
            Stage::Preparing { bytes, .. } => bytes.max(self.preparation_bytes),
            _ => self.preparation_bytes,
        }
    }

    /// Adds to the tally. Returns whether a preparation would now pay, and fit in the `spare_bytes`
    /// and those of the one that it has.
    pub fn count(&mut self, maze: &Maze, work: Work, spare_bytes: usize) -> bool {
        let done = self.work_on_routes + work;
        let quiet_time = self.preparation_time * QUIET_FOR_PREPARATIONS;
        let expected = match (self.stage, self.outdated_at) {
            (Stage::Preparing { .. }, _) => return false,
            _ if self.preparation.is_empty() => done * EXPECTED_REPEATS,
            (_, Some(then)) if then.elapsed() > quiet_time => done * EXPECTED_REPEATS,
            (_, Some(_)) => done / PARTS_OF_A_STALE_ONE,
            (_, None) => return false,
        };
        self.work_on_routes = done;
        // Requests with edits still need working copies.
        let room = (spare_bytes + self.preparation_bytes).saturating_sub(2 * maze.byte_count());
        let is_due =
            Preparation::least_bytes(maze) <= room && Preparation::pays(maze, done, expected);
        if is_due {
            self.stage = Stage::Due { room };
        }
        is_due
    }

    /// Returns the memory that the preparation may take, if one is due.
    pub fn begin(&mut self, maze: &Maze, moves: Moves) -> Option<usize> {
        let Stage::Due { room } = self.stage else {
            return None;
        };
        let bytes = Preparation::most_bytes(maze, moves).min(room);
        self.stage = Stage::Preparing {
            bytes,
            since: Instant::now(),
        };
        Some(bytes)
    }

    pub fn finish(&mut self, maze: &Maze, preparation: Option<Preparation>) {
        let stage = std::mem::take(&mut self.stage);
        if let (Some(preparation), Stage::Preparing { since, .. }) = (preparation, stage) {
            (self.preparation_time, self.outdated_at) = (since.elapsed(), None);
            self.preparation_bytes = preparation.byte_count(maze);
            self.preparation = preparation;
            self.prepared_at = Some(Instant::now());
            self.work_on_routes = Work::NONE;
        }
    }

    /// `other` is that of an equal map.
    pub fn merge_caches(&mut self, other: &Self) {
        if other.prepared_at > self.prepared_at {
            *self = Self {
                preparation: other.preparation.clone(),
                stage: Stage::Counting,
                ..*other
            };
        } else if other.prepared_at == self.prepared_at {
            self.work_on_routes = self.work_on_routes.max(other.work_on_routes);
        }
    }

    pub fn follow(&mut self, maze: &Maze, moves: Moves, effect: &Effect) {
        if !effect.changed.is_empty() {
            self.outdated_at = Some(Instant::now());
        }
        self.preparation.follow(maze, moves, effect);
        self.preparation_bytes = self.preparation.byte_count(maze);
    }
}
