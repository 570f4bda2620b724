//! Every error as an RFC 9457 problem.

use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::remedies;
use crate::maps::MapError;
use crate::sessions::SessionError;
use crate::solver::{self, Cell, ErrorKind, InputPosition};
use crate::store::StoreError;

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

pub(super) type Result<T> = std::result::Result<T, Problem>;

/// A kind of problem. It also rides in the response's extensions, for the logs and metrics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Code {
    pub name: &'static str,
    pub status: StatusCode,
    /// In seconds, if waiting can help.
    retry_after: Option<&'static str>,
}

impl Code {
    pub const MALFORMED_BODY: Self = Self::new("malformed_body", StatusCode::BAD_REQUEST);
    pub const UNAUTHORIZED: Self = Self::new("unauthorized", StatusCode::UNAUTHORIZED);
    pub const ORIGIN_NOT_ALLOWED: Self = Self::new("origin_not_allowed", StatusCode::FORBIDDEN);
    pub const HOST_NOT_ALLOWED: Self = Self::new("host_not_allowed", StatusCode::FORBIDDEN);
    pub const NOT_FOUND: Self = Self::new("not_found", StatusCode::NOT_FOUND);
    pub const SESSION_NOT_FOUND: Self = Self::new("session_not_found", StatusCode::NOT_FOUND);
    pub const MAP_NOT_FOUND: Self = Self::new("map_not_found", StatusCode::NOT_FOUND);
    pub const METHOD_NOT_ALLOWED: Self =
        Self::new("method_not_allowed", StatusCode::METHOD_NOT_ALLOWED);
    pub const TURN_CONFLICT: Self = Self::new("turn_conflict", StatusCode::CONFLICT);
    pub const FLIGHT_OVER: Self = Self::new("flight_over", StatusCode::CONFLICT);
    pub const MAP_EXISTS: Self = Self::new("map_exists", StatusCode::CONFLICT);
    pub const MAP_IS_SNAPSHOT: Self = Self::new("map_is_snapshot", StatusCode::CONFLICT);
    pub const VERSION_CONFLICT: Self = Self::new("version_conflict", StatusCode::CONFLICT);
    pub const WOULD_BLOCK: Self = Self::new("would_block", StatusCode::CONFLICT);
    pub const TILE_CONFLICT: Self = Self::new("tile_conflict", StatusCode::CONFLICT);
    pub const CHANGES_GONE: Self = Self::new("changes_gone", StatusCode::GONE);
    pub const PRECONDITION_FAILED: Self =
        Self::new("precondition_failed", StatusCode::PRECONDITION_FAILED);
    pub const BODY_TOO_LARGE: Self = Self::new("body_too_large", StatusCode::PAYLOAD_TOO_LARGE);
    pub const UNSUPPORTED_ENCODING: Self =
        Self::new("unsupported_encoding", StatusCode::UNSUPPORTED_MEDIA_TYPE);
    pub const INVALID_REQUEST: Self =
        Self::new("invalid_request", StatusCode::UNPROCESSABLE_ENTITY);
    pub const INVALID_GRID: Self = Self::new("invalid_grid", StatusCode::UNPROCESSABLE_ENTITY);
    pub const INVALID_SCENARIO: Self =
        Self::new("invalid_scenario", StatusCode::UNPROCESSABLE_ENTITY);
    pub const LIMIT_EXCEEDED: Self = Self::new("limit_exceeded", StatusCode::UNPROCESSABLE_ENTITY);
    pub const IDEMPOTENCY_KEY_REUSED: Self =
        Self::new("idempotency_key_reused", StatusCode::UNPROCESSABLE_ENTITY);
    pub const INTERNAL: Self = Self::new("internal", StatusCode::INTERNAL_SERVER_ERROR);
    pub const OVERLOADED: Self = Self::passing("overloaded", "1");
    pub const STORE_UNAVAILABLE: Self = Self::passing("store_unavailable", "1");
    pub const TOO_MANY_SESSIONS: Self = Self::passing("too_many_sessions", "10");
    pub const TOO_MANY_MAPS: Self = Self::passing("too_many_maps", "10");
    pub const TOO_MANY_KEYS: Self = Self::passing("too_many_keys", "10");
    pub const TIMEOUT: Self = Self::new("timeout", StatusCode::SERVICE_UNAVAILABLE);

