//! One stored maze, and what its requests share beside it.
//!
//! The maze never changes. For each size of unit there is the inflated maze that it sees. A request with
//! edits borrows working copies, and reverts them before giving them back, so only the first such
//! request pays for a copy. For each unit there is also a tally of the work that its routes have
//! taken, and in time a preparation.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;

use super::change::Change;
use super::id::MapId;
use super::profiles::Profiles;
use super::usage::Usage;
use crate::solver::maze::{
    Census, Edit, Effect, Maze, Preparation, PreparedMaze, Unit, WorkingCopy,
};
use crate::solver::{self, Cancel, Work};
use crate::store::{Head, now_ms};

pub(crate) struct CachedMap {
    pub id: MapId,
    /// A snapshot has none.
    pub(super) head: Option<Head>,
    pub maze: Arc<Maze>,
    /// When the store will let it expire, and when it last said so.
    pub(super) stored_until_ms: AtomicI64,
    pub(super) checked_at_ms: AtomicI64,
    pub(super) census: Census,
    pub(super) profiles: Mutex<Profiles>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By the unit's size.
    inflated: HashMap<usize, Arc<Maze>>,
    usage: HashMap<Unit, Usage>,
    /// Each with the size of the unit whose maze it is a copy of.
    idle_copies: Vec<(usize, WorkingCopy)>,
    /// The memory of the copies that it keeps, whether they are idle or lent.
    copy_bytes: usize,
}

impl State {
    /// That of the inflated mazes and the preparations.
    fn lasting_bytes(&self) -> usize {
        let inflated: usize = self.inflated.values().map(|maze| maze.byte_count()).sum();
        inflated
            + self
                .usage
                .values()
                .map(|usage| usage.byte_count())
                .sum::<usize>()
    }
}

impl CachedMap {
    pub fn new(id: MapId, maze: Maze) -> Self {
        Self::of(id, ready_to_weigh(Arc::new(maze)))
    }

