//! Creating, reading, deleting and forking sessions.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::source::{copy_at, load_session, new_flight, replay_work};
use super::standing::Standing;
use crate::api::problem::{Problem, Result};
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Key, WriteHead};
use crate::api::spec::{NoSession, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{Fields, NoOptions, Request, SetupRequest, Turn, Whole};
use crate::render;
use crate::sessions::{Session, parse_id};
use crate::solver::WorkLimit;
use crate::solver::lander::Frame;

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(in crate::api) struct SessionId(
    /// The `session_id` that `POST /lander/sessions` answered. Start a session first, since the example names none.
    #[param(value_type = String, example = "615e84b1-432e-416b-b94b-860d5cc4336b")]
    Uuid,
);

impl<S: Send + Sync> FromRequestParts<S> for SessionId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let text = Path::<String>::from_request_parts(parts, state)
            .await
            .map(|path| path.0);
        Ok(Self(parse_id(&text.unwrap_or_default())?))
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
struct SessionAnswer {
    /// Unguessable. Whoever has it can fly the session.
    session_id: String,
    turn: u32,
    #[serde(flatten)]
    standing: Standing,
    /// The ground, as points `[x, y]`.
    #[schema(value_type = Vec<Vec<i32>>)]
    surface: Vec<[i32; 2]>,
    /// When the session expires, unless it is stepped or read before then.
    #[schema(format = DateTime)]
    expires_at: String,
    /// With `history`: every frame from turn 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
}

impl SessionAnswer {
    fn new(id: Uuid, session: &Session, frames: Option<Vec<Frame>>) -> Self {
        Self {
            session_id: id.to_string(),
            turn: session.flight.turn,
            standing: (&session.flight).into(),
            surface: session.flight.surface(),
            expires_at: format!("{:.3}", session.expires_at),
            frames,
        }
    }
}

fn created(body: SessionAnswer) -> Reply<SessionAnswer> {
    Reply::Created {
        location: format!("/lander/sessions/{}", body.session_id),
        body,
    }
}

async fn store_new(session: Session, key: Key, job: &mut Job) -> Result<Response> {
    let receipt = move |id, session: &Session| {
        key.receipt(|| {
            created(SessionAnswer {
                surface: Vec::new(),
                ..SessionAnswer::new(id, session, None)
            })
        })
    };
    let (id, session) = job
        .in_store(move |app, _| Ok(app.sessions.create(session, receipt)?))
        .await?;
    job.reply(created(SessionAnswer::new(id, &session, None)))
}

in_spec!(
    SetupRequest as Setup,
    Some(
        "Where a flight starts: a built-in `scenario`, or a `surface` with a `state`. With \
         neither it is `episode-1`."
    )
);

/// Start a session
///
/// Takes a set-up as JSON, or the game's opening input as text. An empty body starts `episode-1`.
/// Fly it by passing the `session_id` to `POST /lander/step`.
#[utoipa::path(post, path = "/lander/sessions", tag = "lander", params(SetupRequest, WriteHead),
    request_body(content(
        (SetupRequest = "application/json", example = json!({"state": {"fuel": 900}})),
        (String = "text/plain", example = "2\n0 100\n6999 100\n2500 2500 0 0 500 0 0"),
    )),
    responses((status = 201, description = "The new session.", body = SessionAnswer,
        headers(("Location" = String, description = "The session's path.")))))]
pub(in crate::api) async fn create_session(head: WriteHead, job: Job) -> Result<Response> {
    head.once(job, None, async |mut job, key| {
        let request: SetupRequest = job.parse().await?;
        let flight = new_flight(request, &mut job).await?;
        store_new(Session::new(flight), key, &mut job).await
    })
    .await
}

struct ReadRequest {
    history: bool,
    format: Format,
    width: u16,
}

