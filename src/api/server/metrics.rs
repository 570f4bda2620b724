//! Prometheus metrics.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{BuildError, PrometheusBuilder, PrometheusHandle};
use strum::VariantArray;

use crate::api::app::App;
use crate::api::work::Lane;

pub(super) const REQUESTS: &str = "wayfare_requests_total";
pub(super) const LATENCY: &str = "wayfare_request_duration_seconds";
pub(super) const REFUSALS: &str = "wayfare_refusals_total";
const QUEUE_DEPTH: &str = "wayfare_queue_depth";
const RUNNING_JOBS: &str = "wayfare_running_jobs";
const BUFFERED_BYTES: &str = "wayfare_buffered_bytes";
const LIVE_SESSIONS: &str = "wayfare_live_sessions";
const DROPPED_LOG_LINES: &str = "wayfare_dropped_log_lines_total";
const STORED_MAPS: &str = "wayfare_stored_maps";
const STORED_MAP_BYTES: &str = "wayfare_stored_map_bytes";
const CACHED_MAP_BYTES: &str = "wayfare_cached_map_bytes";
const CACHE_HITS: &str = "wayfare_map_cache_hits_total";
const CACHE_MISSES: &str = "wayfare_map_cache_misses_total";
const STORE_UP: &str = "wayfare_store_up";

pub(super) fn install() -> Result<PrometheusHandle, BuildError> {
    const BUCKETS: [f64; 13] = [
        0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 20.0,
    ];
    let handle = PrometheusBuilder::new()
        .set_buckets(&BUCKETS)?
        .install_recorder()?;
    describe_counter!(REQUESTS, "Requests answered.");
    describe_histogram!(
        LATENCY,
        "Time from a request's headers to its response, upload and queueing included."
    );
    describe_counter!(REFUSALS, "Requests answered with an error, by its code.");
    describe_gauge!(QUEUE_DEPTH, "Requests waiting for a worker.");
    describe_gauge!(RUNNING_JOBS, "Requests that a worker is solving.");
    describe_gauge!(BUFFERED_BYTES, "Bytes counted against --max-buffered-mb.");
    describe_gauge!(
        LIVE_SESSIONS,
        "Sessions in the store, when it last answered."
    );
    describe_gauge!(STORED_MAPS, "Maps in the store, when it last answered.");
    describe_gauge!(STORED_MAP_BYTES, "Bytes counted against --max-maps-mb.");
    describe_gauge!(CACHED_MAP_BYTES, "Bytes counted against --map-cache-mb.");
    describe_counter!(
        CACHE_HITS,
        "Requests whose map was cached, or being loaded."
    );
    describe_counter!(CACHE_MISSES, "Requests that asked the store for their map.");
    describe_gauge!(STORE_UP, "1 if the store takes writes.");
    describe_counter!(
        DROPPED_LOG_LINES,
        "Log lines that stderr did not take in time."
    );
    Ok(handle)
}

/// Metrics
///
/// Requests, latency, refusals, queues, sessions and maps, in Prometheus's text format.
#[utoipa::path(get, path = "/metrics", tag = "operations",
    responses((status = 200, description = "The metrics.", body = String, content_type = "text/plain")))]
pub(super) async fn metrics(State(app): State<App>) -> impl IntoResponse {
    let store = app.store_health.report().await;
    gauge!(STORE_UP).set(u8::from(store.takes_writes));
    if let Some(usage) = store.usage {
        gauge!(LIVE_SESSIONS).set(usage.sessions as f64);
        gauge!(STORED_MAPS).set(usage.maps as f64);
        gauge!(STORED_MAP_BYTES).set(usage.map_bytes as f64);
    }
    let cache = app.map_cache.figures().await;
    gauge!(CACHED_MAP_BYTES).set(cache.bytes as f64);
    counter!(CACHE_HITS).absolute(cache.hits);
    counter!(CACHE_MISSES).absolute(cache.misses);
    counter!(DROPPED_LOG_LINES).absolute(app.dropped_log_lines.dropped_lines() as u64);
    for &lane in Lane::VARIANTS {
        let name: &str = lane.into();
        let (running, waiting) = app.pool.load(lane);
        gauge!(RUNNING_JOBS, "lane" => name).set(running as f64);
        gauge!(QUEUE_DEPTH, "lane" => name).set(waiting as f64);
    }
    gauge!(BUFFERED_BYTES).set(app.budget.held() as f64);
    (
        [(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")],
        app.metrics.render(),
    )
}
