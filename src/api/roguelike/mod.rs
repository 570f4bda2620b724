//! The routes under `/roguelike`, one to a file.

pub(super) mod check;
pub(super) mod gold;
mod source;
