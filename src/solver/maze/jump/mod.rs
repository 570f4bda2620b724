//! Jump point search, for plain ground and one goal.

mod frontier;
mod jumps;
mod quiet;
mod scan;

pub(super) use jumps::JumpSearch;
pub(super) use quiet::Quiet;
