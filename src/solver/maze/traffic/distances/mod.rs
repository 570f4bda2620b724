//! A unit's distances to its goal, worked out only as far as they are asked for.
//!
//! Each table is an A* search from the goal towards the unit's start, which is resumed when the unit strays. `bitboards`
//! does that for 64 cells at once, where every step is alike, and `weighted` for any maze. Both keep their cells in `pages`.
//!
//! The planner never needs a distance itself, but only a move's delay: how much it adds to the cheapest route from where the
//! unit is.

mod bitboards;
mod pages;
mod weighted;

use super::memory::Memory;
use super::roads::{Node, Roads};
use crate::solver::{Cell, Directions, Result, WorkLimit};
pub(super) use bitboards::OpenTiles;

/// The delay of waiting for a tick, which is priced as a step on the cheapest ground.
pub(super) const WAIT: u32 = 8;

/// One thing that a unit can do in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub to: Node,
    /// It is 0 only on a cheapest route.
    pub delay: u32,
}

/// What every table reads, and spends from.
pub(super) struct Shared<'a> {
    pub roads: &'a Roads<'a>,
    /// `None` unless the maze allows bitboards.
    pub tiles: Option<OpenTiles>,
    pub memory: &'a Memory,
    pub work: &'a WorkLimit,
}

pub(super) enum Distances {
    Bitboards(bitboards::Table),
    Weighted(weighted::Table),
}

impl Distances {
    /// Returns it with the start's distance, as a delay. `None` if there is no route.
    pub fn new(shared: &Shared, start: Cell, goal: Cell) -> Result<Option<(Self, u64)>> {
        Ok(match shared.tiles {
            Some(_) => bitboards::Table::new(shared, start, goal)?
                .map(|(table, distance)| (Self::Bitboards(table), distance)),
            None => weighted::Table::new(shared, start, goal)?
                .map(|(table, distance)| (Self::Weighted(table), distance)),
        })
    }

    /// The least memory that a table takes, if it reaches over so many rows and columns.
    pub fn least_bytes(shared: &Shared, gap: (usize, usize)) -> usize {
        match shared.tiles {
            Some(_) => bitboards::Table::least_bytes(shared, gap),
            None => weighted::Table::least_bytes(shared, gap),
        }
    }

    /// The steps from a node that have no delay. The goal can be reached from there.
    #[inline]
    pub fn closer(&mut self, shared: &Shared, from: Node) -> Result<Directions> {
        match self {
            Self::Bitboards(table) => table.closer(shared, from),
            Self::Weighted(table) => table.closer(shared, from),
        }
    }

    /// Adds each step and link from a node, unless the goal could not be reached after it.
    #[inline]
    pub fn list_moves(&mut self, shared: &Shared, from: Node, moves: &mut Vec<Move>) -> Result<()> {
        match self {
            Self::Bitboards(table) => {
                let closer = table.closer(shared, from)?.bits();
                moves.extend(shared.roads.steps_from(from).sides().map(|side| Move {
                    to: shared.roads.beside(from, side),
                    delay: u32::from(!closer >> side & 1) * 2 * WAIT,
                }));
                Ok(())
            }
            Self::Weighted(table) => table.list_moves(shared, from, moves),
        }
    }
}
