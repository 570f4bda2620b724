//! The routes under `/lander`, one group to a file.

mod commands;
pub(super) mod plan;
pub(super) mod scenarios;
pub(super) mod sessions;
pub(super) mod simulate;
mod standing;
pub(super) mod step;
