//! Where records live. Every call here blocks.
//!
//! The `Store` trait says what every store does, with `named` for the maps that change, and a `receipt` for
//! each write that must not be made twice.
//! `sqlite` and `valkey` implement it. `location`
//! reads the `--store` setting, and opens one of them.

mod error;
mod interface;
mod location;
mod named;
mod receipt;
mod sqlite;
mod valkey;

pub(crate) use error::StoreError;
pub(crate) use interface::{
    AS_GOOD_AS_NEVER_MS, Kind, Lease, MAP_OVERHEAD, MapExpiries, NEVER_MS, Record, Store, Usage,
    now_ms,
};
pub(crate) use location::open;
pub(crate) use named::{
    CHANGE_OVERHEAD, Deleted, Head, Listed, LoggedChange, TurnTicket, Update, WHOLE_LOG, Write,
    Written,
};
pub(crate) use receipt::{Receipt, StoredReceipt};
