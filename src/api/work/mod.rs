//! Sharing out the machine: lanes of threads, estimates that choose among them, and memory.

mod budget;
mod estimate;
mod pool;

pub(super) use budget::{Budget, MIB, Share};
pub(super) use estimate::Work;
pub(super) use pool::{Lane, Pool, Ticket};
