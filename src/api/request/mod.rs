//! A request on its one way through: receive, parse, load, solve, reply.
//!
//! `upload` receives the body, and `gzip` unpacks it. A `Job` then holds the request while its
//! handler runs the other stages. `grid` is the load stage of every route that is sent a grid.

mod grid;
mod gzip;
mod job;
mod upload;

pub(super) use grid::Loaded;
pub(super) use job::Job;
pub(super) use upload::{BodyReceived, STALL_LIMIT};
