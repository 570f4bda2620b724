//! The maps that this process holds ready. The least recently used go first.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use moka::Entry;
use moka::future::Cache;
use moka::ops::compute::Op;
use moka::policy::EvictionPolicy;
use tokio::runtime::Handle;
use tokio::sync::watch;
use uuid::Uuid;

use super::cached::CachedMap;
use crate::solver::Work;
use crate::solver::maze::{Maze, Unit, WorkingCopy};

/// The cache counts in these, since its weights have only 32 bits.
const KIB: u64 = 1024;

/// Two more allow for rounding and for the entry itself.
fn kib_of(map: &CachedMap) -> u64 {
    map.byte_count() as u64 / KIB + 2
}

pub(crate) struct MapCache {
    maps: Cache<Uuid, Arc<CachedMap>>,
    capacity_bytes: u64,
    /// The map that was last found to be worth preparing.
    to_prepare: watch::Sender<Option<(Uuid, Unit)>>,
    hits: AtomicU64,
    misses: AtomicU64,
}

pub(crate) struct CacheFigures {
    pub bytes: u64,
    pub hits: u64,
    pub misses: u64,
}

impl MapCache {
    pub fn new(capacity_bytes: u64) -> Self {
        let maps = Cache::builder()
            .max_capacity(capacity_bytes / KIB)
            .weigher(|_, map: &Arc<CachedMap>| kib_of(map) as u32)
            .eviction_policy(EvictionPolicy::lru())
            .build();
        Self {
            maps,
            capacity_bytes,
            to_prepare: watch::Sender::default(),
            hits: 0.into(),
            misses: 0.into(),
        }
    }

    /// Of many callers that miss at once, only one runs its `load`. The rest share its map, even one that
    /// is too large to keep, and count as hits.
    pub async fn get_or_load<E: Clone + Send + Sync + 'static>(
        &self,
        id: Uuid,
        load: impl Future<Output = Result<Arc<CachedMap>, E>>,
    ) -> Result<Arc<CachedMap>, E> {
        let counted_load = async {
            self.misses.fetch_add(1, Relaxed);
            load.await
        };
        let entry = self
            .maps
            .entry(id)
            .or_try_insert_with(counted_load)
            .await
            .map_err(Arc::unwrap_or_clone)?;
        if entry.is_fresh() {
            self.maps.run_pending_tasks().await;
        } else {
            self.hits.fetch_add(1, Relaxed);
        }
        Ok(entry.into_value())
    }

    /// The capacity that it would need to hold this map, if it has less.
    pub fn mib_needed_for(&self, map: &CachedMap) -> Option<u64> {
        let kib = kib_of(map);
        (kib > self.capacity_bytes / KIB).then_some(kib.div_ceil(1024))
    }

    pub async fn insert(&self, map: Arc<CachedMap>) {
        self.maps.insert(map.id, map).await;
        // Left to itself, the cache would evict only now and then.
        self.maps.run_pending_tasks().await;
    }

    /// Takes note that a map's `byte_count` has changed. It does not bring back one that has left.
    pub async fn reweigh(&self, id: Uuid) {
        let put_back = async |present: Option<Entry<Uuid, Arc<CachedMap>>>| match present {
            Some(entry) => Op::Put(entry.into_value()),
            None => Op::Nop,
        };
        self.maps.entry(id).and_compute_with(put_back).await;
        self.maps.run_pending_tasks().await;
    }

    /// Offers a grown maze for the map to keep. It blocks.
    pub fn keep_grown(&self, map: &CachedMap, size: usize, grown: Arc<Maze>) {
        map.keep_grown(size, grown, self.most_bytes_for_a_map());
        Handle::current().block_on(self.reweigh(map.id));
    }

    /// Offers a reverted working copy for the map to keep. It may block.
    pub fn keep_copy(&self, map: &CachedMap, size: usize, copy: WorkingCopy, lent_bytes: usize) {
        if map.keep_copy(size, copy, lent_bytes, self.most_bytes_for_a_map()) {
            Handle::current().block_on(self.reweigh(map.id));
        }
    }

    /// Adds some routes' work to a map's tally, which may call for a preparation.
    pub fn count_routes(&self, map: &CachedMap, unit: Unit, work: Work) {
        if map.count_routes(unit, work, self.most_bytes_for_a_map()) {
            self.to_prepare.send_replace(Some((map.id, unit)));
        }
    }

    /// What is kept beside a maze may not make it fill over half of the cache.
    fn most_bytes_for_a_map(&self) -> usize {
        (self.capacity_bytes / 2) as usize
    }

    pub async fn remove(&self, id: Uuid) {
        // Unlike `invalidate`, this cannot come in the middle of a `reweigh`.
        self.maps
            .entry(id)
            .and_compute_with(async |_| Op::Remove)
            .await;
    }

    pub fn contains(&self, id: Uuid) -> bool {
        self.maps.contains_key(&id)
    }

    /// Waits for a route to show that a map is worth preparing, and says for which unit.
    pub async fn next_to_prepare(&self) -> (Arc<CachedMap>, Unit) {
        let mut to_prepare = self.to_prepare.subscribe();
        loop {
            // The sender is our own, so it cannot be gone.
            _ = to_prepare.changed().await;
            let latest = *to_prepare.borrow_and_update();
            if let Some((id, unit)) = latest
                && let Some(map) = self.maps.get(&id).await
            {
                return (map, unit);
            }
        }
    }

    pub async fn figures(&self) -> CacheFigures {
        self.maps.run_pending_tasks().await;
        CacheFigures {
            bytes: self.maps.weighted_size() * KIB,
            hits: self.hits.load(Relaxed),
            misses: self.misses.load(Relaxed),
        }
    }
}
