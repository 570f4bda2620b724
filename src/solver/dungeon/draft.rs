//! A level with some of its walls and monsters removed, and what it still lacks.

use super::outer_walls::{Breach, OuterWalls};
use super::rules::{LevelRule, Rules};
use super::world::Dungeon;
use crate::solver::grid::{Adjacency, BitGrid};
use crate::solver::{Cell, Result, WorkLimit};

pub(super) struct Draft<'a> {
    pub original: &'a Dungeon,
    pub level: Dungeon,
    pub rules: Rules,
    pub outer_walls: OuterWalls,
    /// How many words of cells its floods have covered.
    pub flooded_words: usize,
}

/// Some cells that must be joined to those that are reached already.
pub(super) struct Gap {
    pub reached: BitGrid,
    pub targets: BitGrid,
    /// Whether it is between areas, which only walls part.
    pub ignores_monsters: bool,
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a Dungeon, rules: Rules, work: &WorkLimit) -> Result<Self> {
        Ok(Self {
            outer_walls: OuterWalls::of(original, rules, work)?,
            original,
            level: original.clone(),
            rules,
            flooded_words: 0,
        })
    }

    /// Starts again from the original, with only these removals.
    pub fn reset_to(&mut self, removals: &[Cell]) {
        let Dungeon { open, monsters, .. } = &mut self.level;
        open.words_mut().copy_from_slice(self.original.open.words());
        monsters
            .words_mut()
            .copy_from_slice(self.original.monsters.words());
        for &cell in removals {
            self.remove(cell);
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        self.level.open.set(cell);
        self.level.monsters.clear(cell);
    }

    pub fn put_back(&mut self, cell: Cell) {
        self.level.open.clear(cell);
        if self.original.monsters.get(cell) {
            self.level.monsters.set(cell);
        }
    }

    /// The next thing to mend. `None` once the level is as good as removals can make it.
    pub fn gap(&mut self, work: &WorkLimit) -> Result<Option<Gap>> {
        let level = &self.level;
        self.flooded_words += level.open.words().len();
        let reach = level.explore(work)?;
        let missed = reach.missed(self.rules);
        let safe = reach.into_cells();
        if missed.count() > 0 {
            return Ok(Some(Gap {
                reached: safe,
                targets: missed,
                ignores_monsters: false,
            }));
        }
        if !self.rules.contains(LevelRule::Connected) {
            return Ok(None);
        }
        drop((safe, missed));
        self.flooded_words += level.open.words().len();
        let not_wall = level.not_wall();
        let area =
            Adjacency::between(&not_wall, level.has_diagonals(), work)?.flood(level.rogue, work)?;
        let cut_off = not_wall.without(&area);
        Ok((cut_off.count() > 0).then_some(Gap {
            reached: area,
            targets: cut_off,
            ignores_monsters: true,
        }))
    }

    /// How many removals make each kind of breach, the worst first. Lower is better.
    pub fn rank(&self, removals: &[Cell]) -> [usize; 3] {
        [Breach::Edge, Breach::Outside, Breach::None].map(|breach| {
            let makes_it = |&&cell: &&Cell| self.breach(cell) == breach;
            removals.iter().filter(makes_it).count()
        })
    }

    pub fn breach(&self, obstacle: Cell) -> Breach {
        self.outer_walls.breach(obstacle, self.original)
    }
}
