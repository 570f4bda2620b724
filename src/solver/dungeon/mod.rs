//! Dungeons: which gold the rogue can collect without waking a monster.
//!
//! A move is legal when no one monster is next to both its cells. That holds in both directions, so
//! the rogue can collect exactly the gold that is connected to its start.
//!
//! `world` has the dungeon and its safe moves, and `reach` floods them. `check` says what is wrong with
//! a level under its `rules`. `repair` mends a `draft` of it, with the help of `removals` and, on a
//! tiny level, of `fewest`. `tour` walks over the gold: it
//! starts from `nearest_first`, improves that with `order`, and takes each leg by `search`.

mod check;
mod draft;
mod fewest;
mod nearest_first;
mod order;
mod outer_walls;
mod reach;
mod removals;
mod repair;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod tour;
mod vital;
mod world;

pub use check::{Cause, Fault, FaultKind, LevelCheck, LevelReport};
pub(crate) use reach::{PieceStatus, Reach};
pub use repair::{Fix, RepairAction};
pub use rules::LevelRule;
pub(crate) use rules::Rules;
pub(crate) use tour::Ending;
pub use tour::Tour;
pub use world::Dungeon;
pub(crate) use world::{Outside, RogueMoves};
