//! From `--store` to a store.

use super::interface::{Result, Store, StoreError};
use super::{sqlite, valkey};

pub(crate) fn open(location: &str) -> Result<Box<dyn Store>> {
    Ok(match location.split_once(":/") {
        Some(("redis" | "rediss", _)) => Box::new(valkey::Valkey::connect(location)?),
        // A mistyped URL must not become a file name, password and all. One letter is a Windows
        // drive.
        Some((scheme, _)) if scheme.len() > 1 => {
            return Err(StoreError(
                "a URL must start with redis:// or rediss://".to_owned(),
            ));
        }
        _ if location == "memory" => Box::new(sqlite::Sqlite::open(":memory:")?),
        _ => Box::new(sqlite::Sqlite::open(location)?),
    })
}
