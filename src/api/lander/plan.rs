//! `POST /lander/plan`

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::source::{self, current_flight, new_flight};
use super::standing::Standing;
use crate::api::problem::{PROBLEM_JSON, ProblemBody, Result};
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::{NoSession, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{BodyForm, Fields, Request, Seed, SetupRequest};
use crate::render;
use crate::solver::WorkLimit;
use crate::solver::lander::{Autopilot, Command, Flight, Frame};

struct PlanRequest {
    setup: SetupRequest,
    session_id: Option<String>,
    autopilot: Autopilot,
    format: Format,
}

impl Request for PlanRequest {
    const BODY: BodyForm = BodyForm::FieldsOrText;

    fn declare(fields: &mut impl Fields) -> Self {
        let setup = SetupRequest::declare(fields);
        let session_id = source::session_id(fields, !setup.is_empty());
        let pilot = fields.option("pilot", "Default: `planner`.");
        let effort = fields.option("effort", "Default: `normal`.");
        let seed = Seed::declare(fields);
        let autopilot = Autopilot {
            pilot: pilot.unwrap_or_default(),
            effort: effort.unwrap_or_default(),
            seed,
            ..Autopilot::default()
        };
        Self {
            setup,
            session_id,
            autopilot,
            format: Format::declare(fields, "`svg` returns a drawing of the planned flight."),
        }
    }
}

in_spec!(
    PlanRequest as PlanRequest,
    Some("A set-up as for `POST /lander/sessions`, or a `session_id`.")
);

#[derive(Serialize, ToSchema)]
struct PlanAnswer {
    /// How many commands there are.
    turns: usize,
    #[serde(flatten)]
    standing: Standing,
    /// The first one responses "what should I do now?".
    commands: Vec<Command>,
    /// One for each command.
    frames: Vec<Frame>,
}

impl PlanAnswer {
    fn new(flight: &Flight, frames: Vec<Frame>) -> Self {
        Self {
            turns: frames.len(),
            standing: flight.into(),
            commands: frames.iter().filter_map(|frame| frame.command).collect(),
            frames,
        }
    }
}

/// Plan a whole flight
///
/// Takes the same set-ups as `POST /lander/sessions`, the game's opening input included.
/// Works out commands to the end of the flight, and answers with what flying them gives. It stores
/// nothing. If it finds no landing, it returns its best attempt with that attempt's true status.
#[utoipa::path(post, path = "/lander/plan", tag = "lander", params(PlanRequest),
    request_body(content(
        (PlanRequest = "application/json",
            example = json!({"state": {"fuel": 900}})),
        (String = "text/plain", example = "2\n0 100\n6999 100\n2500 2500 0 0 500 0 0"),
    )),
    responses(
        (status = 200, description = "The plan.", content((PlanAnswer = "application/json"), (String = "image/svg+xml"))),
        NoSession,
        (status = 409, description = "`flight_over`, with the session's `turn`.", body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn lander_plan(mut job: Job) -> Result<Response> {
    let request: PlanRequest = job.parse().await?;
    let scenario = request.setup.scenario().map(str::to_owned);
    let flight = match request.session_id {
        None => new_flight(request.setup, &mut job).await?,
        Some(id) => current_flight(&id, &mut job).await?,
    };
    job.solve(Plan {
        scenario,
        flight,
        autopilot: request.autopilot,
        format: request.format,
    })
    .await
}

struct Plan {
    scenario: Option<String>,
    flight: Flight,
    autopilot: Autopilot,
    format: Format,
}

impl Task for Plan {
    type Output = Reply<PlanAnswer>;

    fn estimate(&self) -> Estimate {
        let turns = self.autopilot.turns_ahead(&self.flight, usize::MAX);
        estimate::piloting(&self.flight, turns)
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let flight = &mut self.flight;
        let start = flight.state();
        let frames = self.autopilot.fly(flight, usize::MAX, work.cancel())?;
        Ok(match self.format {
            Format::Json => Reply::Json(PlanAnswer::new(flight, frames)),
            Format::Svg => Reply::Svg(render::flight(
                self.scenario.as_deref(),
                flight,
                start,
                &frames,
                render::FLIGHT_WIDTH,
            )),
        })
    }
}
