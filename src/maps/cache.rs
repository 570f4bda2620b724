//! The maps that this process holds ready. The least recently used go first.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use moka::future::Cache;
use moka::policy::EvictionPolicy;
use uuid::Uuid;

use crate::solver::maze::Maze;

/// The cache counts in these, since its weights have only 32 bits.
const KIB: u64 = 1024;

pub(crate) struct Held {
    pub maze: Arc<Maze>,
    /// When the store was last known to let it expire.
    pub(super) stored_until_ms: AtomicI64,
}

impl Held {
    /// It prepares the maze, so that its weight is final.
    pub fn new(maze: Arc<Maze>, stored_until_ms: i64) -> Arc<Self> {
        maze.prepare();
        Arc::new(Self {
            maze,
            stored_until_ms: stored_until_ms.into(),
        })
    }
}

pub(crate) struct MapCache {
    maps: Cache<Uuid, Arc<Held>>,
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
        // Two more allow for rounding and for the entry itself.
        let weight = |_: &Uuid, held: &Arc<Held>| (held.maze.byte_count() as u64 / KIB + 2) as u32;
        let maps = Cache::builder()
            .max_capacity(capacity_bytes / KIB)
            .weigher(weight)
            .eviction_policy(EvictionPolicy::lru())
            .build();
        Self {
            maps,
            hits: 0.into(),
            misses: 0.into(),
        }
    }

    /// Of many callers that miss at once, only one runs its `load`. The rest count as hits.
    pub async fn get_or_load<E: Clone + Send + Sync + 'static>(
        &self,
        id: Uuid,
        load: impl Future<Output = Result<Arc<Held>, E>>,
    ) -> Result<Arc<Held>, E> {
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

    pub async fn insert(&self, id: Uuid, held: Arc<Held>) {
        self.maps.insert(id, held).await;
        // Left to itself, the cache would evict only now and then.
        self.maps.run_pending_tasks().await;
    }

    pub async fn remove(&self, id: Uuid) {
        self.maps.invalidate(&id).await;
    }

    /// This does not count as using them.
    pub fn all(&self) -> impl Iterator<Item = (Uuid, Arc<Held>)> {
        self.maps.iter().map(|(id, held)| (*id, held))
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
