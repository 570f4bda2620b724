//! The endpoints under `/lander`, one group to a file.
//!
//! They get their flight or session from `source`, and say how it stands with a `Standing`.

mod commands;
pub(super) mod plan;
pub(super) mod scenarios;
pub(super) mod sessions;
pub(super) mod simulate;
mod source;
mod standing;
pub(super) mod step;
