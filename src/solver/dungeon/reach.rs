//! Where the rogue can safely go, and what it finds there.

use serde::Serialize;

use super::rules::{LevelRule, Rules};
use super::world::Dungeon;
use crate::solver::grid::{Adjacency, BitGrid};
use crate::solver::{Cell, Result, Stop, Work, WorkLimit};

/// Whether the rogue can get a piece of gold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PieceStatus {
    Collected,
    /// It could be reached if monsters never woke.
    Guarded,
    WalledOff,
}

impl Dungeon {
    /// The most pieces of gold that the rogue can collect.
    ///
    /// # Errors
    ///
    /// If the call is cancelled.
    pub fn gold(&self, stop: &impl Stop) -> Result<usize> {
        Ok(self.explore(&stop.to_work_limit())?.gold())
    }

    /// Where the rogue could go if monsters never woke.
    pub(super) fn reach_if_none_woke(&self, work: &WorkLimit) -> Result<BitGrid> {
        Adjacency::between(&self.open, self.has_diagonals(), work)?.flood(self.rogue, work)
    }

    pub(crate) fn explore(&self, work: &WorkLimit) -> Result<Reach<'_>> {
        work.spend(Work::copying(4 * self.open.byte_count()))?;
        let adjacency = self.safe_moves();
        let cells = adjacency.flood(self.rogue, work)?;
        Ok(Reach {
            dungeon: self,
            adjacency,
            cells,
        })
    }
}

/// Where the rogue can safely go.
pub(crate) struct Reach<'a> {
    pub(super) dungeon: &'a Dungeon,
    pub(super) adjacency: Adjacency,
    pub cells: BitGrid,
}

impl Reach<'_> {
    pub fn gold(&self) -> usize {
        self.cells.count_shared(&self.dungeon.gold)
    }

    pub fn has_exit(&self) -> bool {
        self.cells.count_shared(&self.dungeon.exits) > 0
    }

    /// The gold that is out of reach, and the exits that are, unless reaching one is enough.
    pub(super) fn missed(&self, rules: Rules) -> BitGrid {
        let Dungeon { gold, exits, .. } = self.dungeon;
        let is_exit_met = self.has_exit() && !rules.contains(LevelRule::AllExits);
        let wanted_exits = if is_exit_met { 0 } else { u64::MAX };
        self.cells.derive(|at| {
            (gold.words()[at] | exits.words()[at] & wanted_exits) & !self.cells.words()[at]
        })
    }

    /// Frees the moves, which take four times as much memory as the cells.
    pub fn into_cells(self) -> BitGrid {
        self.cells
    }

    /// Every piece, in reading order.
    pub fn pieces(&self, work: &WorkLimit) -> Result<Vec<(Cell, PieceStatus)>> {
        let if_none_woke = self.dungeon.reach_if_none_woke(work)?;
        let status = |cell| match (self.cells.get(cell), if_none_woke.get(cell)) {
            (true, _) => PieceStatus::Collected,
            (false, true) => PieceStatus::Guarded,
            (false, false) => PieceStatus::WalledOff,
        };
        Ok(self
            .dungeon
            .gold
            .cells()
            .map(|cell| (cell, status(cell)))
            .collect())
    }

    /// The gold that takes a step to collect.
    pub(super) fn collectable(&self) -> BitGrid {
        let mut pieces = self
            .cells
            .derive(|at| self.cells.words()[at] & self.dungeon.gold.words()[at]);
        pieces.clear(self.dungeon.rogue);
        pieces
    }
}
