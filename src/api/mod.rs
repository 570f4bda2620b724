//! HTTP: routes, bodies, errors, limits and the server itself.

mod access;
mod body;
mod budget;
mod fields;
mod grids;
mod health;
mod job;
mod lander;
mod metrics;
mod observe;
mod openapi;
mod pool;
mod problem;
mod query;
mod reply;
mod routes;
mod server;
mod settings;
mod upload;

use std::sync::Arc;
use std::time::Duration;

use metrics_exporter_prometheus::PrometheusHandle;
use tokio::sync::watch;

use self::budget::{Budget, MIB};
pub(crate) use self::lander::setup::read_setup_file;
use self::pool::Pool;
pub(crate) use self::routes::spec;
pub(crate) use self::server::serve;
pub(crate) use self::settings::{Address, LogFormat, Settings};
use crate::sessions::Sessions;

/// How long a client may take over its headers, or go without sending its body or reading its
/// answer.
const STALL_LIMIT: Duration = Duration::from_secs(10);

/// What all requests share.
#[derive(Clone)]
struct App(Arc<Shared>);

struct Shared {
    sessions: Sessions,
    pool: Pool,
    budget: Budget,
    max_body: usize,
    max_cells: usize,
    timeout: Duration,
    metrics: PrometheusHandle,
    draining: watch::Sender<bool>,
}

impl App {
    fn new(settings: &Settings, sessions: Sessions, metrics: PrometheusHandle) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let timeout = Duration::from_secs(settings.timeout_secs as u64);
        Self(Arc::new(Shared {
            pool: Pool::new(
                cores,
                sessions.parallel_calls(),
                settings.workers.unwrap_or(cores),
                timeout,
            ),
            sessions,
            budget: Budget::new(settings.max_buffered_mb.saturating_mul(MIB)),
            max_body: settings.max_body_mb.saturating_mul(MIB),
            max_cells: settings.max_cells,
            timeout,
            metrics,
            draining: watch::Sender::new(false),
        }))
    }
}

impl std::ops::Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
