//! The shared store: Valkey or Redis.
//!
//! `records` keeps sessions and snapshots with the Lua in `scripts`, and `named` the maps that change
//! with that in `named_scripts`. `indices` lists both, and their writes leave `receipts`.
//! All call through `connections`, once `permissions` has passed.

mod connections;
mod indices;
mod named;
mod named_scripts;
mod permissions;
mod receipts;
mod records;
mod scripts;

pub(super) use records::Valkey;
