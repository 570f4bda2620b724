//! A request on its one way through: receive, parse, load, solve, reply.

mod grid;
mod gzip;
mod job;
mod upload;

pub(super) use grid::Loaded;
pub(super) use job::Job;
pub(super) use upload::{BodyReceived, STALL_LIMIT};
