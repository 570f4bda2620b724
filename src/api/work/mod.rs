//! Sharing the machine among requests.
//!
//! A route describes what it has to do as a `Task`, with an `estimate` of its work. `admission` has
//! the one rule that sends a task to a lane, and `Pool` has the lanes' threads and queues. `Budget`
//! counts the memory that requests hold. A `crew` of idle workers may help with one large request.

pub(super) mod admission;
mod budget;
mod cancel_on_drop;
pub(super) mod crew;
pub(super) mod estimate;
mod pool;
mod task;

pub(super) use budget::{Budget, MIB, SMALL_BYTES, Share};
pub(super) use cancel_on_drop::CancelOnDrop;
pub(super) use pool::{Lane, Pool, Ticket};
pub(super) use task::{Estimate, Task};
