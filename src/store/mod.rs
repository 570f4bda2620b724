//! Where records live: SQLite or Valkey. Every call here blocks.

mod access;
mod interface;
mod location;
mod sqlite;
mod valkey;
mod valkey_link;

pub(crate) use interface::{Record, Store, StoreError, Usage, now_ms};
pub(crate) use location::open;
