//! Probes for orchestrators.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::app::{App, Phase};
use crate::api::problem::{Code, PROBLEM_JSON, ProblemBody, Result};

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
    /// Wayfare's version.
    version: &'static str,
}

/// Liveness
///
/// Answers for as long as the process is up.
#[utoipa::path(get, path = "/healthz", tag = "operations",
    responses((status = 200, description = "The process is up.", body = Health)))]
pub(super) async fn healthz() -> Json<Health> {
    Json(Health {
        status: "ok",
        version: env!("CARGO_PKG_VERSION"),
    })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Readiness {
    /// Always `ready`.
    status: &'static str,
    store: StoreStatus,
}

/// `ok` if the store takes writes, or else `unavailable`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StoreStatus {
    Ok,
    Unavailable,
}

/// Readiness
///
/// Answers 200 unless the server is shutting down. Grids work without the session store, so the
/// store's health is in the body and not in the status.
#[utoipa::path(get, path = "/readyz", tag = "operations", responses(
    (status = 200, description = "The server takes requests.", body = Readiness),
    (status = 503, description = "`overloaded`: it is shutting down.", body = ProblemBody, content_type = PROBLEM_JSON),
))]
pub(super) async fn readyz(State(app): State<App>) -> Result<Json<Readiness>> {
    if *app.phase.borrow() != Phase::Serving {
        return Err(Code::OVERLOADED.because("The server is shutting down."));
    }
    let takes_writes = app.store_health.report().await.takes_writes;
    let store = if takes_writes {
        StoreStatus::Ok
    } else {
        StoreStatus::Unavailable
    };
    Ok(Json(Readiness {
        status: "ready",
        store,
    }))
}
