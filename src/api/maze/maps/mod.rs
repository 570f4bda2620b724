//! The endpoints under `/maze/maps`. `summary` has what they all take and answer.

pub(in crate::api) mod changes;
pub(in crate::api) mod create;
pub(in crate::api) mod delete;
pub(in crate::api) mod list;
pub(in crate::api) mod patch;
pub(in crate::api) mod read;
mod summary;
