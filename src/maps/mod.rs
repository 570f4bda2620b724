//! Stored mazes: their records in the store, and those that are held ready in this process.

mod cache;
mod error;
mod record;
mod registry;

pub(crate) use cache::{CachedMap, MapCache};
pub(crate) use error::MapError;
pub(crate) use record::{decode, encode};
pub(crate) use registry::{Maps, RENEWAL_INTERVAL, parse_id};
