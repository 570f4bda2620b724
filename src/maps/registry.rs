//! Maps in the store, and how long they live there: until they are deleted, unless they have a lifetime.
//!
//! A request that names a cached map only queues a renewal, which prolongs any lifetime and learns
//! whether another replica has deleted the map. The queue is sent every second, and each map is stored
//! for a little longer than was promised, which covers that delay. An idle map costs nothing.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use uuid::Uuid;

use super::cached::CachedMap;
use super::error::MapError;
use super::id::MapId;
use crate::store::{
    AS_GOOD_AS_NEVER_MS, Deleted, Kind, Lease, MAP_OVERHEAD, MapExpiries, NEVER_MS, Receipt,
    Record, Store, Write, Written, now_ms,
};

type Result<T> = std::result::Result<T, MapError>;

pub(crate) const RENEWAL_INTERVAL: Duration = Duration::from_secs(1);
/// How much longer than promised a map is stored, at the least.
const GRACE_MS: i64 = 2000;
/// For how long a cached map is answered from, after the store last said that it exists.
const TRUSTED_MS: i64 = 4000;

/// A map to ask the store about, and what this process holds of it.
#[derive(Clone)]
pub(crate) struct Renewal {
    lease: Lease,
    map: Weak<CachedMap>,
}

pub(crate) struct Maps {
    pub(super) store: Arc<dyn Store>,
    lifetime_ms: Option<i64>,
    capacity_bytes: u64,
    queued: Mutex<HashMap<Uuid, Renewal>>,
}

impl Maps {
    pub fn new(store: Arc<dyn Store>, lifetime: Option<Duration>, capacity_bytes: u64) -> Self {
        Self {
            store,
            lifetime_ms: lifetime.map(|lifetime| lifetime.as_millis() as i64),
            capacity_bytes,
            queued: Mutex::default(),
        }
    }

    /// Returns until when it is stored. It blocks.
    pub fn create(&self, id: Uuid, bytes: Vec<u8>, receipt: Option<&Receipt>) -> Result<i64> {
        self.check_size(&bytes)?;
        let record = Record {
            turn: 0,
            expires_at_ms: self.generous_expiry(),
            bytes,
        };
        if !self
            .store
            .create(Kind::Map, id, &record, self.capacity_bytes, receipt)?
        {
            return Err(self.no_room());
        }
        Ok(record.expires_at_ms)
    }

    /// It blocks.
    pub fn write_named(&self, name: &str, write: &Write) -> Result<Written> {
        Ok(self.store.write_named(name, write, self.capacity_bytes)?)
    }

    /// As `write_named`, for a base in place of a map and its log. Only a larger map can be refused for room.
    pub fn rewrite_named(&self, name: &str, write: &Write, is_larger: bool) -> Result<Written> {
        if is_larger {
            return self.write_named(name, write);
        }
        Ok(self.store.write_named(name, write, u64::MAX)?)
    }

    pub fn check_size(&self, record: &[u8]) -> Result<()> {
        let bytes = record.len() as u64 + MAP_OVERHEAD;
        if bytes > self.capacity_bytes {
            return Err(MapError::TooLarge {
                bytes,
                mib: self.capacity_bytes >> 20,
            });
        }
        Ok(())
    }

    pub fn no_room(&self) -> MapError {
        MapError::TooMany {
            mib: self.capacity_bytes >> 20,
            can_expire: self.lifetime_ms.is_some(),
        }
    }

    /// Gives a snapshot its full lifetime again, if it is still there. It blocks.
    pub fn prolong(&self, id: Uuid) -> Result<()> {
        let until_ms = self.generous_expiry();
        self.store.prolong(Kind::Map, &[Lease { id, until_ms }])?;
        Ok(())
    }

    /// Returns its record, and until when it is stored. It blocks.
    pub fn fetch(&self, id: Uuid) -> Result<(Vec<u8>, i64)> {
        let expiries = self
            .store
            .prolong(Kind::Map, &[Lease { id, until_ms: 0 }])?;
        let stored_until_ms = expiries[0].ok_or(MapError::NotFound)?;
        let bytes = self.store.get(Kind::Map, id)?.ok_or(MapError::NotFound)?;
        Ok((bytes, stored_until_ms))
    }

