//! What all requests share.

use std::sync::Arc;
use std::time::Duration;

use metrics_exporter_prometheus::PrometheusHandle;
use tokio::sync::watch;

use super::settings::Settings;
use super::work::{Budget, MIB, Pool};
use crate::input::grid::CellLimit;
use crate::sessions::Sessions;

pub(super) type App = Arc<Shared>;

pub(super) struct Shared {
    pub sessions: Sessions,
    pub pool: Pool,
    pub budget: Budget,
    pub max_body: usize,
    pub cell_limit: CellLimit,
    pub timeout: Duration,
    pub metrics: PrometheusHandle,
    pub draining: watch::Sender<bool>,
}

impl Shared {
    pub fn new(settings: &Settings, sessions: Sessions, metrics: PrometheusHandle) -> App {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let timeout = Duration::from_secs(settings.timeout_secs as u64);
        let workers = settings.workers.unwrap_or(cores);
        Arc::new(Self {
            pool: Pool::new(cores, sessions.parallel_calls(), workers, timeout),
            sessions,
            budget: Budget::new(settings.max_buffered_mb.saturating_mul(MIB)),
            max_body: settings.max_body_mb.saturating_mul(MIB),
            cell_limit: CellLimit {
                cells: settings.max_cells,
                advice: "Send a smaller one, or raise --max-cells.",
            },
            timeout,
            metrics,
            draining: watch::Sender::new(false),
        })
    }
}
