//! What the readers of JSON share.

mod message;
pub(crate) mod scan;

pub(crate) use message::{Relay, cause_of, visit};