    /// It blocks.
    pub fn delete(
        &self,
        id: &MapId,
        if_version: Option<u64>,
        receipt: Option<&Receipt>,
    ) -> Result<()> {
        match (id, if_version) {
            (&MapId::Snapshot(id), None) => self
                .store
                .delete(Kind::Map, id, receipt)?
                .then_some(())
                .ok_or(MapError::NotFound),
            (MapId::Snapshot(_), Some(_)) => Err(MapError::IsSnapshot),
            (MapId::Named(name), _) => match self.store.delete_named(name, if_version, receipt)? {
                Deleted::Done => Ok(()),
                Deleted::Conflict(Some(version)) => Err(MapError::VersionConflict { version }),
                Deleted::Conflict(None) => Err(MapError::NotFound),
            },
        }
    }

    /// Gives some of the maps that were stored under another setting the expiry that this one does.
    /// Returns whether there may be more. It blocks.
    ///
    /// Those that expire before `from_ms` are left to do so.
    pub fn adopt(&self, from_ms: i64) -> Result<bool> {
        let among_ms = match self.lifetime_ms {
            None => from_ms..=AS_GOOD_AS_NEVER_MS,
            Some(_) => AS_GOOD_AS_NEVER_MS..=i64::MAX,
        };
        let to_ms = self.generous_expiry();
        Ok(self
            .store
            .move_map_expiries(&MapExpiries { among_ms, to_ms })?)
    }

    /// The earliest that a map can expire if it is named now.
    pub fn promised_expiry_ms(&self) -> i64 {
        self.lifetime_ms
            .map_or(NEVER_MS, |lifetime| now_ms() + lifetime)
    }

    /// Notes that a request has named a map. If that map may be gone, or may expire before the queue is
    /// sent, this returns the renewal to make at once.
    pub fn keep(&self, id: Uuid, map: &Arc<CachedMap>) -> Option<Renewal> {
        let now = now_ms();
        let unchecked_ms = now - map.checked_at_ms.load(Relaxed);
        let spare_ms = map.stored_until_ms.load(Relaxed) - now - GRACE_MS;
        let is_expiring = self.lifetime_ms.is_some_and(|lifetime| spare_ms < lifetime);
        if !is_expiring && unchecked_ms < TRUSTED_MS / 4 {
            return None;
        }
        let renewal = Renewal {
            lease: Lease {
                id,
                until_ms: if is_expiring {
                    self.generous_expiry()
                } else {
                    0
                },
            },
            map: Arc::downgrade(map),
        };
        // One that is still queued has been tried, so an outage delays only a map's first request.
        let was_queued = self.queued.lock().insert(id, renewal.clone()).is_some();
        (!was_queued && (spare_ms < 0 || unchecked_ms > TRUSTED_MS)).then_some(renewal)
    }

    pub fn due_renewals(&self) -> Vec<Renewal> {
        self.queued.lock().values().cloned().collect()
    }

    /// Returns the maps that turn out to be gone. It blocks.
    pub fn renew(&self, renewals: &[Renewal]) -> Result<Vec<Uuid>> {
        let leases: Vec<_> = renewals.iter().map(|renewal| renewal.lease).collect();
        let expiries = self.store.prolong(Kind::Map, &leases)?;
        let mut queued = self.queued.lock();
        let mut gone = Vec::new();
        for (Renewal { lease, map }, expiry) in renewals.iter().zip(expiries) {
            match (expiry, map.upgrade()) {
                (None, _) => gone.push(lease.id),
                (Some(expiry), Some(map)) => map.note_expiry(expiry),
                (Some(_), None) => {}
            }
            // A later renewal that was queued since this one was read stays in the queue.
            let is_later = |queued: &Renewal| queued.lease.until_ms > lease.until_ms;
            if expiry.is_none() || !queued.get(&lease.id).is_some_and(is_later) {
                queued.remove(&lease.id);
            }
        }
        Ok(gone)
    }

    /// A hundredth extra means that a map in constant use is written to only now and then.
    fn generous_expiry(&self) -> i64 {
        self.lifetime_ms.map_or(NEVER_MS, |lifetime| {
            now_ms() + lifetime + lifetime / 100 + GRACE_MS
        })
    }
}
