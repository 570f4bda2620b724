//! The walls that a repair digs only if nothing else works: those between the level and its outside.

use std::collections::HashSet;

use super::rules::{LevelRule, Rules};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Regions};
use crate::solver::{Cell, Result, WorkLimit};

/// What removing a wall or a monster does to the level's outline, from the least harm to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Breach {
    None,
    /// It digs into or beside the blanks around the level.
    Outside,
    /// It opens a way to the grid's edge.
    Edge,
}

#[derive(Clone)]
pub(super) struct OuterWalls {
    /// In a level that must stay enclosed, the areas that reach the edge.
    open_to_the_edge: Option<BitGrid>,
}

impl OuterWalls {
    pub fn of(dungeon: &Dungeon, rules: Rules, work: &WorkLimit) -> Result<Self> {
        if !rules.contains(LevelRule::Enclosed) {
            return Ok(Self {
                open_to_the_edge: None,
            });
        }
        let (size, not_wall) = (dungeon.size(), dungeon.not_wall());
        let areas = Regions::label(&not_wall, dungeon.has_diagonals(), work)?;
        let on_edge = size.edge().filter(|&cell| not_wall.get(cell));
        let outer: HashSet<u32> = on_edge.map(|cell| areas.of(cell)).collect();
        let is_enclosed = !outer.contains(&areas.of(dungeon.rogue));
        let is_outer = |cell| not_wall.get(cell) && outer.contains(&areas.of(cell));
        Ok(Self {
            open_to_the_edge: is_enclosed.then(|| BitGrid::from_fn(size, is_outer)),
        })
    }

    /// `obstacle` is a wall or a monster of `dungeon`.
    #[inline]
    pub fn breach(&self, obstacle: Cell, dungeon: &Dungeon) -> Breach {
        let is_beside_outer_area = self
            .open_to_the_edge
            .as_ref()
            .is_some_and(|areas| dungeon.touches(obstacle, areas));
        if dungeon.monsters.get(obstacle) {
            Breach::None
        } else if dungeon.size().is_on_edge(obstacle) || is_beside_outer_area {
            Breach::Edge
        } else if dungeon.is_on_outline(obstacle) {
            Breach::Outside
        } else {
            Breach::None
        }
    }
}

impl Dungeon {
    /// Whether a cell is on the grid's edge, or in or beside the blanks around the level.
    pub(crate) fn is_on_outline(&self, cell: Cell) -> bool {
        let outside = self.outside.as_ref();
        self.size().is_on_edge(cell)
            || outside.is_some_and(|outside| self.touches(cell, &outside.cells))
    }

    fn touches(&self, cell: Cell, cells: &BitGrid) -> bool {
        cells.get(cell) || self.steps().iter().any(|&side| cells.get(cell.step(side)))
    }
}
