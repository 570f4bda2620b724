//! Dungeons: which gold the rogue can collect without waking a monster.
//!
//! A move is legal when no one monster is next to both its cells. That holds in both directions, so
//! the rogue can collect exactly the gold that is connected to its start.
//!
//! `world` has the dungeon and its safe moves, and `reach` floods them. `check` says what is wrong with
//! a level, and `repair` mends it with the help of `removals`. `walk` finds any walk over the gold,
//! and `tour` a short one, in the order that `order` gives.

mod check;
mod order;
mod reach;
mod removals;
mod repair;
#[cfg(test)]
mod tests;
mod tour;
mod walk;
mod world;

pub(crate) use check::{Cause, CheckQuestion, Fault, FaultKind, Report};
pub(crate) use reach::{PieceStatus, Reach};
pub(crate) use repair::{Fix, RepairAction};
pub use world::Dungeon;
pub(crate) use world::RogueMoves;
