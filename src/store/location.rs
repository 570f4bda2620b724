//! From `--store` to a store.

use std::path::Path;
use std::sync::Arc;

use super::error::{Result, StoreError};
use super::interface::Store;
use super::sqlite::Sqlite;
use super::valkey::Valkey;

const URL_SCHEMES: &str = "valkey://, valkeys://, redis:// or rediss://";

/// `location` is an SQLite file, `memory`, or a Valkey URL.
pub(crate) fn open(location: &str) -> Result<Arc<dyn Store>> {
    // A mistyped URL must not become a file name, password and all.
    Ok(match location.split_once(":/") {
        Some(("valkey" | "valkeys" | "redis" | "rediss", _)) => {
            Arc::new(Valkey::connect(location)?)
        }
        // One letter is a Windows drive.
        Some((scheme, _)) if scheme.len() > 1 => {
            return Err(StoreError::Other(format!(
                "a URL must start with {URL_SCHEMES}"
            )));
        }
        _ if location == "memory" => Arc::new(Sqlite::in_memory()?),
        // SQLite would keep nothing, or take the rest for options.
        _ if location == ":memory:" || location.starts_with("file:") => {
            return Err(StoreError::Other(
                "give a plain path for a file, or `memory` to keep nothing".to_owned(),
            ));
        }
        _ if looks_like_an_address(location) && !Path::new(location).exists() => {
            return Err(StoreError::Other(format!(
                "this looks like a server's address, which must start with {URL_SCHEMES}; for a \
                 file of that name, create it empty first"
            )));
        }
        _ => Arc::new(Sqlite::open(Path::new(location))?),
    })
}

/// `host:6379`, `host:6379/0` or `user:password@host`.
fn looks_like_an_address(location: &str) -> bool {
    let is_port = |text: &str| {
        text.split(['/', '?'])
            .next()
            .is_some_and(|port| port.parse::<u16>().is_ok())
    };
    let has_port = location
        .rsplit_once(':')
        .is_some_and(|(_, rest)| is_port(rest));
    let has_password = location
        .split_once('@')
        .is_some_and(|(user, _)| user.contains(':') && !user.contains('\\'));
    has_port || has_password
}
