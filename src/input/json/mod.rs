//! What the readers of JSON share.

mod message;
mod nesting;
pub(crate) mod scan;

pub(crate) use message::{Relay, cause_of, visit};
pub(crate) use nesting::check_nesting;
