//! What the readers of JSON share.
//!
//! Without serde, `spans` finds a grid in its request, and `scan` finds that grid's rows. `nesting`
//! limits how deep JSON goes, and `message` turns serde's errors into ours.

mod message;
#[cfg(feature = "server")]
mod nesting;
pub(crate) mod scan;
#[cfg(feature = "server")]
pub(crate) mod spans;

pub(crate) use message::{Relay, non_finite_at, offset_of, visit};

#[cfg(feature = "server")]
pub(crate) use self::{message::cause_of, nesting::check_nesting};
