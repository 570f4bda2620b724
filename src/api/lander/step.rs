//! `POST /lander/step`

use std::sync::Arc;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::commands::{CommandRequest, MAX_COMMANDS, Power, StepCommands, Tilt};
use super::standing::Standing;
use crate::api::app::App;
use crate::api::problem::{PROBLEM_JSON, ProblemBody, Result};
use crate::api::reply::Reply;
use crate::api::request::{Job, WriteHead};
use crate::api::spec::{NoSession, in_spec};
use crate::api::work::admission::fits_beside_the_store;
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{Fields, Request, Turn, Whole};
use crate::sessions::{Action, Session, Step, Stepped, parse_id};
use crate::solver::WorkLimit;
use crate::solver::lander::{Frame, Pilot};
use crate::solver::{self, Cancel, Error, ErrorKind};

struct StepRequest {
    session_id: String,
    power: Option<Power>,
    rotate: Option<Tilt>,
    commands: Option<StepCommands>,
    pilot: Option<Pilot>,
    turns: Option<Whole<u32, 1, { u32::MAX as i128 }>>,
    expected_turn: Option<Turn>,
}

impl Request for StepRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            session_id: fields.required("session_id", "From `POST /lander/sessions`."),
            power: fields.in_body("power", "Flies one turn at this thrust."),
            rotate: fields.in_body("rotate", "With `power`: the tilt in degrees. A positive tilt pushes to the left. Default: 0."),
            commands: fields.in_body("commands", "Flies these in order, and stops early if the flight ends."),
            pilot: fields.in_body("pilot", "Lets the service choose the commands."),
            turns: fields.in_body("turns", "With `pilot`: how many turns to fly, unless the flight ends sooner. Default: 1."),
            expected_turn: fields.in_body("expected_turn", "Fly only if the session is at this turn. It makes a retry safe: repeating the \
                 latest step returns the same response, and flies nothing."),
        }
    }
}

in_spec!(
    StepRequest as StepRequest,
    Some("Give exactly one of `power`, `commands` and `pilot`.")
);

impl StepRequest {
    fn into_step(self) -> Result<(Uuid, Step)> {
        let id = parse_id(&self.session_id);
        let expected_turn = self.expected_turn.map(|turn| turn.0);
        let action = self.into_action()?;
        Ok((
            id?,
            Step {
                expected_turn,
                action,
            },
        ))
    }

