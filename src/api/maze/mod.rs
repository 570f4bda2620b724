//! The routes under `/maze`, one to a file.

pub(super) mod climb;
pub(super) mod distances;
pub(super) mod maps;
mod options;
pub(super) mod path;
pub(super) mod paths;
pub(super) mod reachable;
mod source;
mod stored;
