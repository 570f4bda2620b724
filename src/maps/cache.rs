//! The maps that this process holds ready. The least recently used go first.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use moka::future::Cache;
use moka::ops::compute::Op;
use moka::policy::EvictionPolicy;
use tokio::sync::watch;
use uuid::Uuid;

use crate::solver::maze::{Maze, Moves};

/// The cache counts in these, since its weights have only 32 bits.
const KIB: u64 = 1024;

pub(crate) struct CachedMap {
    pub maze: Arc<Maze>,
    /// When the store was last known to let it expire.
    pub(super) stored_until_ms: AtomicI64,
    /// What it counts for in the cache.
    bytes: usize,
}

impl CachedMap {
    /// It warms the maze up, so that its weight is final.
    pub fn new(maze: Arc<Maze>, stored_until_ms: i64) -> Arc<Self> {
        maze.warm_up();
        Arc::new(Self {
            bytes: maze.byte_count(),
            maze,
            stored_until_ms: stored_until_ms.into(),
        })
    }

    pub fn with_maze(&self, maze: Arc<Maze>) -> Arc<Self> {
        Self::new(maze, self.stored_until_ms.load(Relaxed))
    }

    pub fn with_room_to_prepare(&self) -> Arc<Self> {
        Arc::new(Self {
            maze: self.maze.clone(),
            stored_until_ms: self.stored_until_ms.load(Relaxed).into(),
            bytes: self.bytes_once_prepared(),
        })
    }

    fn bytes_once_prepared(&self) -> usize {
        self.maze.byte_count() + self.maze.preparation_bytes()
    }
}

pub(crate) struct MapCache {
    maps: Cache<Uuid, Arc<CachedMap>>,
    capacity_bytes: u64,
    /// The map that was last found in need of landmarks.
    in_need: watch::Sender<Uuid>,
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
        let weight = |_: &Uuid, held: &Arc<CachedMap>| (held.bytes as u64 / KIB + 2) as u32;
        let maps = Cache::builder()
            .max_capacity(capacity_bytes / KIB)
            .weigher(weight)
            .eviction_policy(EvictionPolicy::lru())
            .build();
        Self {
            maps,
            capacity_bytes,
            in_need: watch::Sender::default(),
            hits: 0.into(),
            misses: 0.into(),
        }
    }

    /// Of many callers that miss at once, only one runs its `load`. The rest count as hits.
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
        if self.need_of(entry.value()).is_some() {
            self.in_need.send_replace(id);
        }
        Ok(entry.into_value())
    }

    pub async fn insert(&self, id: Uuid, held: Arc<CachedMap>) {
        self.maps.insert(id, held).await;
        // Left to itself, the cache would evict only now and then.
        self.maps.run_pending_tasks().await;
    }

    /// It does not bring back a map that has left.
    pub async fn replace(&self, id: Uuid, held: Arc<CachedMap>) {
        let if_present = async |present: Option<_>| match present {
            Some(_) => Op::Put(held),
            None => Op::Nop,
        };
        self.maps.entry(id).and_compute_with(if_present).await;
        self.maps.run_pending_tasks().await;
    }

    pub async fn remove(&self, id: Uuid) {
        // Unlike `invalidate`, this cannot come in the middle of a `replace`.
        self.maps
            .entry(id)
            .and_compute_with(async |_| Op::Remove)
            .await;
    }

    pub fn contains(&self, id: Uuid) -> bool {
        self.maps.contains_key(&id)
    }

    /// Waits for a request to name a map that needs landmarks, and says for which moves.
    pub async fn next_in_need(&self) -> (Uuid, Arc<CachedMap>, Moves) {
        let mut in_need = self.in_need.subscribe();
        loop {
            // The sender is our own, so it cannot be gone.
            _ = in_need.changed().await;
            let id = *in_need.borrow_and_update();
            if let Some(held) = self.maps.get(&id).await
                && let Some(moves) = self.need_of(&held)
            {
                return (id, held, moves);
            }
        }
    }

    /// No map gets landmarks that would make it fill more than half of the cache.
    fn need_of(&self, held: &CachedMap) -> Option<Moves> {
        let moves = held.maze.moves_worth_preparing()?;
        (held.bytes_once_prepared() as u64 <= self.capacity_bytes / 2).then_some(moves)
    }

    /// This does not count as using them.
    pub fn all(&self) -> impl Iterator<Item = (Uuid, Arc<CachedMap>)> {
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
