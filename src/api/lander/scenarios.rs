//! `GET /lander/scenarios`

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::problem::Result;
use crate::api::request::Job;
use crate::input::request::NoOptions;
use crate::solver::lander::{SCENARIOS, Scenario};

#[derive(Serialize, ToSchema)]
pub(in crate::api) struct ScenarioList {
    scenarios: &'static [Scenario],
}

/// The built-in scenarios
///
/// The game's eight official maps, each with its start.
#[utoipa::path(get, path = "/lander/scenarios", tag = "lander",
    responses((status = 200, description = "The scenarios.", body = ScenarioList)))]
pub(in crate::api) async fn list_scenarios(mut job: Job) -> Result<Json<ScenarioList>> {
    let NoOptions = job.parse().await?;
    Ok(Json(ScenarioList {
        scenarios: &SCENARIOS,
    }))
}
