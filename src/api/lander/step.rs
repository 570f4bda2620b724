//! `POST /lander/step`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CommandRequest, Commands, MAX_COMMANDS, Power, Standing, Tilt};
use crate::api::App;
use crate::api::fields::{Turn, Whole};
use crate::api::pool::Lane;
use crate::api::problem::{Code, NoSession, PROBLEM_JSON, Problem, ProblemBody, Result};
use crate::api::query::{NoOptions, Query};
use crate::api::reply::Reply;
use crate::api::upload::Upload;
use crate::sessions::{Action, Search, Step, parse_id};
use crate::solver::lander::{Frame, Pilot};

/// Give exactly one of `power`, `commands` and `pilot`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StepRequest {
    /// From `POST /lander/sessions`.
    session_id: String,
    /// Flies one turn at this thrust.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 4)]
    power: Option<Power>,
    /// With `power`: the tilt in degrees. A positive tilt pushes to the left. Default: 0.
    #[schema(value_type = Option<i32>, minimum = -90, maximum = 90)]
    rotate: Option<Tilt>,
    /// Flies these in order, and stops early if the flight ends.
    #[schema(value_type = Option<Vec<CommandRequest>>, min_items = 1, max_items = 10_000)]
    commands: Option<Commands>,
    /// Lets the service choose the commands.
    pilot: Option<Pilot>,
    /// With `pilot`: how many turns to fly, unless the flight ends sooner. Default: 1.
    #[schema(value_type = Option<u32>, minimum = 1)]
    turns: Option<Whole<u32, 1, { u32::MAX as i128 }>>,
    /// Fly only if the session is at this turn. It makes a retry safe: repeating the latest step
    /// returns the same answer, and flies nothing.
    #[schema(value_type = Option<u32>)]
    expected_turn: Option<Turn>,
}

impl TryFrom<StepRequest> for Step {
    type Error = Problem;

    fn try_from(request: StepRequest) -> Result<Self> {
        let StepRequest {
            power,
            rotate,
            commands,
            pilot,
            turns,
            expected_turn,
            ..
        } = request;
        let action = match (power, commands, pilot) {
            (None, ..) if rotate.is_some() => {
                return Err(Problem::invalid("rotate", "`rotate` goes with `power`."));
            }
            (.., None) if turns.is_some() => {
                return Err(Problem::invalid("turns", "`turns` goes with `pilot`."));
            }
            (Some(power), None, None) => {
                Action::Commands(vec![CommandRequest { rotate, power }.into()])
            }
            (None, Some(commands), None) if commands.count == 0 => {
                return Err(Problem::invalid(
                    "commands",
                    format!("`commands` is empty. Give 1 to {MAX_COMMANDS}."),
                ));
            }
            (None, Some(commands), None) => Action::Commands(
                commands
                    .items("commands")?
                    .into_iter()
                    .map(Into::into)
                    .collect(),
            ),
            (None, None, Some(pilot)) => Action::Pilot {
                pilot,
                turns: turns.map_or(1, |turns| turns.0),
            },
            _ => {
                return Err(Code::INVALID_REQUEST
                    .because("A step needs exactly one of `power`, `commands` and `pilot`."));
            }
        };
        Ok(Self {
            expected_turn: expected_turn.map(|turn| turn.0),
            action,
        })
    }
}

#[derive(Serialize, ToSchema)]
struct StepAnswer {
    session_id: String,
    turn: u32,
    #[serde(flatten)]
    standing: Standing,
    /// The turns that this step flew.
    frames: Vec<Frame>,
}

/// Fly a session
///
/// Flies one turn, a list of commands, or a pilot's choices. A step is all or nothing, and steps on
/// one session never interleave. To try it, call `POST /lander/sessions` first and paste its
/// `session_id` here.
#[utoipa::path(post, path = "/lander/step", tag = "lander",
    request_body(content = StepRequest, example = json!({"session_id": "from POST /lander/sessions", "rotate": -15, "power": 3})),
    responses(
        (status = 200, description = "The flight after the step.", body = StepAnswer),
        NoSession,
        (status = 409, description = "`turn_conflict` or `flight_over`, with the session's `turn`.", body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn lander_step(
    State(app): State<App>,
    _: Query<NoOptions>,
    upload: Upload,
) -> Result<Response> {
    app.solve(Lane::Store, upload, |body, job| {
        let request: StepRequest = body.json()?;
        let id = parse_id(&request.session_id);
        let step = Step::try_from(request)?;
        let id = id?;
        let search = if job.lane == Lane::Heavy {
            Search::Allowed
        } else {
            Search::Forbidden
        };

        let (flight, frames) = job.app.sessions.step(id, &step, search, job.cancel)?;
        Ok(Reply::Json(StepAnswer {
            session_id: id.to_string(),
            turn: flight.turn,
            standing: (&flight).into(),
            frames,
        }))
    })
    .await
}
