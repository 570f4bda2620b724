//! A handler's answer, and how it becomes a response.

use std::time::Duration;

use axum::body::Body;
use axum::http::header::{ACCEPT, CONTENT_TYPE, LOCATION, VARY};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::problem::{Problem, Result};
use super::work::{Budget, estimate};
use crate::answers::GridSummary;
use crate::input::request::{Defaults, Fields, named_values};
use crate::solver::{Error, Work};

pub(super) const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

const SVG: &str = "image/svg+xml";

/// Whether to answer in JSON or with a drawing.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Json,
    Svg,
}

named_values!(Format);

impl Format {
    /// `drawing` says what `svg` shows.
    pub fn declare(fields: &mut impl Fields, drawing: &str) -> Self {
        fields
            .in_query("format", &format!("`svg` returns a drawing{drawing}."))
            .unwrap_or(Self::Json)
    }

    /// A client that accepts drawings and nothing else gets one, unless its query says otherwise.
    pub fn accepted_by(headers: &HeaderMap) -> Defaults {
        let mut ranges = headers
            .get_all(ACCEPT)
            .iter()
            .flat_map(|line| line.to_str().unwrap_or_default().split(','))
            .filter_map(|range| range.split(';').next());
        match (ranges.next(), ranges.next()) {
            (Some(only), None) if only.trim().eq_ignore_ascii_case(SVG) => &[("format", "svg")],
            _ => &[],
        }
    }

    /// The work of drawing or echoing a grid, if either was asked for.
    pub fn reply_work(self, grid: &GridSummary) -> Work {
        match self {
            Self::Json => estimate::listing(grid.echoed_cells()),
            Self::Svg => estimate::drawing(grid.size()),
        }
    }

    /// Refuses a drawing of over `most_cells`.
    pub fn check_drawing(self, grid: &GridSummary, most_cells: usize) -> Result<()> {
        if self == Self::Json {
            return Ok(());
        }
        if grid.has_echo() {
            return Err(
                Error::request("echo", "`echo` goes with JSON, not with a drawing.").into(),
            );
        }
        let cells = grid.size().cells();
        if cells > most_cells {
            let message = format!(
                "The grid has {cells} cells, and the limit for a drawing is {most_cells}. Ask for \
                 JSON."
            );
            return Err(Error::limit(message).in_field("format").into());
        }
        Ok(())
    }

    pub fn declare_for_grid(fields: &mut impl Fields) -> Self {
        Self::declare(fields, ", for a grid of up to 1,000,000 cells")
    }
}

pub(super) enum Reply<T> {
    Json(T),
    Created { location: String, body: T },
    Svg(String),
    NoContent,
}

impl<T: Serialize> Reply<T> {
    pub fn encode(self, solve_time: Duration, budget: &Budget) -> Result<Response> {
        let head = Response::builder().header(VARY, ACCEPT).header(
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
            Self::Svg(drawing) => (head.header(CONTENT_TYPE, SVG), drawing.into_bytes()),
            Self::NoContent => (head.status(StatusCode::NO_CONTENT), Vec::new()),
        };
        head.body(Body::from(budget.hold(bytes)?))
            .map_err(|_| Problem::bug())
    }
}
