//! What a store does for maps that change: it keeps each as a base record and a log of changes.

use uuid::Uuid;

use super::error::Result;

/// What a change counts for beyond its record: about what its row or its entry takes.
pub(crate) const CHANGE_OVERHEAD: u64 = 128;
/// How much of each record a listing has.
pub(super) const LISTED_BYTES: usize = 256;

/// One state of a named map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Revision {
    pub version: u64,
    /// Random. A store that has lost its latest writes gives their versions out again, and this
    /// tells the two apart.
    pub stamp: u64,
}

/// Lua's numbers hold it exactly.
pub(super) fn new_stamp() -> u64 {
    Uuid::new_v4().as_u64_pair().1 % (1 << 52)
}

/// What a reader lacks of a map.
pub(crate) struct Update {
    /// Where to start from, unless the reader's own revision will do.
    pub base: Option<Vec<u8>>,
    pub changes: Vec<Vec<u8>>,
    /// What those lead to.
    pub revision: Revision,
}

/// What a record is written as, and on which condition.
#[derive(Clone, Copy)]
pub(crate) enum Write {
    /// A new base with no log, in place of the map at this version, or of none.
    Base { replacing: Option<u64> },
    /// A change, if the map is still at `parent`.
    Change { parent: Revision },
    /// A base that has the changes up to `at`. Of those, the log keeps the latest `kept_bytes`, for
    /// readers that are a little behind.
    Fold { at: Revision, kept_bytes: u64 },
}

pub(crate) enum Written {
    Done(Head),
    /// The condition does not hold. This is the map's version, if there is a map.
    Conflict(Option<u64>),
    /// It would take all maps past the capacity.
    Full {
        log_bytes: u64,
    },
}

/// A map's latest revision, and the room that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub revision: Revision,
    pub base_bytes: u64,
    pub log_bytes: u64,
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

/// Each call is atomic. A name's versions rise by one with each change, and never repeat after it is
/// replaced or deleted. Named maps count towards the same capacity as snapshots.
pub(crate) trait NamedMaps {
    /// `None` if there is no such map.
    fn read_named(&self, name: &str, known: Option<Revision>) -> Result<Option<Update>>;

    fn write_named(
        &self,
        name: &str,
        write: Write,
        record: &[u8],
        capacity: u64,
    ) -> Result<Written>;

    /// Returns whether there was such a map.
    fn delete_named(&self, name: &str) -> Result<bool>;

    /// In the order of their names.
    fn list_named(&self, after: &str, limit: usize) -> Result<Vec<Listed>>;

    /// In the order of their ids.
    fn list_snapshots(&self, after: Uuid, limit: usize) -> Result<Vec<Listed>>;
}