    const fn new(name: &'static str, status: StatusCode) -> Self {
        Self {
            name,
            status,
            retry_after: None,
        }
    }

    const fn passing(name: &'static str, retry_after: &'static str) -> Self {
        Self {
            retry_after: Some(retry_after),
            ..Self::new(name, StatusCode::SERVICE_UNAVAILABLE)
        }
    }

    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem {
            code: self,
            body: Box::new(ProblemBody::new(self, detail.into())),
            is_out_of_work: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub code: Code,
    body: Box<ProblemBody>,
    is_out_of_work: bool,
}

/// An error, as RFC 9457 describes.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub(super) struct ProblemBody {
    /// The name of the HTTP status.
    title: &'static str,
    status: u16,
    /// What is wrong and how to fix it.
    detail: String,
    /// A stable name for programs to test: `malformed_body`, `unauthorized`, `origin_not_allowed`,
    /// `host_not_allowed`, `not_found`, `session_not_found`, `map_not_found`, `method_not_allowed`, `turn_conflict`,
    /// `flight_over`, `map_exists`, `map_is_snapshot`, `version_conflict`, `would_block`, `tile_conflict`,
    /// `changes_gone`, `precondition_failed`, `body_too_large`, `unsupported_encoding`, `invalid_request`,
    /// `invalid_grid`, `invalid_scenario`, `limit_exceeded`, `idempotency_key_reused`, `internal`, `overloaded`,
    /// `store_unavailable`, `too_many_sessions`, `too_many_maps`, `too_many_keys` or `timeout`. More may be added.
    #[schema(example = "invalid_request")]
    code: &'static str,
    /// The field or query key at fault, such as `commands[2].power`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// The grid's row at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    /// The grid's column at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    col: Option<usize>,
    /// Why a grid was refused: `foreign_file`, `compressed`, `empty_grid`, `lost_line_ends`, `header`, `title`,
    /// `row_labels`, `footer`, `empty_line`, `uneven_rows`, `separator`, `number_or_row`, `number_format`,
    /// `not_a_cell`, `blank_margin`, `unknown_symbol`, `doubtful_symbol`, `misnamed` or `ends`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    /// The line of the grid's text, or the string of its list, that has the fault. It counts from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    /// The character of that line. It counts from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    /// The choices that would settle a refused grid, the likeliest first, each as fields to add to the request. A
    /// legend's symbols add to those that it has. `null` stands for a value that only you can know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Option<Vec<Object>>)]
    settled_by: Vec<serde_json::Value>,
    /// The session's current turn, on a 409.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    /// The map's current version, on a 409 or a 410.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u64>,
}

impl ProblemBody {
    fn new(Code { name, status, .. }: Code, detail: String) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            title,
            status: status.as_u16(),
            detail,
            code: name,
            field: None,
            row: None,
            col: None,
            cause: None,
            line: None,
            column: None,
            settled_by: Vec::new(),
            turn: None,
            version: None,
        }
    }
}

impl Problem {
    pub fn in_field(mut self, field: String) -> Self {
        self.body.field = Some(field);
        self
    }

    pub fn at(mut self, cell: Cell) -> Self {
        (self.body.row, self.body.col) = (Some(cell.row), Some(cell.col));
        self
    }

    pub fn at_version(mut self, version: u64) -> Self {
        self.body.version = Some(version);
        self
    }

    /// Such a problem is never sent. Its task runs again with a higher work limit.
    pub fn is_out_of_work(&self) -> bool {
        self.is_out_of_work
    }

    pub fn bug() -> Self {
        Code::INTERNAL
            .because("Wayfare hit a bug. Please report it, with this response's x-request-id.")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self { code, body, .. } = self;
        let mut response = (
            code.status,
            [(CONTENT_TYPE, PROBLEM_JSON)],
            axum::Json(body),
        )
            .into_response();
        let extra_header = match code {
            Code::UNAUTHORIZED => Some((WWW_AUTHENTICATE, "Bearer")),
            Code::UNSUPPORTED_ENCODING => Some((ACCEPT_ENCODING, "gzip")),
            _ => code.retry_after.map(|seconds| (RETRY_AFTER, seconds)),
        };
        if let Some((name, value)) = extra_header {
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value));
        }
        response.extensions_mut().insert(code);
        response
    }
}

