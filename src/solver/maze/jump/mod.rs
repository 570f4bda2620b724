//! Jump point search, for mazes without costs and for one goal.
//!
//! `jumps` is the search, and explains its words. It makes each jump with `scan`, keeps the cells to
//! expand in a `Frontier`, and skips the cells that are `Skippable`.

mod frontier;
mod jumps;
mod scan;
mod skippable;

pub(super) use jumps::JumpSearch;
pub(super) use skippable::Skippable;
