//! Where session records live. A store sees them as opaque bytes with a turn and an expiry.

mod sqlite;
mod valkey;

use uuid::Uuid;

/// Why the store did not answer. It never holds the store's URL, which may have a password in it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(String);

type Result<T> = std::result::Result<T, StoreError>;

pub(super) struct Record {
    pub turn: u32,
    pub expires_at_ms: i64,
    pub record: Vec<u8>,
}

/// Each call is atomic, and treats an expired entry as absent.
pub(super) trait Store: Send + Sync {
    /// Returns false if there are `capacity` entries already.
    fn create(&self, id: Uuid, entry: &Record, capacity: u64) -> Result<bool>;

    fn get(&self, id: Uuid) -> Result<Option<Vec<u8>>>;

    /// Returns false, and writes nothing, unless the entry exists and is at `turn`.
    fn replace_if(&self, id: Uuid, turn: u32, entry: &Record) -> Result<bool>;

    /// Returns whether there was such an entry.
    fn delete(&self, id: Uuid) -> Result<bool>;

    fn count(&self) -> Result<u64>;

    fn parallel_calls(&self) -> usize;

    /// Frees the room of some expired entries. Returns whether there may be more.
    fn purge_expired(&self) -> Result<bool>;
}

/// How many entries one purge takes, so that it never holds the store for long.
const PURGE_BATCH: usize = 500;

pub(super) fn open(location: &str) -> Result<Box<dyn Store>> {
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

pub(super) fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
