//! A handler's answer, and how it becomes a response.

use std::time::Duration;

use axum::body::Body;
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::http::{HeaderName, StatusCode};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::budget::Budget;
use super::problem::{Problem, Result};

pub(super) const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// Whether to answer in JSON or with a drawing.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Json,
    Svg,
}

pub(super) enum Reply<T> {
    Json(T),
    Created { location: String, body: T },
    Svg(String),
    NoContent,
}

impl<T: Serialize> Reply<T> {
    pub fn encode(self, solve_time: Duration, budget: &Budget) -> Result<Response> {
        let head = Response::builder().header(
            SERVER_TIMING,
            format!("solve;dur={:.3}", solve_time.as_secs_f64() * 1000.0),
        );
        let json = |body: &T| serde_json::to_vec(body).map_err(|_| Problem::bug());
        let (head, bytes) = match self {
            Self::Json(body) => (head.header(CONTENT_TYPE, "application/json"), json(&body)?),
            Self::Created { location, body } => (
                head.status(StatusCode::CREATED)
                    .header(LOCATION, location)
                    .header(CONTENT_TYPE, "application/json"),
                json(&body)?,
            ),
            Self::Svg(drawing) => (
                head.header(CONTENT_TYPE, "image/svg+xml"),
                drawing.into_bytes(),
            ),
            Self::NoContent => (head.status(StatusCode::NO_CONTENT), Vec::new()),
        };
        head.body(Body::from(budget.hold(bytes)?))
            .map_err(|_| Problem::bug())
    }
}
