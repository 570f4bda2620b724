//! Listing and reading scenarios.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::problem::{Code, PROBLEM_JSON, ProblemBody, Result};
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::in_spec;
use crate::api::work::{Estimate, Task};
use crate::input::request::{Fields, NoOptions, Request};
use crate::render;
use crate::solver::lander::{Flight, SCENARIOS, Scenario, State, find_scenario};
use crate::solver::{Work, WorkLimit};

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

#[derive(Serialize, ToSchema)]
struct ScenarioAnswer {
    name: String,
    title: &'static str,
    /// The ground, as points `[x, y]`.
    #[schema(value_type = Vec<Vec<i32>>)]
    surface: Vec<[i32; 2]>,
    state: State,
    pads: Vec<Pad>,
}

/// A level stretch of ground with sky above it.
#[derive(Serialize, ToSchema)]
struct Pad {
    left: i32,
    right: i32,
    y: i32,
}

fn pads_of(flight: &Flight) -> Vec<Pad> {
    let pad = |segment| {
        let (a, b) = flight.surface.ends(segment);
        Pad {
            left: a.x.min(b.x),
            right: a.x.max(b.x),
            y: a.y,
        }
    };
    flight.surface.pads().map(pad).collect()
}

struct ScenarioRequest(Format);

impl Request for ScenarioRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self(Format::declare(
            fields,
            "`svg` returns a drawing of the map and its start.",
        ))
    }
}

in_spec!(ScenarioRequest);

/// One scenario
///
/// An official map, or a generated one: `hills-N` or `cave-N`, for any N below 2³². A name means
/// the same map in every release.
#[utoipa::path(get, path = "/lander/scenarios/{name}", tag = "lander",
    params(("name" = String, Path, description = "The scenario.", example = "cave-7"), ScenarioRequest),
    responses(
        (status = 200, description = "The scenario.",
            content((ScenarioAnswer = "application/json"), (String = "image/svg+xml"))),
        (status = 404, description = "`not_found`: no scenario has that name.",
            body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn get_scenario(
    name: std::result::Result<Path<String>, PathRejection>,
    mut job: Job,
) -> Result<Response> {
    let ScenarioRequest(format) = job.parse().await?;
    let name = name.map(|Path(name)| name).unwrap_or_default();
    job.solve(ShowScenario { name, format }).await
}

struct ShowScenario {
    name: String,
    format: Format,
}

impl Task for ShowScenario {
    type Output = Reply<ScenarioAnswer>;

    fn estimate(&self) -> Estimate {
        Estimate::About(Work::NONE)
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        let map = find_scenario(&self.name)
            .map_err(|error| Code::NOT_FOUND.because(error.to_string()))?;
        let flight = Flight::new(&map.surface, map.start)?;
        Ok(match self.format {
            Format::Json => Reply::Json(ScenarioAnswer {
                name: self.name.clone(),
                title: map.title,
                pads: pads_of(&flight),
                surface: map.surface,
                state: map.start,
            }),
            Format::Svg => Reply::Svg(render::flight(
                Some(&self.name),
                &flight,
                map.start,
                &[],
                render::FLIGHT_WIDTH,
            )),
        })
    }
}