impl Request for ReadRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            history: fields
                .in_query("history", "Add `frames` from turn 0. Default: false.")
                .unwrap_or(false),
            format: Format::declare(fields, "`svg` returns a drawing of the flight so far."),
            width: fields
                .in_query::<Whole<u16, 320, 2000>>("width", "The drawing's width in pixels, without its margins. Its labels keep their size. Default: 900.")
                .map_or(render::FLIGHT_WIDTH, |width| width.0),
        }
    }
}

in_spec!(ReadRequest);

/// Read a session
///
/// Reading a session renews it, as a step does. Get an id from `POST /lander/sessions`.
#[utoipa::path(get, path = "/lander/sessions/{id}", tag = "lander", params(SessionId, ReadRequest), responses(
    (status = 200, description = "The session.", content((SessionAnswer = "application/json"), (String = "image/svg+xml"))),
    NoSession,
))]
pub(in crate::api) async fn get_session(
    SessionId(id): SessionId,
    mut job: Job,
) -> Result<Response> {
    let request: ReadRequest = job.parse().await?;
    let session = load_session(id, &mut job).await?;
    if request.format == Format::Json && !request.history {
        return job.reply(Reply::Json(SessionAnswer::new(id, &session, None)));
    }
    job.solve(Replay {
        id,
        session,
        format: request.format,
        width: request.width,
    })
    .await
}

struct Replay {
    id: Uuid,
    session: Session,
    format: Format,
    width: u16,
}

impl Task for Replay {
    type Output = Reply<SessionAnswer>;

    fn estimate(&self) -> Estimate {
        let turns = self.session.flight.turn as usize;
        Estimate::About(replay_work(&self.session) + estimate::frames(turns))
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        let Self { id, session, .. } = self;
        let frames = session.history();
        Ok(match self.format {
            Format::Json => Reply::Json(SessionAnswer::new(*id, session, Some(frames))),
            Format::Svg => Reply::Svg(render::flight(
                None,
                &session.flight,
                frames[0].state,
                &frames[1..],
                self.width,
            )),
        })
    }
}

/// Delete a session
///
/// Its forks are not deleted. Get an id from `POST /lander/sessions`.
#[utoipa::path(delete, path = "/lander/sessions/{id}", tag = "lander", params(SessionId, WriteHead),
    responses((status = 204, description = "It is gone."), NoSession))]
pub(in crate::api) async fn delete_session(
    SessionId(id): SessionId,
    head: WriteHead,
    job: Job,
) -> Result<Response> {
    head.once(job, None, async |mut job, key| {
        let NoOptions = job.parse().await?;
        let receipt = key.receipt_of_deletion();
        job.in_store(move |app, _| Ok(app.sessions.delete(id, receipt.as_ref())?))
            .await?;
        job.reply(Reply::<()>::NoContent)
    })
    .await
}

struct ForkRequest {
    turn: Option<Turn>,
}

impl Request for ForkRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            turn: fields.option("turn", "The turn to copy it at. Default: the current one."),
        }
    }
}

in_spec!(ForkRequest);

/// Fork a session
///
/// Makes an independent copy, as the session is now or as it was at an earlier turn. Get an id from
/// `POST /lander/sessions`.
#[utoipa::path(post, path = "/lander/sessions/{id}/fork", tag = "lander", params(SessionId, ForkRequest, WriteHead),
    request_body(content = ForkRequest, example = json!({})),
    responses(
        (status = 201, description = "The copy.", body = SessionAnswer, headers(("Location" = String, description = "The copy's path."))),
        NoSession,
    ))]
pub(in crate::api) async fn fork_session(
    SessionId(id): SessionId,
    head: WriteHead,
    job: Job,
) -> Result<Response> {
    head.once(job, None, async |mut job, key| {
        let request: ForkRequest = job.parse().await?;
        let parent = load_session(id, &mut job).await?;
        let turn = request.turn.map_or(parent.flight.turn, |turn| turn.0);
        let copy = copy_at(parent, turn, &mut job).await?;
        store_new(copy, key, &mut job).await
    })
    .await
}
