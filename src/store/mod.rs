//! Where records live. Every call here blocks.
//!
//! The `Store` trait says what every store does, and `sqlite` and `valkey` implement it. `location`
//! reads the `--store` setting, and opens one of them.

mod interface;
mod location;
mod sqlite;
mod valkey;

pub(crate) use interface::{
    Kind, Lease, MAP_OVERHEAD, MapExpiries, NEVER_MS, Record, Store, StoreError, Usage, now_ms,
};
pub(crate) use location::open;
