//! What a store does for maps that change: it keeps each as a base record and a log of changes.
//!
//! These are only atomic operations. When to compact a log, and what to keep of it, is for `maps::log`.

use uuid::Uuid;

use super::error::Result;
use super::receipt::Receipt;

/// What a change counts for beyond its record: about what its row or its entry takes.
pub(crate) const CHANGE_OVERHEAD: u64 = 128;
/// A limit that no log reaches.
pub(crate) const WHOLE_LOG: usize = 1 << 30;
/// How much of each record a listing has.
pub(super) const LISTED_BYTES: usize = 256;

/// A map's latest version, and how it is stored.
#[derive(Clone, Copy, Default)]
pub(crate) struct Head {
    pub version: u64,
    pub base_version: u64,
    pub base_bytes: u64,
    /// With their overhead. The log also keeps some changes that the base already has.
    pub log_bytes: u64,
    /// What the latest write said of the changes since the base.
    pub replay_cost: u64,
}

pub(crate) struct LoggedChange {
    /// The one that it made.
    pub version: u64,
    pub record: Vec<u8>,
}

/// What a reader lacks of a map.
pub(crate) struct Update {
    /// Where to start from, unless the reader's own version will do.
    pub base: Option<Vec<u8>>,
    pub changes: Vec<LoggedChange>,
    pub head: Head,
}

/// A part of a map's log.
pub(crate) struct Log {
    pub latest_version: u64,
    /// `None` if the log does not go on from the version that was asked for.
    pub changes: Option<Vec<LoggedChange>>,
}

/// A map's next version. It has a `base`, a `change` or both.
#[derive(Default)]
pub(crate) struct Write {
    /// The version that the map must be at. With `None`, there must be no map.
    pub parent: Option<u64>,
    /// The whole map, as it is once this is written.
    pub base: Option<Vec<u8>>,
    /// Without one, the map's history starts anew, so `dropped_through` must be `parent`.
    pub change: Option<Vec<u8>>,
    /// The changes up to this version leave the log.
    pub dropped_through: u64,
    pub replay_cost: u64,
    /// With one, it is not written during another writer's turn. Being written ends any turn.
    pub ticket: Option<TurnTicket>,
    pub receipt: Option<Receipt>,
}

pub(crate) enum Written {
    Done(Head),
    /// The condition does not hold. This is the map's version, if there is a map.
    Conflict(Option<u64>),
    /// It would take all maps past the capacity.
    Full,
}

pub(crate) enum Deleted {
    Done,
    /// As for `Written`.
    Conflict(Option<u64>),
}

/// A writer's place in the queue for one map. As text, the one that has waited longer sorts first.
#[derive(Clone)]
pub(crate) struct TurnTicket(pub(super) String);

impl TurnTicket {
    /// For a writer that first met the map at `version`.
    pub fn since(version: u64) -> Self {
        Self(format!(
            "{version:020}{:020}",
            Uuid::new_v4().as_u64_pair().1
        ))
    }
}

/// A map of either kind, in a listing.
pub(crate) struct Listed {
    pub id: String,
    /// A snapshot has none.
    pub version: Option<u64>,
    pub expires_at_ms: i64,
    /// Without `MAP_OVERHEAD`.
    pub bytes: u64,
    /// The first `LISTED_BYTES` of its record.
    pub record_start: Vec<u8>,
}

/// Each call is atomic. Named maps count towards the same capacity as snapshots.
///
/// A new version is the greater of the name's last one plus one, and the store's clock in microseconds. So none is
/// given out twice, even by a store that has lost its latest writes.
pub(crate) trait NamedMaps {
    /// `None` if there is no such map.
    fn read_named(&self, name: &str, known_version: Option<u64>) -> Result<Option<Update>>;

    /// Up to `limit` changes `after` a version, or else from the oldest. `None` if there is no such map.
    fn read_log(&self, name: &str, after: Option<u64>, limit: usize) -> Result<Option<Log>>;

    fn write_named(&self, name: &str, write: &Write, capacity: u64) -> Result<Written>;

    fn delete_named(
        &self,
        name: &str,
        if_version: Option<u64>,
        receipt: Option<&Receipt>,
    ) -> Result<Deleted>;

    /// Makes it this writer's turn for the next `lease_ms`, unless it is that of one who has waited longer. Then
    /// it returns false. A lease of 0 only ends the writer's own turn.
    fn claim_turn(&self, name: &str, ticket: &TurnTicket, lease_ms: i64) -> Result<bool>;

    /// In the order of their names.
    fn list_named(&self, after: &str, limit: usize) -> Result<Vec<Listed>>;

    /// In the order of their ids.
    fn list_snapshots(&self, after: Uuid, limit: usize) -> Result<Vec<Listed>>;
}