impl From<solver::Error> for Problem {
    fn from(error: solver::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Malformed => Code::MALFORMED_BODY,
            ErrorKind::InvalidRequest => Code::INVALID_REQUEST,
            ErrorKind::InvalidGrid => Code::INVALID_GRID,
            ErrorKind::InvalidScenario => Code::INVALID_SCENARIO,
            ErrorKind::LimitExceeded => Code::LIMIT_EXCEEDED,
            ErrorKind::Cancelled => Code::TIMEOUT,
        };
        let mut problem = code.because(remedies::detail(&error));
        problem.is_out_of_work = error.is_out_of_work();
        problem.body.cause = error.refusal().map(Into::into);
        problem.body.settled_by = remedies::choices(&error);
        if let Some(InputPosition::Line { line, column }) = error.position {
            problem.body.line = Some(line.saturating_add(1));
            problem.body.column = Some(column.saturating_add(1));
        }
        problem.body.field = error.field;
        problem.body.row = error.row;
        problem.body.col = error.col;
        problem
    }
}

impl From<SessionError> for Problem {
    fn from(error: SessionError) -> Self {
        let (code, turn) = match error {
            SessionError::Solver(error) => return error.into(),
            SessionError::Store(cause) => {
                return store_failed(
                    &cause,
                    " A step is safe to repeat if it has `expected_turn`.",
                );
            }
            SessionError::NotFound => (Code::SESSION_NOT_FOUND, None),
            SessionError::TurnConflict { turn, .. } => (Code::TURN_CONFLICT, Some(turn)),
            SessionError::FlightOver { turn, .. } => (Code::FLIGHT_OVER, Some(turn)),
            SessionError::TooMany(_) => (Code::TOO_MANY_SESSIONS, None),
            SessionError::NewerFormat { .. } => (Code::STORE_UNAVAILABLE, None),
            SessionError::Damaged => (Code::INTERNAL, None),
        };
        let mut problem = code.because(error.to_string());
        problem.body.turn = turn;
        problem
    }
}

impl From<MapError> for Problem {
    fn from(error: MapError) -> Self {
        let code = match &error {
            MapError::Store(cause) => return store_failed(cause, ""),
            MapError::NotFound => Code::MAP_NOT_FOUND,
            MapError::BadName => Code::INVALID_REQUEST,
            MapError::Exists { .. } => Code::MAP_EXISTS,
            MapError::VersionConflict { .. } => Code::VERSION_CONFLICT,
            MapError::ChangesGone { .. } => Code::CHANGES_GONE,
            MapError::IsSnapshot => Code::MAP_IS_SNAPSHOT,
            MapError::TooMany {
                can_expire: true, ..
            } => Code::TOO_MANY_MAPS,
            MapError::TooMany { .. } => Code {
                retry_after: None,
                ..Code::TOO_MANY_MAPS
            },
            MapError::TooLarge { .. } => Code::LIMIT_EXCEEDED,
            MapError::NewerFormat { .. } => Code::STORE_UNAVAILABLE,
            MapError::Damaged => Code::INTERNAL,
        };
        let problem = code.because(error.to_string());
        match error {
            MapError::Exists { version }
            | MapError::VersionConflict { version }
            | MapError::ChangesGone { version } => problem.at_version(version),
            _ => problem,
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        store_failed(&error, "")
    }
}

fn store_failed(cause: &StoreError, advice: &str) -> Problem {
    match cause {
        StoreError::TooManyKeys(_) => {
            return Code::TOO_MANY_KEYS.because(format!(
                "The store has done nothing, since {cause}. Wait for some to expire, or raise --max-idempotency-keys."
            ));
        }
        // Its receipt is replayed in place of this, unless that has just expired.
        StoreError::KeyTaken => return Code::OVERLOADED.because(format!("Try again: {cause}.")),
        StoreError::Disk(_) | StoreError::Other(_) => {}
    }
    tracing::warn!(%cause, "the store failed");
    Code::STORE_UNAVAILABLE.because(format!(
        "The store failed: {cause}. Try again shortly.{advice}"
    ))
}
