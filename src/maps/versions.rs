//! A named map in memory: its latest version, and the spare ones that the next is made from.
//!
//! A request takes the latest version, and has it unchanged for as long as it likes. A change takes a
//! spare that no request is using, gives it the changes that it has missed, and makes it the latest.
//! So each change is made about twice, and the map is copied only when every spare is in use.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::cached::CachedMap;
use super::change::Change;
use super::error::MapError;
use crate::store::Revision;

/// A spare that falls further behind is dropped, unless it is in use, as one that is being prepared is.
const MOST_MISSED: usize = 64;
const MOST_MISSED_IN_USE: usize = 4096;

pub(crate) struct Versions {
    latest: Mutex<Arc<CachedMap>>,
    /// It is locked for the whole of a change.
    spares: Mutex<Vec<Spare>>,
    spare_bytes: AtomicUsize,
}

struct Spare {
    map: Arc<CachedMap>,
    missed: Vec<Arc<Change>>,
}

impl Spare {
    /// Nobody can start to use it, since only the latest version is handed out.
    fn is_free(&self) -> bool {
        Arc::strong_count(&self.map) == 1
    }
}

impl Versions {
    /// `changes` lead from `map` to `revision`.
    pub fn new(
        mut map: CachedMap,
        changes: &[Arc<Change>],
        revision: Revision,
    ) -> Result<Self, MapError> {
        map.apply(changes).map_err(|_| MapError::Damaged)?;
        map.revision = Some(revision);
        Ok(Self {
            latest: Mutex::new(Arc::new(map)),
            spares: Mutex::default(),
            spare_bytes: 0.into(),
        })
    }

    pub fn latest(&self) -> Arc<CachedMap> {
        self.latest.lock().clone()
    }

    pub fn revision(&self) -> Revision {
        self.latest.lock().named_revision()
    }

    pub fn byte_count(&self) -> usize {
        self.latest().byte_count() + self.spare_bytes.load(Relaxed)
    }

    /// Makes the `changes` that lead from one revision to another. Returns false, and does nothing, if
    /// it is no longer at the first. Beyond one, it keeps only the spares that fit in `most_bytes`.
    pub fn advance(
        &self,
        from: Revision,
        changes: &[Arc<Change>],
        to: Revision,
        most_bytes: usize,
    ) -> Result<bool, MapError> {
        let mut spares = self.spares.lock();
        let latest = self.latest();
        if latest.revision != Some(from) {
            return Ok(false);
        }
        spares.sort_by_cached_key(|spare| (Reverse(spare.map.prepared_at()), spare.missed.len()));
        let mut next = match spares.iter().position(Spare::is_free) {
            Some(index) => {
                let Spare { map, missed } = spares.remove(index);
                let mut next = Arc::into_inner(map).expect("it is free");
                next.apply(&missed).map_err(|_| MapError::Damaged)?;
                next.learn_from(&latest);
                next
            }
            None => latest.twin(),
        };
        next.apply(changes).map_err(|_| MapError::Damaged)?;
        next.revision = Some(to);
        let mut bytes = next.byte_count();
        *self.latest.lock() = Arc::new(next);

        spares.insert(
            0,
            Spare {
                map: latest,
                missed: Vec::new(),
            },
        );
        let mut spare_bytes = 0;
        spares.retain_mut(|spare| {
            spare.missed.extend_from_slice(changes);
            let most_missed = if spare.is_free() {
                MOST_MISSED
            } else {
                MOST_MISSED_IN_USE
            };
            let own_bytes = spare.map.byte_count();
            let stays = spare_bytes == 0
                || spare.missed.len() <= most_missed && bytes + own_bytes <= most_bytes;
            if stays {
                bytes += own_bytes;
                spare_bytes += own_bytes;
            }
            stays
        });
        self.spare_bytes.store(spare_bytes, Relaxed);
        Ok(true)
    }
}

/// A stored map of either kind, as a request holds it.
#[derive(Clone)]
pub(crate) enum StoredMap {
    Snapshot(Arc<CachedMap>),
    Named(Arc<Versions>),
}

impl StoredMap {
    /// Take it only for as long as it is used, so that a request in a queue holds no old version.
    pub fn latest(&self) -> Arc<CachedMap> {
        match self {
            Self::Snapshot(map) => map.clone(),
            Self::Named(versions) => versions.latest(),
        }
    }
}