    fn of(id: MapId, maze: Arc<Maze>) -> Self {
        Self {
            id,
            head: None,
            maze,
            stored_until_ms: 0.into(),
            checked_at_ms: 0.into(),
            census: Census::default(),
            profiles: Mutex::default(),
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

    pub fn version(&self) -> Option<u64> {
        self.head.map(|head| head.version)
    }

    /// For a version of a named map.
    pub fn head(&self) -> Head {
        self.head.expect("each version has one")
    }

    /// What it counts for in the cache.
    pub fn byte_count(&self) -> usize {
        self.own_bytes() + self.profiles.lock().byte_count()
    }

    pub(super) fn own_bytes(&self) -> usize {
        let state = self.state.lock();
        self.maze.byte_count() + state.lasting_bytes() + state.copy_bytes
    }

    /// The maze that a unit of this size sees, if the map keeps that.
    fn maze_for(&self, size: usize) -> Option<Arc<Maze>> {
        if size == 1 {
            return Some(self.maze.clone());
        }
        self.state.lock().inflated.get(&size).cloned()
    }

    /// Keeps an inflated maze, unless the map would then take over `most_bytes`. Working copies do not
    /// count there, since they give way to it.
    pub(super) fn keep_inflated(&self, size: usize, inflated: Arc<Maze>, most_bytes: usize) {
        let inflated = ready_to_weigh(inflated);
        let mut state = self.state.lock();
        if self.maze.byte_count() + state.lasting_bytes() + inflated.byte_count() <= most_bytes {
            state.inflated.entry(size).or_insert(inflated);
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
        let preparation = state
            .usage
            .get(&unit.on_grid())
            .map(|usage| &usage.preparation);
        Some(PreparedMaze {
            floor: self.maze.clone(),
            inflated: (unit.size > 1).then_some(places),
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
        usage.count(&maze, work, most_bytes.saturating_sub(bytes))
    }

    /// Counts a preparation's memory before it is made, and returns the maze to prepare, with that
    /// memory. `None` unless one is due.
    pub fn begin_preparing(&self, unit: Unit) -> Option<(Arc<Maze>, usize)> {
        let maze = self.maze_for(unit.size)?;
        let room = self
            .state
            .lock()
            .usage
            .get_mut(&unit)?
            .begin(&maze, unit.moves)?;
        Some((maze, room))
    }

    /// With `None`, the attempt was given up, and a later route may call for another.
    pub fn finish_preparing(&self, unit: Unit, preparation: Option<Preparation>) {
        let mut state = self.state.lock();
        state
            .usage
            .entry(unit)
            .or_default()
            .finish(&self.maze, preparation);
    }

    /// When its newest preparation was made.
    pub(super) fn prepared_at(&self) -> Option<Instant> {
        let of_profiles = self
            .profiles
            .lock()
            .maps()
            .filter_map(Self::prepared_at)
            .max();
        let state = self.state.lock();
        state
            .usage
            .values()
            .filter_map(|usage| usage.prepared_at)
            .max()
            .max(of_profiles)
    }

    /// Another that shares all its memory, until either changes.
    pub(super) fn shallow_clone(&self) -> Self {
        let mut clone = Self::of(self.id.clone(), self.maze.clone());
        clone.census = self.census.clone();
        clone.merge_caches(self);
        clone
    }

    /// Takes over the profiles, the inflated mazes and the newer preparations of an equal map.
    pub(super) fn merge_caches(&mut self, other: &Self) {
        self.profiles.get_mut().merge_caches(&other.profiles.lock());
        let (own, other) = (self.state.get_mut(), other.state.lock());
        for (&size, inflated) in &other.inflated {
            own.inflated.entry(size).or_insert_with(|| inflated.clone());
        }
        for (&unit, usage) in &other.usage {
            own.usage.entry(unit).or_default().merge_caches(usage);
        }
    }

    /// A compacted copy of the maze, with a change that has been checked against it.
    pub fn maze_after(&self, change: &Change) -> solver::Result<Maze> {
        let mut maze = (*self.maze).clone();
        maze.links = Change::links_after([change], &maze)?;
        self.census.clone().edit(&mut maze, &change.edits);
        maze.compact();
        Ok(maze)
    }

    /// Changes the maze, and all that it keeps beside it.
    pub(super) fn apply(&mut self, changes: &[Arc<Change>]) -> solver::Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let edits: Vec<Edit> = changes
            .iter()
            .flat_map(|change| &change.edits)
            .copied()
            .collect();
        self.maze.check_edits(&edits)?;
        let links = Change::links_after(changes.iter().map(Arc::as_ref), &self.maze)?;
        let state = self.state.get_mut();
        // A map that is being loaded has nothing beside it yet, and may have a long log.
        let is_bare =
            state.inflated.is_empty() && state.usage.is_empty() && state.idle_copies.is_empty();
        let effect = Effect::of(if is_bare { &[] } else { &edits }, &self.maze);

        let maze = Arc::make_mut(&mut self.maze);
        maze.links = links;
        if self.census.edit(maze, &edits) {
            state.idle_copies.clear();
            for (&size, inflated) in &mut state.inflated {
                *inflated = ready_to_weigh(self.maze.inflated(size, &Cancel::default())?.into());
            }
            self.maze = ready_to_weigh(self.maze.clone());
        } else {
            for (&size, inflated) in &mut state.inflated {
                Arc::make_mut(inflated).follow(&self.maze, size, &effect);
            }
        }
        for (unit, usage) in &mut state.usage {
            let places = state.inflated.get(&unit.size).unwrap_or(&self.maze);
            usage.follow(places, unit.moves, &effect.for_size(unit.size));
        }
        for (size, copy) in &mut state.idle_copies {
            let inflated = state.inflated.get(size).map(Arc::as_ref);
            copy.follow(&self.maze, inflated, *size, &effect);
        }
        state.copy_bytes = state
            .idle_copies
            .iter()
            .map(|(_, copy)| copy.byte_count())
            .sum();
        self.profiles
            .get_mut()
            .maps_mut()
            .try_for_each(|priced| priced.apply(changes))
    }
}

/// Jump point search would make the columns later, after the cache had weighed the maze.
fn ready_to_weigh(maze: Arc<Maze>) -> Arc<Maze> {
    maze.columns();
    maze
}
