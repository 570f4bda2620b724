//! Probes for orchestrators.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::app::App;
use crate::api::problem::{Code, PROBLEM_JSON, ProblemBody, Result};
use crate::api::work::{Lane, Ticket};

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
    /// `ok` if the session store answers, or else `unavailable`.
    store: &'static str,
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
    let store = if count_sessions(&app).await.is_some() {
        "ok"
    } else {
        "unavailable"
    };
    match *app.draining.borrow() {
        true => Err(Code::OVERLOADED.because("The server is shutting down.")),
        false => Ok(Json(Readiness {
            status: "ready",
            store,
        })),
    }
}

/// `None` if the store does not answer.
pub(super) async fn count_sessions(app: &App) -> Option<u64> {
    let shared = app.clone();
    app.pool
        .run(Ticket::new(Lane::Store), move || {
            shared.sessions.count().ok()
        })
        .await
        .ok()?
}
