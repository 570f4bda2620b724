//! `POST /lander/plan`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Standing;
use super::setup::{Points, Setup, StartExact, StartState};
use crate::api::App;
use crate::api::fields::Whole;
use crate::api::job::Job;
use crate::api::pool::Lane;
use crate::api::problem::{NoSession, PROBLEM_JSON, Problem, ProblemBody, Result};
use crate::api::query::Query;
use crate::api::reply::{Format, Reply};
use crate::api::upload::Upload;
use crate::render;
use crate::sessions::parse_id;
use crate::solver::lander::{Autopilot, Command, Effort, Flight, Frame, Pilot};

/// A set-up as for `POST /lander/sessions`, or a `session_id`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlanRequest {
    scenario: Option<String>,
    #[schema(value_type = Option<Vec<Vec<i32>>>)]
    surface: Option<Points>,
    state: Option<StartState>,
    exact: Option<StartExact>,
    /// Plans from where this session is now. Get one from `POST /lander/sessions`.
    session_id: Option<String>,
    /// Default: `planner`.
    pilot: Option<Pilot>,
    /// Default: `normal`.
    effort: Option<Effort>,
    /// Another seed makes another search. Default: 0.
    #[schema(value_type = Option<u64>)]
    seed: Option<Whole<u64, 0, { u64::MAX as i128 }>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct PlanQuery {
    /// `svg` returns a drawing of the planned flight.
    format: Option<Format>,
}

#[derive(Serialize, ToSchema)]
struct PlanAnswer {
    /// How many commands there are.
    turns: usize,
    #[serde(flatten)]
    standing: Standing,
    /// The first one answers "what should I do now?".
    commands: Vec<Command>,
    /// One for each command.
    frames: Vec<Frame>,
}

/// Plan a whole flight
///
/// Works out commands to the end of the flight, and answers with what flying them gives. It stores
/// nothing. If it finds no landing, it returns its best attempt with that attempt's true status.
#[utoipa::path(post, path = "/lander/plan", tag = "lander", params(PlanQuery),
    request_body(content = PlanRequest, example = json!({"scenario": "episode-3-1", "effort": "quick"})),
    responses(
        (status = 200, description = "The plan.", content((PlanAnswer = "application/json"), (String = "image/svg+xml"))),
        NoSession,
        (status = 409, description = "`flight_over`, with the session's `turn`.", body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn lander_plan(
    State(app): State<App>,
    Query(query): Query<PlanQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve(Lane::Store, upload, move |body, job| {
        let PlanRequest {
            scenario,
            surface,
            state,
            exact,
            session_id,
            pilot,
            effort,
            seed,
        } = body.json()?;
        let mut flight = starting_point(
            Setup {
                scenario,
                surface,
                state,
                exact,
            },
            session_id,
            job,
        )?;
        let pilot = pilot.unwrap_or_default();
        let effort = effort.unwrap_or_default();
        let seed = seed.unwrap_or_default().0;
        let mut autopilot = Autopilot {
            pilot,
            effort,
            seed,
            ..Autopilot::default()
        };
        job.heavy_if(autopilot.must_search())?;

        let start = flight.state();
        let frames = autopilot.fly(&mut flight, usize::MAX, job.cancel)?;
        if query.format == Some(Format::Svg) {
            return Ok(Reply::Svg(render::flight(&flight, start, &frames)));
        }
        let commands = frames.iter().filter_map(|frame| frame.command).collect();
        Ok(Reply::Json(PlanAnswer {
            turns: frames.len(),
            standing: (&flight).into(),
            commands,
            frames,
        }))
    })
    .await
}

fn starting_point(setup: Setup, session_id: Option<String>, job: &Job) -> Result<Flight> {
    match session_id {
        None => Ok(setup.into_flight()?),
        Some(_) if !setup.is_empty() => Err(Problem::invalid(
            "session_id",
            "Give either a `session_id` or a set-up, not both.",
        )),
        Some(id) => {
            let session = job.app.sessions.get(parse_id(&id)?)?;
            session.check_flying()?;
            Ok(session.flight)
        }
    }
}
