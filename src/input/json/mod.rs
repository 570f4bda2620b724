//! What the readers of JSON share.
//!
//! Without serde, `spans` finds a grid in its request, and `scan` finds that grid's rows. `message`
//! turns serde's errors into ours.

mod message;
pub(crate) mod scan;
pub(crate) mod spans;

pub(crate) use message::{Relay, cause_of, non_finite_at, offset_of, visit};
