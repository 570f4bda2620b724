//! What all requests share.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use metrics_exporter_prometheus::PrometheusHandle;
use tokio::sync::{Semaphore, watch};
use tracing_appender::non_blocking::ErrorCounter;

use super::settings::{Settings, seconds};
use super::store_health::StoreHealth;
use super::work::{Budget, MIB, Pool};
use crate::input::grid::CellLimit;
use crate::maps::{MapCache, Maps};
use crate::sessions::Sessions;
use crate::store::Store;

/// What is shared, as one request sees it.
#[derive(Clone)]
pub(super) struct App {
    shared: Arc<Shared>,
    pub budget: Budget,
}

impl App {
    pub fn for_new_request(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            budget: self.budget.for_new_request(),
        }
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

pub(super) struct Shared {
    pub store: Arc<dyn Store>,
    pub sessions: Sessions,
    pub maps: Maps,
    pub map_cache: MapCache,
    /// One map at a time goes to or from the store, so that a step waits behind no more than that.
    pub map_traffic: Semaphore,
    /// A new map is copied and encoded only when its turn for the store is near. With two at a
    /// time, one is encoded while the other is written.
    pub map_creations: Semaphore,
    /// Where anyone may call, only its id protects a snapshot.
    pub lists_snapshots: bool,
    pub pool: Pool,
    /// Small bodies that are slow to arrive have a budget to themselves.
    pub slow_bodies: Budget,
    pub max_body: usize,
    pub max_idempotency_keys: u64,
    pub cell_limit: CellLimit,
    pub timeout: Duration,
    pub store_health: StoreHealth,
    pub metrics: PrometheusHandle,
    pub dropped_log_lines: ErrorCounter,
    /// Each connection holds a receiver.
    pub phase: watch::Sender<Phase>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Serving,
    /// Requests are still served, but callers are told to go elsewhere.
    Draining,
    /// The port is closed.
    Closing,
}

impl App {
    pub fn new(
        settings: &Settings,
        store: Arc<dyn Store>,
        metrics: PrometheusHandle,
        dropped_log_lines: ErrorCounter,
    ) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let timeout = seconds(settings.timeout_secs);
        let workers = settings.workers.unwrap_or(cores);
        let shared = Arc::new(Shared {
            pool: Pool::new(cores, store.parallel_calls(), workers, timeout),
            sessions: Sessions::new(
                store.clone(),
                seconds(settings.session_ttl_secs),
                settings.max_sessions as u64,
            ),
            maps: Maps::new(
                store.clone(),
                settings.map_ttl_secs.map(seconds),
                (settings.max_maps_mb as u64) << 20,
            ),
            map_cache: MapCache::new((settings.map_cache_mb as u64) << 20),
            map_traffic: Semaphore::new(1),
            map_creations: Semaphore::new(2),
            lists_snapshots: !(settings.allow_anonymous && settings.api_key.is_empty()),
            store_health: StoreHealth::new(store.clone()),
            store,
            slow_bodies: Budget::new(16 * MIB),
            max_body: settings.max_body_mb.saturating_mul(MIB),
            max_idempotency_keys: settings.max_idempotency_keys as u64,
            cell_limit: CellLimit {
                cells: settings.max_cells,
                advice: "Send a smaller one, or raise --max-cells.",
            },
            timeout,
            metrics,
            dropped_log_lines,
            phase: watch::Sender::new(Phase::Serving),
        });
        Self {
            shared,
            budget: Budget::new(settings.max_buffered_mb.saturating_mul(MIB)),
        }
    }
}
