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
use super::id::MapId;
use super::named::NamedMap;
use super::profiles::PricedMap;
use super::versions::StoredMap;
use crate::solver::Work;
use crate::solver::maze::{Maze, Profile, Unit, WorkingCopy};

/// The cache counts in these, since its weights have only 32 bits.
const KIB: u64 = 1024;

/// Two more allow for rounding and for the entry itself.
fn kib_of(bytes: usize) -> u64 {
    bytes as u64 / KIB + 2
}

#[derive(Clone)]
enum Held {
    Snapshot(Arc<CachedMap>),
    Named(Arc<NamedMap>),
}

impl Held {
    fn map(self) -> Option<StoredMap> {
        match self {
            Self::Snapshot(map) => Some(StoredMap::Snapshot(map)),
            Self::Named(named) => named.held().map(StoredMap::Named),
        }
    }

    fn byte_count(&self) -> usize {
        match self {
            Self::Snapshot(map) => map.byte_count(),
            Self::Named(named) => named.held().map_or(0, |versions| versions.byte_count()),
        }
    }
}

pub(crate) struct MapCache {
    maps: Cache<MapId, Held>,
    capacity_bytes: u64,
    /// The map that was last found to be worth preparing.
    to_prepare: watch::Sender<Option<(MapId, Profile, Unit)>>,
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
            .weigher(|_, held: &Held| kib_of(held.byte_count()) as u32)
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
            load.await.map(Held::Snapshot)
        };
        let entry = self
            .maps
            .entry(MapId::Snapshot(id))
            .or_try_insert_with(counted_load)
            .await
            .map_err(Arc::unwrap_or_clone)?;
        if entry.is_fresh() {
            self.maps.run_pending_tasks().await;
        } else {
            self.hits.fetch_add(1, Relaxed);
        }
        match entry.into_value() {
            Held::Snapshot(map) => Ok(map),
            Held::Named(_) => unreachable!("an id is not a name"),
        }
    }

    /// What it holds of a name, which may be nothing yet.
    pub async fn named(&self, name: Arc<str>) -> Arc<NamedMap> {
        let entry = self.maps.entry(MapId::Named(name.clone()));
        let empty = async { Held::Named(Arc::new(NamedMap::new(name))) };
        match entry.or_insert_with(empty).await.into_value() {
            Held::Named(named) => named,
            Held::Snapshot(_) => unreachable!("a name is not an id"),
        }
    }

    /// Counts a use of a named map, which either had to be loaded or did not.
    pub fn count_use(&self, was_loaded: bool) {
        if was_loaded { &self.misses } else { &self.hits }.fetch_add(1, Relaxed);
    }

    /// The capacity that it would need to hold this map, if it has less.
    pub fn mib_needed_for(&self, map: &CachedMap) -> Option<u64> {
        let kib = kib_of(map.byte_count());
        (kib > self.capacity_bytes / KIB).then_some(kib.div_ceil(1024))
    }

    pub async fn insert(&self, map: Arc<CachedMap>) {
        self.maps.insert(map.id.clone(), Held::Snapshot(map)).await;
        // Left to itself, the cache would evict only now and then.
        self.maps.run_pending_tasks().await;
    }

    /// Takes note that a map's `byte_count` has changed. It does not bring back one that has left.
    pub async fn reweigh(&self, id: &MapId) {
        let put_back = async |present: Option<Entry<MapId, Held>>| match present {
            Some(entry) => Op::Put(entry.into_value()),
            None => Op::Nop,
        };
        self.maps.entry_by_ref(id).and_compute_with(put_back).await;
        self.maps.run_pending_tasks().await;
    }

    /// Offers a maze with a profile for the map to keep. It blocks.
    pub fn keep_priced<'a>(&self, map: &'a CachedMap, maze: Maze) -> PricedMap<'a> {
        let priced = map.keep_priced(maze, self.share_of(map));
        Handle::current().block_on(self.reweigh(&map.id));
        priced
    }

    /// Offers an inflated maze for the map to keep. It blocks.
    pub fn keep_inflated(&self, map: &PricedMap, size: usize, inflated: Arc<Maze>) {
        map.keep_inflated(size, inflated, self.most_bytes_for(map));
        Handle::current().block_on(self.reweigh(&map.id));
    }

    /// Offers a reverted working copy for the map to keep. It may block.
    pub fn keep_copy(&self, map: &PricedMap, size: usize, copy: WorkingCopy, lent_bytes: usize) {
        if map.keep_copy(size, copy, lent_bytes, self.most_bytes_for(map)) {
            Handle::current().block_on(self.reweigh(&map.id));
        }
    }

    /// Adds some routes' work to a map's tally, which may call for a preparation.
    pub fn count_routes(&self, map: &PricedMap, unit: Unit, work: Work) {
        if map.count_routes(unit, work, self.most_bytes_for(map)) {
            self.to_prepare.send_replace(Some((
                map.id.clone(),
                map.maze.kinds.profile.clone(),
                unit,
            )));
        }
    }

    /// What is kept beside a maze may not make it fill over half of the cache. A named map is there
    /// twice or more, so each of its versions gets a third.
    fn share_of(&self, map: &CachedMap) -> usize {
        self.capacity_bytes as usize / if map.head.is_some() { 3 } else { 2 }
    }

    fn most_bytes_for(&self, map: &PricedMap) -> usize {
        map.most_bytes(self.share_of(map.whole))
    }

    /// For all the versions of one named map.
    pub fn most_bytes_for_versions(&self) -> usize {
        self.capacity_bytes as usize / 4 * 3
    }

    pub async fn remove(&self, id: MapId) {
        // Unlike `invalidate`, this cannot come in the middle of a `reweigh`.
        self.maps
            .entry(id)
            .and_compute_with(async |_| Op::Remove)
            .await;
        // Until then, the cache's own queue holds the map.
        self.maps.run_pending_tasks().await;
    }

    pub fn contains(&self, id: &MapId) -> bool {
        self.maps.contains_key(id)
    }

    /// Waits for a route to show that a map is worth preparing, and says for which profile and unit.
    pub async fn next_to_prepare(&self) -> (StoredMap, Profile, Unit) {
        let mut to_prepare = self.to_prepare.subscribe();
        loop {
            // The sender is our own, so it cannot be gone.
            _ = to_prepare.changed().await;
            let latest = to_prepare.borrow_and_update().clone();
            if let Some((id, profile, unit)) = latest
                && let Some(map) = self.maps.get(&id).await.and_then(Held::map)
            {
                return (map, profile, unit);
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
