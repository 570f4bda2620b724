//! A request on its one way through: receive, parse, load, solve, reply.
//!
//! `upload` receives the body, and `gzip` unpacks it. A `Job` then holds the
//! request while its handler runs the other stages. `grid` is the load stage of every endpoint that is sent a grid.
//! `idempotency` wraps the handlers that write.

mod grid;
mod gzip;
mod idempotency;
mod job;
mod upload;

pub(super) use grid::Loaded;
pub(super) use idempotency::{IDEMPOTENCY_KEY, IDEMPOTENT_REPLAYED, Key, WriteHead};
pub(super) use job::Job;
pub(super) use upload::{BodyReceived, STALL_LIMIT};
