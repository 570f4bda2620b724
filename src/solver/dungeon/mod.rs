//! Dungeons: which gold the rogue can collect without waking a monster.
//!
//! A move is legal when no one monster is next to both its cells. That holds in both directions, so
//! the rogue can collect exactly the gold that is connected to its start.

#[cfg(test)]
mod tests;
mod walk;

use std::fmt::{self, Write};

use serde::Serialize;

use super::grid::{BitGrid, Links, Route, Size};
use super::{Cancel, Error, Result};
use crate::solver::{Cell, Direction};

/// A rogue, gold, walls and sleeping monsters.
///
/// ```
/// use wayfare::{Cancel, Dungeon};
///
/// let dungeon = Dungeon::parse("@...$\n...g$\n.....")?;
/// assert_eq!((dungeon.gold(&Cancel::default())?, dungeon.total_gold()), (0, 2));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dungeon {
    pub(crate) open: BitGrid,
    pub(crate) gold: BitGrid,
    pub(crate) monsters: BitGrid,
    pub(crate) rogue: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PieceStatus {
    Collected,
    /// It could be reached if monsters never woke.
    Guarded,
    WalledOff,
}

impl Dungeon {
    /// The most pieces of gold that the rogue can collect.
    pub fn gold(&self, cancel: &Cancel) -> std::result::Result<usize, Error> {
        self.explore(cancel).map(|reach| reach.gold())
    }

    /// How many pieces of gold there are.
    pub fn total_gold(&self) -> usize {
        self.gold.count()
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.size().rows
    }

    /// How many columns it has.
    pub fn cols(&self) -> usize {
        self.size().cols
    }

    /// Where the rogue starts.
    pub fn rogue(&self) -> Cell {
        self.rogue
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
    }

    pub(crate) fn is_watched(&self, cell: Cell) -> bool {
        Direction::ALL
            .into_iter()
            .any(|direction| self.monsters.get(cell.step(direction)))
    }

    pub(crate) fn explore(&self, cancel: &Cancel) -> Result<Reach<'_>> {
        let links = self.safe_moves();
        let cells = links.flood(self.rogue, cancel)?;
        Ok(Reach {
            dungeon: self,
            links,
            cells,
        })
    }

    /// Four cells are next to both ends of a straight move, and two to both ends of a diagonal one.
    ///
    /// ```text
    /// m m      m a m      a m      m a      A move between `a` and `b` is safe unless
    /// a b      m b m      m b      b m      a monster is on an `m`.
    /// m m
    /// ```
    fn safe_moves(&self) -> Links {
        let Self { open, monsters, .. } = self;
        let floor = open.words();
        let monster = monsters.words();
        let down = open.stride();
        let here_or_east = |at: usize| monster[at] | monsters.east_of(at);
        let either_side = |at: usize| monsters.west_of(at) | monsters.east_of(at);
        Links {
            east: open.derive(|at| {
                floor[at] & open.east_of(at) & !(here_or_east(at - down) | here_or_east(at + down))
            }),
            south: open.derive(|at| {
                floor[at] & floor[at + down] & !(either_side(at) | either_side(at + down))
            }),
            south_east: open.derive(|at| {
                floor[at] & open.east_of(at + down) & !(monsters.east_of(at) | monster[at + down])
            }),
            south_west: open.derive(|at| {
                floor[at] & open.west_of(at + down) & !(monsters.west_of(at) | monster[at + down])
            }),
        }
    }
}

/// A line for each row, with `m` for every monster. [`Dungeon::parse`] reads it back.
impl fmt::Display for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size().all_cells() {
            f.write_char(match cell {
                _ if cell == self.rogue => '@',
                _ if self.gold.get(cell) => '$',
                _ if self.monsters.get(cell) => 'm',
                _ if self.open.get(cell) => '.',
                _ => '#',
            })?;
            if cell.col + 1 == self.cols() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

/// Where the rogue can safely go.
pub(crate) struct Reach<'a> {
    dungeon: &'a Dungeon,
    links: Links,
    cells: BitGrid,
}

impl Reach<'_> {
    pub fn gold(&self) -> usize {
        self.cells.count_shared(&self.dungeon.gold)
    }

    /// Every piece, in reading order.
    pub fn pieces(&self, cancel: &Cancel) -> Result<Vec<(Cell, PieceStatus)>> {
        let if_none_woke =
            Links::between(&self.dungeon.open, true).flood(self.dungeon.rogue, cancel)?;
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

    /// A legal walk over every piece that can be collected, or `None` if it would turn more than
    /// `max_turns` times.
    pub fn walk(&self, max_turns: usize, cancel: &Cancel) -> Result<Option<Route>> {
        let search_budget = walk::search_budget(self.cells.count());
        walk::walk(
            &self.links,
            self.dungeon.rogue,
            self.collectable(),
            walk::Limits {
                search_budget,
                max_turns,
            },
            cancel,
        )
    }

    fn collectable(&self) -> BitGrid {
        self.cells
            .derive(|at| self.cells.words()[at] & self.dungeon.gold.words()[at])
    }
}
