//! A handler's answer, and how it becomes a response.

use std::io::Write;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{ACCEPT, CONTENT_TYPE, LOCATION, VARY};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::problem::{Problem, Result};
use super::work::{Budget, estimate};
use crate::answers::GridSummary;
use crate::input::request::{Defaults, Fields, named_values};
use crate::solver::{Error, Work};

pub(super) const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

const JSON: &str = "application/json";
const SVG: &str = "image/svg+xml";
pub(super) const NPY: &str = "application/octet-stream";

/// Whether to answer in JSON or with a drawing.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Json,
    Svg,
}

named_values!(Format);

impl Format {
    pub fn declare(fields: &mut impl Fields, about: &str) -> Self {
        fields.in_query("format", about).unwrap_or(Self::Json)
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
        Self::declare(
            fields,
            "`svg` returns a drawing, for a grid of up to 1,000,000 cells.",
        )
    }
}

/// Refuses an option that adds to JSON, in a request for a `.npy` file.
pub(super) fn not_with_npy(option: &str) -> Error {
    let message = format!(
        "A `.npy` file has only costs, so `{option}` does not go with it. Leave that out, or ask for JSON."
    );
    Error::request(option, message)
}

pub(super) enum Reply<T> {
    Json(T),
    Created { location: String, body: T },
    Svg(String),
    Npy(Vec<u8>),
    NoContent,
}

impl<T: Serialize> Reply<T> {
    pub fn encode(self, solve_time: Duration, budget: &Budget) -> Result<Response> {
        let mut headers = HeaderMap::with_capacity(8);
        headers.insert(VARY, ACCEPT.into());
        headers.insert(SERVER_TIMING, server_timing(solve_time)?);
        let json = |body: &T| serde_json::to_vec(body).map_err(|_| Problem::bug());
        let (status, media_type, bytes) = match self {
            Self::Json(body) => (StatusCode::OK, Some(JSON), json(&body)?),
            Self::Created { location, body } => {
                headers.insert(LOCATION, location.try_into().map_err(|_| Problem::bug())?);
                (StatusCode::CREATED, Some(JSON), json(&body)?)
            }
            Self::Svg(drawing) => (StatusCode::OK, Some(SVG), drawing.into_bytes()),
            Self::Npy(file) => (StatusCode::OK, Some(NPY), file),
            Self::NoContent => (StatusCode::NO_CONTENT, None, Vec::new()),
        };
        if let Some(media_type) = media_type {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
        }
        let mut response = Response::new(Body::from(budget.hold(bytes)?));
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        Ok(response)
    }
}

fn server_timing(solve_time: Duration) -> Result<HeaderValue> {
    let (mut text, micros) = (SmallVec::<[u8; 32]>::new(), solve_time.as_micros());
    _ = write!(text, "solve;dur={}.{:03}", micros / 1000, micros % 1000);
    HeaderValue::from_bytes(&text).map_err(|_| Problem::bug())
}
