//! The endpoints under `/roguelike`, one to a file. Both get their dungeon from `source`.

pub(super) mod check;
pub(super) mod gold;
mod source;
