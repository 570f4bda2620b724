//! The metrics of each endpoint. Their handles are kept, since finding one by its labels takes longer than
//! a small request does to solve.

use std::sync::OnceLock;
use std::time::Duration;

use metrics::{Counter, Histogram, counter, histogram};
use parking_lot::RwLock;

use super::metrics::{LATENCY, REFUSALS, REQUESTS};

pub(super) struct EndpointMetrics {
    /// Never the path: that may hold an id, which is a secret.
    pub template: String,
    latency: OnceLock<Histogram>,
    /// By method and status.
    requests: RwLock<Vec<((&'static str, u16), Counter)>>,
}

impl EndpointMetrics {
    fn new(template: String) -> Self {
        Self {
            template,
            latency: OnceLock::new(),
            requests: RwLock::default(),
        }
    }

    pub fn record(
        &self,
        method: &'static str,
        status: u16,
        code: Option<&'static str>,
        elapsed: Duration,
    ) {
        let route = || self.template.clone();
        self.latency
            .get_or_init(|| histogram!(LATENCY, "route" => route()))
            .record(elapsed);
        if let Some(code) = code {
            counter!(REFUSALS, "route" => route(), "code" => code).increment(1);
        }
        if let Some((_, counter)) = self
            .requests
            .read()
            .iter()
            .find(|(key, _)| *key == (method, status))
        {
            return counter.increment(1);
        }
        let counter = counter!(REQUESTS, "method" => method, "route" => route(), "status" => status.to_string());
        counter.increment(1);
        self.requests.write().push(((method, status), counter));
    }
}

/// axum tells a request's endpoint only to layers inside it, and boxes each of those for every request.
pub(super) struct EndpointTable {
    routes: matchit::Router<EndpointMetrics>,
    unmatched: EndpointMetrics,
}

impl EndpointTable {
    pub fn new(templates: impl IntoIterator<Item = String>) -> Self {
        let mut routes = matchit::Router::new();
        for template in templates {
            routes
                .insert(template.clone(), EndpointMetrics::new(template))
                .expect("axum takes the same endpoints");
        }
        Self {
            routes,
            unmatched: EndpointMetrics::new("unmatched".to_owned()),
        }
    }

    pub fn of_path(&self, path: &str) -> &EndpointMetrics {
        self.routes
            .at(path)
            .map_or(&self.unmatched, |found| found.value)
    }
}