    fn into_action(self) -> solver::Result<Action> {
        let rotate = self.rotate;
        if rotate.is_some() && self.power.is_none() {
            return Err(Error::request("rotate", "`rotate` goes with `power`."));
        }
        if self.turns.is_some() && self.pilot.is_none() {
            return Err(Error::request("turns", "`turns` goes with `pilot`."));
        }
        match (
            self.power,
            self.commands.map(|commands| commands.0),
            self.pilot,
        ) {
            (Some(power), None, None) => Ok(Action::Commands(vec![
                CommandRequest { rotate, power }.into(),
            ])),
            (None, Some(commands), None) if commands.count == 0 => {
                let message = format!("`commands` is empty. Give 1 to {MAX_COMMANDS}.");
                Err(Error::request("commands", message))
            }
            (None, Some(commands), None) => {
                let commands = commands.items("commands")?;
                Ok(Action::Commands(
                    commands.into_iter().map(Into::into).collect(),
                ))
            }
            (None, None, Some(pilot)) => Ok(Action::Pilot {
                pilot,
                turns: self.turns.map_or(1, |turns| turns.0),
            }),
            _ => Err(Error::new(
                ErrorKind::InvalidRequest,
                "A step needs exactly one of `power`, `commands` and `pilot`.",
            )),
        }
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

fn reply(id: Uuid, stepped: &Stepped) -> Reply<StepAnswer> {
    let flight = &stepped.session.flight;
    Reply::Json(StepAnswer {
        session_id: id.to_string(),
        turn: flight.turn,
        standing: flight.into(),
        frames: stepped.frames.clone(),
    })
}

/// Fly a session
///
/// Flies one turn, a list of commands, or a pilot's choices. A step is all or nothing, and steps on
/// one session never interleave. To try it, call `POST /lander/sessions` first and paste its
/// `session_id` here.
///
/// **Flight.** The zone is 7000 m wide and 3000 m high, and `y` points up. A turn is one second, and
/// takes a command: `rotate` from -90 to 90 degrees, and `power` from 0 to 4.
///
/// 1. The craft's `rotate` moves at most 15 towards the command, and its `power` at most 1.
/// 2. `fuel` drops by that power. An empty tank gives power 0.
/// 3. The acceleration is `-power × sin(rotate)` across and `power × cos(rotate) - 3.711` up. So a
///    positive `rotate` pushes to the left, and only power 4 can slow a fall.
/// 4. The position gains the speed plus half the acceleration. Then the speed gains the acceleration.
///
/// `state` has whole numbers, rounded as the game prints them. `exact` has the position and speeds
/// that the next turn starts from.
///
/// **Landing.** The flight ends when it touches the ground. Its `status` is then `landed` if it is on
/// a pad, which is a level segment of the surface, with `rotate` 0, `h_speed` within ±20 and `v_speed`
/// within ±40. Otherwise it is `crashed`, and `reasons` says why. A craft that leaves the zone is
/// `lost`. The score is the fuel that is left.
#[utoipa::path(post, path = "/lander/step", tag = "lander",
    request_body(content = StepRequest, example = json!({"session_id": "from POST /lander/sessions", "rotate": -15, "power": 3})),
    responses(
        (status = 200, description = "The flight after the step.", body = StepAnswer),
        NoSession,
        (status = 409, description = "`turn_conflict` or `flight_over`, with the session's `turn`.", body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn lander_step(head: WriteHead, mut job: Job) -> Result<Response> {
    let (id, step) = job.parse::<StepRequest>().await?.into_step()?;
    if head.has_key() && step.expected_turn.is_none() {
        let message =
            "A step stores no Idempotency-Key. Give `expected_turn`, which makes a retry safe.";
        return Err(Error::request("expected_turn", message).into());
    }
    let step = Arc::new(step);
    // Only a step that loses a race with another one goes round again.
    loop {
        if let Some(response) = try_step(&mut job, id, step.clone()).await? {
            return Ok(response);
        }
    }
}

/// What one attempt to the store came to.
enum StepAttempt {
    Stored(Stepped),
    Overtaken,
    /// The step would keep others from the store for too long.
    TooLong(Session),
}

/// Returns `None`, having changed nothing, if another step got there first.
async fn try_step(job: &mut Job, id: Uuid, step: Arc<Step>) -> Result<Option<Response>> {
    let brief = step.clone();
    let attempt = job
        .in_store(move |app, cancel| step_if_brief(app, id, &brief, cancel))
        .await?;
    let session = match attempt {
        StepAttempt::Stored(stepped) => return job.reply(reply(id, &stepped)).map(Some),
        StepAttempt::Overtaken => return Ok(None),
        StepAttempt::TooLong(session) => session,
    };
    // The response is made before the step is stored, so that nothing can refuse it afterwards.
    let (response, mut stepped) = job.solve_and_keep(LongStep { id, session, step }).await?;
    let is_stored = job
        .in_store(move |app, _| Ok(app.sessions.commit(id, &mut stepped)?))
        .await?;
    Ok(is_stored.then_some(response))
}

fn step_if_brief(app: &App, id: Uuid, step: &Step, cancel: &Cancel) -> Result<StepAttempt> {
    let session = app.sessions.get(id)?;
    if !fits_beside_the_store(estimate_step(&session, step)) {
        return Ok(StepAttempt::TooLong(session));
    }
    let mut stepped = session.apply(step, cancel)?;
    cancel.check()?;
    let is_stored = app.sessions.commit(id, &mut stepped)?;
    Ok(if is_stored {
        StepAttempt::Stored(stepped)
    } else {
        StepAttempt::Overtaken
    })
}

fn estimate_step(session: &Session, step: &Step) -> Estimate {
    estimate::piloting(&session.flight, session.turns_to_fly(step))
}

struct LongStep {
    id: Uuid,
    session: Session,
    step: Arc<Step>,
}

impl Task for LongStep {
    type Output = (Reply<StepAnswer>, Stepped);

    fn estimate(&self) -> Estimate {
        estimate_step(&self.session, &self.step)
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let stepped = self.session.clone().apply(&self.step, work.cancel())?;
        Ok((reply(self.id, &stepped), stepped))
    }
}
