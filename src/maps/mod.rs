//! Stored mazes: snapshots, which never change, and named maps, which do.
//!
//! `Maps` keeps them in the store, in the forms that `record` and `change` give. It renews the expiry
//! of snapshots, and makes a `listing`. `MapCache` holds the ones that this process uses. A snapshot is a
//! `CachedMap`: the maze, with its working copies and each unit's `usage` beside it, and the same for its `profiles`. A `NamedMap` has
//! several of those, as its `Versions`. `log` has the rules for storing its changes.

mod cache;
mod cached;
mod change;
mod error;
mod id;
mod listing;
pub(crate) mod log;
mod named;
mod planes;
mod profiles;
mod record;
mod registry;
mod usage;
mod versions;

pub(crate) use cache::MapCache;
pub(crate) use cached::CachedMap;
pub(crate) use change::Change;
pub(crate) use error::MapError;
pub(crate) use id::{MapId, parse_name};
pub(crate) use named::NamedMap;
pub(crate) use profiles::PricedMap;
pub(crate) use record::{decode, encode};
pub(crate) use registry::{Maps, RENEWAL_INTERVAL};
pub(crate) use versions::{StoredMap, Versions};
