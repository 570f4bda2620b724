//! Where records live: SQLite or Valkey. Every call here blocks.

mod interface;
mod location;
mod sqlite;
mod valkey;

pub(crate) use interface::{Kind, Lease, Record, Store, StoreError, Usage, now_ms};
pub(crate) use location::open;
