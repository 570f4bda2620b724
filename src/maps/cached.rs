//! One stored maze, and what its requests share beside it.
//!
//! The maze never changes. For each size of unit there is the grown maze that it sees. A request with
//! edits borrows working copies, and reverts them before giving them back, so only the first such
//! request pays for a copy. For each unit there is also a tally of the work that its routes have
//! taken, and in time a preparation.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use parking_lot::Mutex;
use uuid::Uuid;

use crate::solver::Work;
use crate::solver::maze::{Maze, Preparation, PreparedMaze, Unit, WorkingCopy};
use crate::store::now_ms;

/// A map that has been busy is expected to get this many times as much work again.
const EXPECTED_REPEATS: usize = 14;

pub(crate) struct CachedMap {
    pub id: Uuid,
    pub maze: Arc<Maze>,
    /// When the store will let it expire, and when it last said so.
    pub(super) stored_until_ms: AtomicI64,
    pub(super) checked_at_ms: AtomicI64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By the unit's size.
    grown: HashMap<usize, Arc<Maze>>,
    usage: HashMap<Unit, Usage>,
    /// Each with the size of the unit whose maze it is a copy of.
    idle_copies: Vec<(usize, WorkingCopy)>,
    /// The memory of the copies that it keeps, whether they are idle or lent.
    copy_bytes: usize,
}

#[derive(Default)]
struct Usage {
    work_on_routes: Work,
    preparation: Preparation,
    /// The memory that the cache could spare for a preparation, when the tally last grew.
    room: usize,
    /// The memory of the preparation, from when work on it begins.
    bytes: usize,
}

impl State {
    /// That of the grown mazes and the preparations.
    fn lasting_bytes(&self) -> usize {
        let grown: usize = self.grown.values().map(|maze| maze.byte_count()).sum();
        grown + self.usage.values().map(|usage| usage.bytes).sum::<usize>()
    }
}

impl CachedMap {
    pub fn new(id: Uuid, maze: Maze) -> Self {
        Self {
            id,
            maze: ready_to_weigh(Arc::new(maze)),
            stored_until_ms: 0.into(),
            checked_at_ms: 0.into(),
            state: Mutex::default(),
        }
    }

    /// Readies it for the cache, once the store has said when it expires.
    pub fn stored_until(self, expiry_ms: i64) -> Arc<Self> {
        self.note_expiry(expiry_ms);
        Arc::new(self)
    }

    /// Takes note of what the store has just said.
    pub(super) fn note_expiry(&self, expiry_ms: i64) {
        self.stored_until_ms.store(expiry_ms, Relaxed);
        self.checked_at_ms.store(now_ms(), Relaxed);
    }

    /// What it counts for in the cache.
    pub fn byte_count(&self) -> usize {
        let state = self.state.lock();
        self.maze.byte_count() + state.lasting_bytes() + state.copy_bytes
    }

    /// The maze that a unit of this size sees, if the map keeps that.
    fn maze_for(&self, size: usize) -> Option<Arc<Maze>> {
        if size == 1 {
            return Some(self.maze.clone());
        }
        self.state.lock().grown.get(&size).cloned()
    }

    /// Keeps a grown maze, unless the map would then take over `most_bytes`. Working copies do not
    /// count there, since they give way to it.
    pub(super) fn keep_grown(&self, size: usize, grown: Arc<Maze>, most_bytes: usize) {
        let grown = ready_to_weigh(grown);
        let mut state = self.state.lock();
        if self.maze.byte_count() + state.lasting_bytes() + grown.byte_count() <= most_bytes {
            state.grown.entry(size).or_insert(grown);
        }
    }

    /// A copy of the maze that a unit of this size sees. The map still counts its memory.
    pub fn lend_copy(&self, size: usize) -> Option<WorkingCopy> {
        let copies = &mut self.state.lock().idle_copies;
        let index = copies.iter().rposition(|&(of_size, _)| of_size == size)?;
        Some(copies.remove(index).1)
    }

    /// Keeps a copy that has been reverted, unless the map would then take over `most_bytes`.
    /// `lent_bytes` is what it took when it was lent, or 0 for a new one. Returns whether this changed
    /// `byte_count`.
    pub(super) fn keep_copy(
        &self,
        size: usize,
        copy: WorkingCopy,
        lent_bytes: usize,
        most_bytes: usize,
    ) -> bool {
        if lent_bytes + copy.byte_count() == 0 {
            return false;
        }
        let mut state = self.state.lock();
        let earlier_bytes = state.copy_bytes;
        state.copy_bytes -= lent_bytes;
        let others = self.maze.byte_count() + state.lasting_bytes() + state.copy_bytes;
        if others + copy.byte_count() <= most_bytes {
            state.copy_bytes += copy.byte_count();
            state.idle_copies.push((size, copy));
        }
        state.copy_bytes != earlier_bytes
    }

    /// All that it has for this unit so far. `None` if it keeps no maze for the unit's size.
    pub fn prepared_for(&self, unit: Unit) -> Option<PreparedMaze> {
        let places = self.maze_for(unit.size)?;
        let state = self.state.lock();
        let preparation = state.usage.get(&unit).map(|usage| &usage.preparation);
        Some(PreparedMaze {
            floor: self.maze.clone(),
            grown: (unit.size > 1).then_some(places),
            unit,
            preparation: preparation.cloned().unwrap_or_default(),
        })
    }

    /// Adds to the tally. Returns whether a preparation would now pay, and would leave the map
    /// within `most_bytes`. Working copies give way to it too.
    pub(super) fn count_routes(&self, unit: Unit, work: Work, most_bytes: usize) -> bool {
        let Some(maze) = self.maze_for(unit.size) else {
            return false;
        };
        let mut state = self.state.lock();
        let bytes = self.maze.byte_count() + state.lasting_bytes();
        let usage = state.usage.entry(unit).or_default();
        usage.work_on_routes += work;
        let room = most_bytes.saturating_sub(bytes);
        usage.room = room;
        let (done, is_begun) = (usage.work_on_routes, usage.bytes > 0);
        drop(state);
        !is_begun
            && Preparation::basic_bytes(&maze) <= room
            && Preparation::pays(&maze, done, done * EXPECTED_REPEATS)
    }

    /// Counts a preparation's memory before it is made, and returns the maze to prepare, with that
    /// memory. `None` if that was done already.
    pub fn begin_preparing(&self, unit: Unit) -> Option<(Arc<Maze>, usize)> {
        let maze = self.maze_for(unit.size)?;
        let mut state = self.state.lock();
        let usage = state.usage.entry(unit).or_default();
        if usage.bytes > 0 {
            return None;
        }
        let most_bytes = Preparation::most_bytes(&maze, unit.moves);
        usage.bytes = if most_bytes <= usage.room {
            most_bytes
        } else {
            Preparation::basic_bytes(&maze)
        };
        Some((maze, usage.bytes))
    }

    /// With `None`, the attempt was given up, and a later route may call for another.
    pub fn finish_preparing(&self, unit: Unit, preparation: Option<Preparation>) {
        let preparation = preparation.unwrap_or_default();
        let mut state = self.state.lock();
        let usage = state.usage.entry(unit).or_default();
        usage.bytes = preparation.byte_count(&self.maze);
        usage.preparation = preparation;
    }
}

/// Jump point search would make the columns later, after the cache had weighed the maze.
fn ready_to_weigh(maze: Arc<Maze>) -> Arc<Maze> {
    if maze.terrain.is_plain() {
        maze.columns();
    }
    maze
}
