//! Creating, reading, deleting and forking sessions.

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::Standing;
use super::setup::{Setup, read_setup};
use crate::api::App;
use crate::api::fields::Turn;
use crate::api::pool::Lane;
use crate::api::problem::{NoSession, Problem, Result};
use crate::api::query::{NoOptions, Query, agree, scalar};
use crate::api::reply::{Format, Reply};
use crate::api::upload::Upload;
use crate::render;
use crate::sessions::{Session, parse_id};
use crate::solver::lander::Frame;

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(in crate::api) struct SessionId(
    /// The `session_id` that `POST /lander/sessions` answered.
    #[param(value_type = String)]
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
    /// When the session goes, unless it is stepped before then.
    #[schema(format = DateTime)]
    expires_at: String,
    /// With `history`: every frame from turn 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
}

impl SessionAnswer {
    fn new(
        id: Uuid,
        Session {
            flight, expires_at, ..
        }: &Session,
    ) -> Self {
        let session_id = id.to_string();
        let expires_at = format!("{expires_at:.3}");
        Self {
            session_id,
            turn: flight.turn,
            standing: flight.into(),
            surface: flight.surface(),
            expires_at,
            frames: None,
        }
    }

    fn created((id, session): (Uuid, Session)) -> Reply<Self> {
        Reply::Created {
            location: format!("/lander/sessions/{id}"),
            body: Self::new(id, &session),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct CreateQuery {
    /// The same as `scenario` in the body.
    scenario: Option<String>,
}

/// Start a session
///
/// Takes a set-up as JSON, or the game's opening input as text. An empty body starts `episode-1`.
/// Fly it by passing the `session_id` to `POST /lander/step`.
#[utoipa::path(post, path = "/lander/sessions", tag = "lander", params(CreateQuery),
    request_body(content(
        (Setup = "application/json", example = json!({"scenario": "episode-2-1"})),
        (String = "text/plain", example = "2\n0 100\n6999 100\n2500 2500 0 0 500 0 0"),
    )),
    responses((status = 201, description = "The new session.", body = SessionAnswer,
        headers(("Location" = String, description = "The session's path.")))))]
pub(in crate::api) async fn create_session(
    State(app): State<App>,
    Query(query): Query<CreateQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve(Lane::Store, upload, move |body, job| {
        let flight = read_setup(body, query.scenario.clone())?;
        Ok(SessionAnswer::created(job.app.sessions.create(flight)?))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct ReadQuery {
    /// Add `frames` from turn 0. Default: false.
    #[serde(default, deserialize_with = "scalar")]
    history: Option<bool>,
    /// `svg` returns a drawing of the flight so far.
    format: Option<Format>,
}

/// Read a session
///
/// Reading does not put off its expiry. Get an id from `POST /lander/sessions`.
#[utoipa::path(get, path = "/lander/sessions/{id}", tag = "lander", params(SessionId, ReadQuery), responses(
    (status = 200, description = "The session.", content((SessionAnswer = "application/json"), (String = "image/svg+xml"))),
    NoSession,
))]
pub(in crate::api) async fn get_session(
    State(app): State<App>,
    Query(query): Query<ReadQuery>,
    SessionId(id): SessionId,
) -> Result<Response> {
    app.solve(Lane::Store, Upload::default(), move |_, job| {
        let session = job.app.sessions.get(id)?;
        if query.format == Some(Format::Svg) {
            let frames = session.history();
            return Ok(Reply::Svg(render::flight(
                &session.flight,
                frames[0].state,
                &frames[1..],
            )));
        }
        let frames = (query.history == Some(true)).then(|| session.history());
        Ok(Reply::Json(SessionAnswer {
            frames,
            ..SessionAnswer::new(id, &session)
        }))
    })
    .await
}

/// Delete a session
///
/// Its forks stay. Get an id from `POST /lander/sessions`.
#[utoipa::path(delete, path = "/lander/sessions/{id}", tag = "lander", params(SessionId),
    responses((status = 204, description = "It is gone."), NoSession))]
pub(in crate::api) async fn delete_session(
    State(app): State<App>,
    _: Query<NoOptions>,
    SessionId(id): SessionId,
) -> Result<Response> {
    app.solve(Lane::Store, Upload::default(), move |_, job| {
        job.app.sessions.delete(id)?;
        Ok(Reply::<()>::NoContent)
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ForkRequest {
    /// The turn to copy it at. Default: the current one.
    #[schema(value_type = Option<u32>)]
    turn: Option<Turn>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct ForkQuery {
    /// The same as `turn` in the body.
    #[serde(default, deserialize_with = "scalar")]
    #[param(value_type = Option<u32>)]
    turn: Option<Turn>,
}

/// Fork a session
///
/// Makes an independent copy, as the session is now or as it was at an earlier turn. Get an id from
/// `POST /lander/sessions`.
#[utoipa::path(post, path = "/lander/sessions/{id}/fork", tag = "lander", params(SessionId, ForkQuery),
    request_body(content = ForkRequest, example = json!({"turn": 0})),
    responses(
        (status = 201, description = "The copy.", body = SessionAnswer, headers(("Location" = String, description = "The copy's path."))),
        NoSession,
    ))]
pub(in crate::api) async fn fork_session(
    State(app): State<App>,
    Query(query): Query<ForkQuery>,
    SessionId(id): SessionId,
    upload: Upload,
) -> Result<Response> {
    app.solve(Lane::Store, upload, move |body, job| {
        let turn = agree("turn", body.json::<ForkRequest>()?.turn, query.turn)?;
        Ok(SessionAnswer::created(
            job.app.sessions.fork(id, turn.map(|turn| turn.0))?,
        ))
    })
    .await
}
