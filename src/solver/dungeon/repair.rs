//! A few edits after which a level is good.
//!
//! It clears the way to one unmet thing after another, then drops each edit that proves needless.
//! While there is time, it takes some edits back and tries other ways. Since a removal never makes
//! a move unsafe, an edit that is needed once stays needed as others are dropped.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::Serialize;

use super::removals::{RemovalSearch, is_edge_wall};
use super::world::Dungeon;
use crate::solver::{Cell, Error, Result, WorkLimit};

/// Searching this many cells takes a few seconds.
const MOST_CELLS_SEARCHED: usize = 10_000_000;
/// What is spent on finding a smaller repair than the first: a few milliseconds.
const CELLS_FOR_RETRIES: usize = 40_000;
const MOST_RETRIES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RepairAction {
    Dig,
    RemoveMonster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fix {
    pub action: RepairAction,
    pub cell: Cell,
}

/// The edits, in reading order.
pub(super) fn repair(dungeon: &Dungeon, work: &WorkLimit) -> Result<Vec<Fix>> {
    let mut search = RepairSearch {
        original: dungeon,
        draft: dungeon.clone(),
        removal_search: RemovalSearch::new(dungeon.size(), MOST_CELLS_SEARCHED),
        random: Random::seed_from_u64(0),
        flooded_words: 0,
        work,
    };
    let mut best = search.mend(Vec::new())?;
    let until = search.searched() + CELLS_FOR_RETRIES;
    for _ in 0..MOST_RETRIES {
        if best.len() <= 1
            || search.searched() >= until
            || search.searched() > MOST_CELLS_SEARCHED / 3
        {
            break;
        }
        let mut kept = best.clone();
        // Draws are 32 bits wide, so that they are the same on every word size.
        for _ in 0..search.random.random_range(2..=4_u32).min(kept.len() as u32) {
            kept.swap_remove(search.random.random_range(0..kept.len() as u32) as usize);
        }
        let other = search.mend(kept)?;
        if rank(&other, dungeon) <= rank(&best, dungeon) {
            best = other;
        }
    }
    best.sort_unstable();
    let fix = |cell| Fix {
        action: if dungeon.monsters.get(cell) {
            RepairAction::RemoveMonster
        } else {
            RepairAction::Dig
        },
        cell,
    };
    Ok(best.into_iter().map(fix).collect())
}

/// Lower is better.
fn rank(removals: &[Cell], dungeon: &Dungeon) -> (usize, usize) {
    (
        removals
            .iter()
            .filter(|&&cell| is_edge_wall(cell, dungeon))
            .count(),
        removals.len(),
    )
}

struct RepairSearch<'a> {
    original: &'a Dungeon,
    /// The level with the removals that are being tried.
    draft: Dungeon,
    removal_search: RemovalSearch,
    random: Random,
    flooded_words: usize,
    work: &'a WorkLimit,
}

impl RepairSearch<'_> {
    fn searched(&self) -> usize {
        self.removal_search.searched + self.flooded_words
    }

    /// Adds to `removals` until the level is good, and returns those that are needed.
    fn mend(&mut self, mut removals: Vec<Cell>) -> Result<Vec<Cell>> {
        self.draft
            .open
            .words_mut()
            .copy_from_slice(self.original.open.words());
        self.draft
            .monsters
            .words_mut()
            .copy_from_slice(self.original.monsters.words());
        for &cell in &removals {
            self.remove(cell);
        }
        let salt = self.random.random();
        while let Some(obstacles) = self.next_obstacles(salt)? {
            for cell in obstacles {
                self.remove(cell);
                removals.push(cell);
            }
        }
        self.without_needless(removals)
    }

    /// What stands in the way to one more unmet thing. `None` once the level is good.
    fn next_obstacles(&mut self, salt: u64) -> Result<Option<Vec<Cell>>> {
        self.count_flood()?;
        let reach = self.draft.explore(self.work)?;
        let (unmet, safe) = (reach.unmet(), reach.into_cells());
        if unmet.count() == 0 {
            return Ok(None);
        }
        let search = &mut self.removal_search;
        search
            .find(&self.draft, &safe, &unmet, salt, self.work)
            .map(Some)
    }

    /// Walls on the edge get the first chance to be spared, and then the oldest removals.
    fn without_needless(&mut self, mut removals: Vec<Cell>) -> Result<Vec<Cell>> {
        removals.sort_by_key(|&cell| !is_edge_wall(cell, self.original));
        let mut needed = Vec::new();
        for cell in removals {
            self.count_flood()?;
            self.put_back(cell);
            if !self.draft.explore(self.work)?.is_complete() {
                self.remove(cell);
                needed.push(cell);
            }
        }
        Ok(needed)
    }

    fn remove(&mut self, cell: Cell) {
        self.draft.open.set(cell);
        self.draft.monsters.clear(cell);
    }

    fn put_back(&mut self, cell: Cell) {
        self.draft.open.clear(cell);
        if self.original.monsters.get(cell) {
            self.draft.monsters.set(cell);
        }
    }

    /// A flood takes about as long for a word as a search does for a cell.
    fn count_flood(&mut self) -> Result<()> {
        self.flooded_words += self.draft.open.words().len();
        if self.searched() <= MOST_CELLS_SEARCHED {
            return Ok(());
        }
        let message = "The level is too large or too broken for a repair within the limit on its work. \
                       Mend some of it by hand, or leave out `repair`.";
        Err(Error::limit(message).in_field("repair"))
    }
}
