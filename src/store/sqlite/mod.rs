//! The embedded store.
//!
//! A `database` has the tables of `schema`, and writes to them through `writer`. `records` keeps sessions
//! and snapshots there, with their `expiry`, and `named` the maps that change. Both add `receipts`.
//! `room` prepares for a full
//! disk, `space` gives free pages back, and `access` explains a file that cannot be opened.

mod access;
mod database;
mod expiry;
mod named;
mod receipts;
mod records;
mod room;
mod schema;
mod space;
mod writer;

pub(super) use database::Sqlite;
