//! Sharing out the machine: lanes of threads, estimates that choose among them, and memory.

mod budget;
mod cancel_on_drop;
mod estimate;
mod pool;

pub(super) use budget::{Budget, MIB, Share};
pub(super) use cancel_on_drop::CancelOnDrop;
pub(super) use estimate::Work;
pub(super) use pool::{Lane, Pool, Ticket};
