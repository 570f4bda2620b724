//! Maps in the store, and how long they live there.
//!
//! A request that names a map only queues a renewal of its expiry, so it never waits on the store.
//! The queued renewals are written every second. Each map is stored for a little longer than was
//! promised, which covers that delay.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use uuid::Uuid;

use super::cache::MapCache;
use super::cached::CachedMap;
use super::error::MapError;
use crate::store::{Kind, Lease, MAP_OVERHEAD, Record, Store, now_ms};

type Result<T> = std::result::Result<T, MapError>;

pub(crate) const RENEWAL_INTERVAL: Duration = Duration::from_secs(1);
/// How much longer than promised a map is stored, at the least.
const GRACE_MS: i64 = 2000;

/// Parses a map id. What is not one names no map.
pub(crate) fn parse_id(text: &str) -> Result<Uuid> {
    Uuid::try_parse(text).map_err(|_| MapError::NotFound)
}

/// A map to ask the store about, and what this process holds of it.
pub(crate) struct Renewal {
    lease: Lease,
    map: Option<Arc<CachedMap>>,
}

pub(crate) struct Maps {
    store: Arc<dyn Store>,
    lifetime_ms: i64,
    capacity_bytes: u64,
    /// Until when each map should be stored, where the store has not been told yet.
    pending_renewals: Mutex<HashMap<Uuid, i64>>,
}

impl Maps {
    pub fn new(store: Arc<dyn Store>, lifetime: Duration, capacity_bytes: u64) -> Self {
        Self {
            store,
            lifetime_ms: lifetime.as_millis() as i64,
            capacity_bytes,
            pending_renewals: Mutex::default(),
        }
    }

    /// Returns until when it is stored. It blocks.
    pub fn create(&self, id: Uuid, bytes: Vec<u8>) -> Result<i64> {
        let mib = self.capacity_bytes >> 20;
        let counted = bytes.len() as u64 + MAP_OVERHEAD;
        if counted > self.capacity_bytes {
            return Err(MapError::TooLarge {
                bytes: counted,
                mib,
            });
        }
        let record = Record {
            turn: 0,
            expires_at_ms: self.generous_expiry(),
            bytes,
        };
        if !self
            .store
            .create(Kind::Map, id, &record, self.capacity_bytes)?
        {
            return Err(MapError::TooMany { mib });
        }
        Ok(record.expires_at_ms)
    }

    /// Returns its record, and until when it is stored. It blocks.
    pub fn fetch(&self, id: Uuid) -> Result<(Vec<u8>, i64)> {
        let expiries = self.store.prolong(&[Lease { id, until_ms: 0 }])?;
        let stored_until_ms = expiries[0].ok_or(MapError::NotFound)?;
        let bytes = self.store.get(Kind::Map, id)?.ok_or(MapError::NotFound)?;
        Ok((bytes, stored_until_ms))
    }

    /// It blocks.
    pub fn delete(&self, id: Uuid) -> Result<()> {
        self.store
            .delete(Kind::Map, id)?
            .then_some(())
            .ok_or(MapError::NotFound)
    }

    /// The earliest that a map can expire if it is named now.
    pub fn promised_expiry(&self) -> Timestamp {
        Timestamp::from_millisecond(now_ms() + self.lifetime_ms).unwrap_or(Timestamp::MAX)
    }

    /// Notes that a request has named a map. If that map may expire before the queued
    /// renewal is written, this returns the renewal to make at once.
    pub fn keep(&self, id: Uuid, map: &Arc<CachedMap>) -> Option<Renewal> {
        let spare_ms = map.stored_until_ms.load(Relaxed) - now_ms() - GRACE_MS;
        if spare_ms >= self.lifetime_ms {
            return None;
        }
        let until_ms = self.generous_expiry();
        let was_pending = self.pending_renewals().insert(id, until_ms).is_some();
        let is_urgent = spare_ms < 0 && !was_pending;
        is_urgent.then(|| Renewal {
            lease: Lease { id, until_ms },
            map: Some(map.clone()),
        })
    }

    /// Every queued renewal, and a check that each cached map still exists, since another replica
    /// may have deleted it.
    pub fn due_renewals(&self, cache: &MapCache) -> Vec<Renewal> {
        let mut pending_renewals = self.pending_renewals().clone();
        let mut renewals = Vec::new();
        for (id, map) in cache.all() {
            let until_ms = pending_renewals.remove(&id).unwrap_or(0);
            renewals.push(Renewal {
                lease: Lease { id, until_ms },
                map: Some(map),
            });
        }
        for (id, until_ms) in pending_renewals {
            renewals.push(Renewal {
                lease: Lease { id, until_ms },
                map: None,
            });
        }
        renewals
    }

    /// Returns the maps that turn out to be gone. It blocks.
    pub fn renew(&self, renewals: &[Renewal]) -> Result<Vec<Uuid>> {
        let leases: Vec<_> = renewals.iter().map(|renewal| renewal.lease).collect();
        let expiries = self.store.prolong(&leases)?;
        let mut pending_renewals = self.pending_renewals();
        let mut gone = Vec::new();
        for (Renewal { lease, map }, expiry) in renewals.iter().zip(expiries) {
            match (expiry, map) {
                (None, _) => gone.push(lease.id),
                (Some(expiry), Some(map)) => map.stored_until_ms.store(expiry, Relaxed),
                (Some(_), None) => {}
            }
            // A renewal that was queued since this one was read stays in the queue.
            if expiry.is_none() || pending_renewals.get(&lease.id) == Some(&lease.until_ms) {
                pending_renewals.remove(&lease.id);
            }
        }
        Ok(gone)
    }

    /// A hundredth extra means that a map in constant use is written to only now and then.
    fn generous_expiry(&self) -> i64 {
        now_ms() + self.lifetime_ms + self.lifetime_ms / 100 + GRACE_MS
    }

    fn pending_renewals(&self) -> MutexGuard<'_, HashMap<Uuid, i64>> {
        self.pending_renewals
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
