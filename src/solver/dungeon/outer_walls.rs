//! The walls that a repair digs only if nothing else works: those on the grid's edge, and in a level that
//! must stay enclosed, those beside the outside.

use std::collections::HashSet;

use super::rules::{LevelRule, Rules};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Regions};
use crate::solver::{Cell, Result, WorkLimit};

#[derive(Clone)]
pub(super) struct OuterWalls {
    /// The areas that reach the edge, if they matter.
    outside: Option<BitGrid>,
}

impl OuterWalls {
    pub fn of(dungeon: &Dungeon, rules: Rules, work: &WorkLimit) -> Result<Self> {
        if !rules.contains(LevelRule::Enclosed) {
            return Ok(Self { outside: None });
        }
        let (size, not_wall) = (dungeon.size(), dungeon.not_wall());
        let areas = Regions::label(&not_wall, dungeon.has_diagonals(), work)?;
        let on_edge = size.edge().filter(|&cell| not_wall.get(cell));
        let outer: HashSet<u32> = on_edge.map(|cell| areas.of(cell)).collect();
        let is_enclosed = !outer.contains(&areas.of(dungeon.rogue));
        let is_outside = |cell| not_wall.get(cell) && outer.contains(&areas.of(cell));
        Ok(Self {
            outside: is_enclosed.then(|| BitGrid::from_fn(size, is_outside)),
        })
    }

    /// `obstacle` is a wall or a monster of `dungeon`.
    #[inline]
    pub fn has(&self, obstacle: Cell, dungeon: &Dungeon) -> bool {
        let last = dungeon.size().bottom_right();
        let is_on_edge = obstacle.row == 0
            || obstacle.col == 0
            || obstacle.row == last.row
            || obstacle.col == last.col;
        let is_beside = |outside: &BitGrid| {
            dungeon
                .steps()
                .iter()
                .any(|&side| outside.get(obstacle.step(side)))
        };
        (is_on_edge || self.outside.as_ref().is_some_and(is_beside))
            && !dungeon.monsters.get(obstacle)
    }
}
