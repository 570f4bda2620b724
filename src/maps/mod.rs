//! Stored mazes.
//!
//! `Maps` keeps them in the store, in the form that `record` gives, and renews their expiry.
//! `MapCache` holds the ones that this process uses, each as a `CachedMap`: the maze, with its
//! preparations and its working copies beside it.

mod cache;
mod cached;
mod error;
mod record;
mod registry;

pub(crate) use cache::MapCache;
pub(crate) use cached::CachedMap;
pub(crate) use error::MapError;
pub(crate) use record::{decode, encode};
pub(crate) use registry::{Maps, RENEWAL_INTERVAL, parse_id};
