//! Jump point search, for mazes that are plain or nearly so.
//!
//! `jumps` is the search, and explains its words. It makes each jump with `scan`, keeps the cells to
//! expand in a `Frontier`, and skips the cells that are `Skippable`. Its `Course` says where it is going:
//! to `OneGoal` on plain ground, or `AmongStops` to any goals past a few costs, edges and links.

mod course;
mod frontier;
mod jumps;
mod scan;
mod skippable;
mod stops;

pub(super) use course::OneGoal;
pub(super) use jumps::JumpSearch;
pub(super) use skippable::Skippable;
pub(super) use stops::{AmongStops, Stops};
