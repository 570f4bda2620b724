//! One stored maze, and what its requests share beside it.
//!
//! The maze never changes. A request with edits borrows a working copy, edits it, and reverts it
//! before giving it back, so only the first such request pays for a copy. For each kind of move
//! there is also a tally of the work that routes have taken, and in time a preparation.

use std::sync::atomic::AtomicI64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use uuid::Uuid;

use crate::solver::Work;
use crate::solver::maze::{Maze, Moves, Preparation};

/// A map that has been busy is expected to get this many times as much work again.
const EXPECTED_REPEATS: usize = 14;

pub(crate) struct CachedMap {
    pub id: Uuid,
    pub maze: Maze,
    /// When the store was last known to let it expire.
    pub(super) stored_until_ms: AtomicI64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// One for each kind of move.
    usage: [Usage; Moves::ALL.len()],
    idle_copies: Vec<WorkingCopy>,
    /// The memory of the copies that it keeps, whether they are idle or lent.
    copy_bytes: usize,
}

#[derive(Default)]
struct Usage {
    work_on_routes: Work,
    preparation: Preparation,
    /// The memory of the preparation, from when work on it begins.
    bytes: usize,
}

impl State {
    fn preparation_bytes(&self) -> usize {
        self.usage.iter().map(|usage| usage.bytes).sum()
    }
}

/// A copy of a map's maze, which one request at a time may edit.
pub(crate) struct WorkingCopy {
    pub maze: Maze,
    /// How much of it the map counts as its own. That is nothing until it is first given back.
    counted_bytes: usize,
}

impl CachedMap {
    pub fn new(id: Uuid, maze: Maze) -> Self {
        // Jump point search would make these later, after the cache had weighed the maze.
        if maze.terrain.is_plain() {
            maze.columns();
        }
        Self {
            id,
            maze,
            stored_until_ms: 0.into(),
            state: Mutex::default(),
        }
    }

    /// Readies it for the cache, once the store has said when it expires.
    pub fn stored_until(mut self, expiry_ms: i64) -> Arc<Self> {
        self.stored_until_ms = expiry_ms.into();
        Arc::new(self)
    }

    /// What it counts for in the cache.
    pub fn byte_count(&self) -> usize {
        let state = self.state();
        self.maze.byte_count() + state.preparation_bytes() + state.copy_bytes
    }

    pub fn take_idle_copy(&self) -> Option<WorkingCopy> {
        self.state().idle_copies.pop()
    }

    /// It takes as much time and memory as the maze is large.
    pub fn new_copy(&self) -> WorkingCopy {
        WorkingCopy {
            maze: self.maze.clone(),
            counted_bytes: 0,
        }
    }

    /// Keeps a copy that has been reverted, unless the map would then take over `most_bytes`.
    /// Returns whether that changed `byte_count`.
    pub(super) fn give_back(&self, mut copy: WorkingCopy, most_bytes: usize) -> bool {
        let mut state = self.state();
        let earlier_bytes = state.copy_bytes;
        state.copy_bytes -= copy.counted_bytes;
        copy.counted_bytes = copy.maze.byte_count();
        let others = self.maze.byte_count() + state.preparation_bytes() + state.copy_bytes;
        if others + copy.counted_bytes <= most_bytes {
            state.copy_bytes += copy.counted_bytes;
            state.idle_copies.push(copy);
        }
        state.copy_bytes != earlier_bytes
    }

    pub fn preparation(&self, moves: Moves) -> Preparation {
        self.state().usage[moves as usize].preparation.clone()
    }

    /// Adds to the tally. Returns whether a preparation would now pay, and would leave the map
    /// within `most_bytes`. Working copies do not count there, since they give way to it.
    pub(super) fn count_routes(&self, moves: Moves, work: Work, most_bytes: usize) -> bool {
        let mut state = self.state();
        let bytes = self.maze.byte_count() + state.preparation_bytes();
        let usage = &mut state.usage[moves as usize];
        usage.work_on_routes += work;
        let (done, is_begun) = (usage.work_on_routes, usage.bytes > 0);
        drop(state);
        !is_begun
            && bytes + Preparation::most_bytes(&self.maze) <= most_bytes
            && Preparation::pays(&self.maze, done, done * EXPECTED_REPEATS)
    }

    /// Counts a preparation's memory before it is made. Returns false if that was done already.
    pub fn begin_preparing(&self, moves: Moves) -> bool {
        let bytes = Preparation::most_bytes(&self.maze);
        std::mem::replace(&mut self.state().usage[moves as usize].bytes, bytes) == 0
    }

    /// With `None`, the attempt was given up, and a later route may call for another.
    pub fn finish_preparing(&self, moves: Moves, preparation: Option<Preparation>) {
        let usage = &mut self.state().usage[moves as usize];
        match preparation {
            Some(preparation) => usage.preparation = preparation,
            None => usage.bytes = 0,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
