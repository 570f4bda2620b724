//! The server around the endpoints.
//!
//! `accept` starts and stops it, and `connection` serves each socket, within the time limits of
//! `sending`. `routes` lists the handlers. `layers` wraps them in `observe` for logs and metrics, in
//! `access` for keys and in `browsers` against other sites' pages.
//! `compression` gzips large responses, and `caching` lets browsers keep files.
//! `upkeep` and `preparation` are the chores that run in the background.

mod accept;
mod access;
mod browsers;
mod caching;
mod compression;
mod connection;
mod endpoint_metrics;
mod layers;
mod metrics;
mod observe;
mod preparation;
mod probes;
mod routes;
mod sending;
mod upkeep;

pub(crate) use accept::serve;
pub(crate) use routes::spec;
