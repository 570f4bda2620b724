//! The server around the routes: connections, keys, probes, logs, metrics and background chores.

mod accept;
mod access;
mod connection;
mod metrics;
mod observe;
mod preparation;
mod probes;
mod routes;
mod sending;
mod upkeep;

pub(crate) use accept::serve;
pub(crate) use routes::spec;
