//! What every store does. It keeps opaque records by kind and id, each with an expiry.

use std::ops::RangeInclusive;

use uuid::Uuid;

use super::error::Result;
use super::named::NamedMaps;
use super::receipt::{Receipt, StoredReceipt};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// It changes turn by turn. Its capacity is a count.
    Session,
    /// It never changes. Its capacity is in bytes, with `MAP_OVERHEAD` for each.
    Map,
}

/// What a map takes beyond its record, for its key, its expiry and its place in an index. It is added
/// to the stored totals when they are read, so those mean the same to every release.
pub(crate) const MAP_OVERHEAD: u64 = 704;

/// The expiry of a record that never expires: the last moment that a timestamp can have, in 9999.
pub(crate) const NEVER_MS: i64 = 253_402_207_200_000;

/// Stores keep time by their own clocks, so any expiry this late means never.
pub(crate) const AS_GOOD_AS_NEVER_MS: i64 = NEVER_MS / 2;

/// A new expiry for the maps whose own is `among_ms`.
pub(crate) struct MapExpiries {
    pub among_ms: RangeInclusive<i64>,
    pub to_ms: i64,
}

/// A request to keep a record until some time. A time in the past only asks how long it will be.
#[derive(Clone, Copy)]
pub(crate) struct Lease {
    pub id: Uuid,
    pub until_ms: i64,
}

pub(crate) struct Record {
    /// Always 0 for a map.
    pub turn: u32,
    pub expires_at_ms: i64,
    pub bytes: Vec<u8>,
}

/// What is alive in a store.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub sessions: u64,
    pub maps: u64,
    /// With their overhead.
    pub map_bytes: u64,
}

impl Usage {
    pub(super) fn new(sessions: u64, maps: u64, record_bytes: u64) -> Self {
        Self {
            sessions,
            maps,
            map_bytes: record_bytes + maps * MAP_OVERHEAD,
        }
    }
}

/// Each call is atomic, and treats an expired record as absent. A write returns only once it is as
/// durable as the store can make it.
pub(crate) trait Store: NamedMaps + Send + Sync {
    /// Returns false if it would take the records of its kind past `capacity`.
    fn create(
        &self,
        kind: Kind,
        id: Uuid,
        record: &Record,
        capacity: u64,
        receipt: Option<&Receipt>,
    ) -> Result<bool>;

    fn get(&self, kind: Kind, id: Uuid) -> Result<Option<Vec<u8>>>;

    /// Returns false, and writes nothing, unless the session exists and is at `turn`.
    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool>;

    /// Returns whether there was such a record.
    fn delete(&self, kind: Kind, id: Uuid, receipt: Option<&Receipt>) -> Result<bool>;

    /// `name` is that of the named map which the write would be to, if any.
    fn find_receipt(&self, key: Uuid, name: Option<&str>) -> Result<Option<StoredReceipt>>;

    /// Returns when each record now expires, or `None` for one that is gone. No life is shortened.
    fn prolong(&self, kind: Kind, leases: &[Lease]) -> Result<Vec<Option<i64>>>;

    /// Changes some of those maps, even expired ones that it still has. Returns whether there may be
    /// more.
    fn move_map_expiries(&self, change: &MapExpiries) -> Result<bool>;

    fn usage(&self) -> Result<Usage>;

    /// Writes something that leaves no trace, to see whether writes are taken.
    fn try_a_write(&self) -> Result<()>;

    /// What to call it in the log.
    fn name(&self) -> &'static str;

    /// How many threads can usefully call it at once.
    fn parallel_calls(&self) -> usize;

    /// Frees the room of some expired or deleted records. Returns whether there may be more.
    fn purge_expired(&self) -> Result<bool>;
}

/// How many records one purge takes, so that it never holds the store for long.
pub(super) const PURGE_BATCH: usize = 500;

pub(crate) fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
