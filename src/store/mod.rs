//! Where records live: SQLite or Valkey. Every call here blocks.

mod interface;
mod location;
mod sqlite;
mod valkey;

pub(crate) use interface::{Record, Store, StoreError, now_ms};
pub(crate) use location::open;
