//! A few edits after which a level is good.
//!
//! It clears the way to one missed thing after another, then drops each edit that proves needless.
//! While there is time, it takes some edits back and tries other ways. No edit can give a level the
//! exit or the gold that it lacks, or a wall, so the rules on those are left unmet.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::draft::{Draft, Gap};
use super::fewest::{self, fewest};
use super::removals::RemovalSearch;
use super::rules::{LevelRule, Rules};
use super::vital::vital_removals;
use super::world::Dungeon;
use crate::solver::grid::BitGrid;
use crate::solver::{Cell, Error, Result, WorkLimit};

/// Searching this many cells takes a few seconds.
const MOST_CELLS_SEARCHED: usize = 10_000_000;
/// What is spent on finding a smaller repair than the first: a few milliseconds.
const CELLS_FOR_RETRIES: usize = 40_000;
const MOST_RETRIES: usize = 60;
/// Fewer removals are quicker to try one by one.
const FEWEST_FOR_A_SURVEY: usize = 24;

/// What a repair does to a cell. Each leaves floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = RepairAction, rename_all = "snake_case"))]
#[non_exhaustive]
pub enum RepairAction {
    /// It takes a wall away.
    Dig,
    /// It takes a monster away.
    RemoveMonster,
}

/// One edit of a repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to do.
    pub action: RepairAction,
    /// Where to do it.
    pub cell: Cell,
}

/// The edits, in reading order.
pub(super) fn repair(dungeon: &Dungeon, rules: Rules, work: &WorkLimit) -> Result<Vec<Fix>> {
    let fixes = repair_as_it_is(dungeon, rules, work)?;
    let opens_the_level = fixes.iter().any(|fix| dungeon.is_on_outline(fix.cell));
    match &dungeon.outside {
        // Nothing would tell those blanks from the floor any more, so the repair has to reckon with them.
        Some(outside) if outside.looks_like_floor && opens_the_level => {
            let opened = Dungeon {
                open: dungeon.open.with(&outside.cells),
                ..dungeon.clone()
            };
            repair_as_it_is(&opened, rules, work)
        }
        _ => Ok(fixes),
    }
}

fn repair_as_it_is(dungeon: &Dungeon, rules: Rules, work: &WorkLimit) -> Result<Vec<Fix>> {
    let draft = Draft::new(dungeon, rules, work)?;
    let mut search = RepairSearch {
        removal_search: RemovalSearch::new(
            dungeon.size(),
            draft.outer_walls.clone(),
            MOST_CELLS_SEARCHED,
        ),
        draft,
        random: Random::seed_from_u64(0),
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
        if search.draft.rank(&other) <= search.draft.rank(&best) {
            best = other;
        }
    }
    if dungeon.size().cells() <= fewest::MOST_CELLS {
        // If it runs out of trials, the best that it has found may have an edit to spare.
        let found = fewest(&mut search.draft, best, work)?;
        best = search.mend(found)?;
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

struct RepairSearch<'a> {
    draft: Draft<'a>,
    removal_search: RemovalSearch,
    random: Random,
    work: &'a WorkLimit,
}

impl RepairSearch<'_> {
    /// A flood takes about as long for a word as a search does for a cell.
    fn searched(&self) -> usize {
        self.removal_search.searched + self.draft.flooded_words
    }

    /// Adds to `removals` until the level is good, and returns those that are needed.
    fn mend(&mut self, mut removals: Vec<Cell>) -> Result<Vec<Cell>> {
        self.draft.reset_to(&removals);
        let salt = self.random.random();
        while let Some(gap) = self.gap()? {
            for cell in self.obstacles_in(gap, salt)? {
                self.draft.remove(cell);
                removals.push(cell);
            }
        }
        // A removal never makes a move unsafe, so one that is needed stays needed as others are
        // dropped. But a dug cell is itself an area to connect, and may be all that needs another.
        loop {
            let count = removals.len();
            removals = self.without_needless(removals)?;
            if removals.len() == count || !self.draft.rules.contains(LevelRule::Connected) {
                return Ok(removals);
            }
        }
    }

    /// The walls and monsters on cheap ways across `gap`.
    fn obstacles_in(&mut self, gap: Gap, salt: u64) -> Result<Vec<Cell>> {
        let mut level = self.draft.level.clone();
        if gap.ignores_monsters {
            (level.open, level.monsters) = (level.not_wall(), BitGrid::empty(level.size()));
        }
        let needs_one_exit =
            !gap.ignores_monsters && !self.draft.rules.contains(LevelRule::AllExits);
        let enough = needs_one_exit.then_some(&*self.draft.level.exits);
        self.removal_search
            .find(level, gap, enough, salt, self.work)
    }

    /// Outer walls get the first chance to be spared, and then the oldest removals.
    fn without_needless(&mut self, mut removals: Vec<Cell>) -> Result<Vec<Cell>> {
        removals.sort_by_key(|&cell| Reverse(self.draft.breach(cell)));
        let vital = match removals.len() >= FEWEST_FOR_A_SURVEY {
            true => Some(vital_removals(&self.draft, self.work)?),
            false => None,
        };
        let mut needed = Vec::new();
        for cell in removals {
            self.draft.put_back(cell);
            if vital.as_ref().is_some_and(|vital| vital.get(cell)) || self.gap()?.is_some() {
                self.draft.remove(cell);
                needed.push(cell);
            }
        }
        Ok(needed)
    }

    fn gap(&mut self) -> Result<Option<Gap>> {
        let gap = self.draft.gap(self.work)?;
        if self.searched() <= MOST_CELLS_SEARCHED {
            return Ok(gap);
        }
        let message = "The level is too large or too broken for a repair within the limit on its work. \
                       Fix some of it by hand, or do not ask for a repair.";
        Err(Error::limit(message).in_field("repair"))
    }
}
