//! What the readers of JSON share.
//!
//! `scan` finds a grid and its rows without serde, `nesting` limits how deep JSON goes, and `message`
//! turns serde's errors into ours.

mod message;
mod nesting;
pub(crate) mod scan;

pub(crate) use message::{Relay, cause_of, non_finite_at, offset_of, visit};
pub(crate) use nesting::check_nesting;
