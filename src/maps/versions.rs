//! A named map in memory: its latest version, and the spare ones that the next is made from.
//!
//! A request takes the latest version, and has it unchanged for as long as it likes. A change takes a
//! spare that no request is using, gives it the changes that it has missed, and makes it the latest.
//! So each change is made about twice, and the map is copied only when every spare is in use.
//!
//! A map that is too large for the cache to hold twice has no spare. It is changed in place whenever it is idle.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::cached::CachedMap;
use super::change::Change;
use super::error::MapError;
use crate::store::Head;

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
    /// `changes` lead from `map` to `head`.
    pub fn new(mut map: CachedMap, changes: &[Arc<Change>], head: Head) -> Result<Self, MapError> {
        move_on(&mut map, changes, head)?;
        Ok(Self {
            latest: Mutex::new(Arc::new(map)),
            spares: Mutex::default(),
            spare_bytes: 0.into(),
        })
    }

    pub fn latest(&self) -> Arc<CachedMap> {
        self.latest.lock().clone()
    }

    pub fn head(&self) -> Head {
        self.latest.lock().head()
    }

    pub fn byte_count(&self) -> usize {
        self.latest().byte_count() + self.spare_bytes.load(Relaxed)
    }

    /// Makes the `changes` that lead from a version to a head. Returns false, and does nothing, if it is no
    /// longer at that version. It keeps only the spares that fit in `most_bytes`.
    pub fn advance(
        &self,
        from: u64,
        changes: &[Arc<Change>],
        to: Head,
        most_bytes: usize,
    ) -> Result<bool, MapError> {
        let mut spares = self.spares.lock();
        if self.head().version != from {
            return Ok(false);
        }
        if spares.is_empty()
            && 2 * self.byte_count() > most_bytes
            && let Some(idle) = Arc::get_mut(&mut self.latest.lock())
        {
            return move_on(idle, changes, to).map(|()| true);
        }
        let latest = self.latest();
        let mut next = match take_best_free(&mut spares) {
            Some((mut next, missed)) => {
                move_on(&mut next, &missed, latest.head())?;
                next.merge_caches(&latest);
                next
            }
            None => latest.shallow_clone(),
        };
        move_on(&mut next, changes, to)?;
        let mut room = most_bytes.saturating_sub(next.byte_count());
        *self.latest.lock() = Arc::new(next);

        let newest = Spare {
            map: latest,
            missed: Vec::new(),
        };
        spares.insert(0, newest);
        let mut spare_bytes = 0;
        spares.retain_mut(|spare| {
            spare.missed.extend_from_slice(changes);
            let most_missed = if spare.is_free() {
                MOST_MISSED
            } else {
                MOST_MISSED_IN_USE
            };
            let own_bytes = spare.map.byte_count();
            let stays =
                own_bytes <= room && (spare_bytes == 0 || spare.missed.len() <= most_missed);
            if stays {
                room -= own_bytes;
                spare_bytes += own_bytes;
            }
            stays
        });
        self.spare_bytes.store(spare_bytes, Relaxed);
        Ok(true)
    }
}

fn move_on(map: &mut CachedMap, changes: &[Arc<Change>], head: Head) -> Result<(), MapError> {
    map.apply(changes).map_err(|_| MapError::Damaged)?;
    map.head = Some(head);
    Ok(())
}

/// The best has the newest preparation, or else has missed the least.
fn take_best_free(spares: &mut Vec<Spare>) -> Option<(CachedMap, Vec<Arc<Change>>)> {
    spares.sort_by_cached_key(|spare| (Reverse(spare.map.prepared_at()), spare.missed.len()));
    let Spare { map, missed } = spares.remove(spares.iter().position(Spare::is_free)?);
    Some((Arc::into_inner(map).expect("it is free"), missed))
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
