//! Sharing the machine among requests.
//!
//! An endpoint describes what it has to do as a `Task`, with an `estimate` of its work. `admission` has
//! the one rule that sends a task to a lane, and `Pool` has the lanes' threads and queues. `Budget`
//! counts the memory that requests hold. Idle workers may be `helpers` with one large request.

pub(super) mod admission;
mod budget;
mod cancel_on_drop;
pub(super) mod estimate;
pub(super) mod helpers;
mod pool;
mod task;

pub(super) use budget::{Budget, MIB, Permit, SMALL_BYTES};
pub(super) use cancel_on_drop::CancelOnDrop;
pub(super) use pool::{Lane, Pool, Ticket};
pub(super) use task::{Estimate, Task};
