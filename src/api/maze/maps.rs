//! Storing, reading and deleting maps.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::source::MazeSource;
use super::stored;
use crate::answers::GridSummary;
use crate::api::problem::{Problem, Result};
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::grid::{Note, Purpose};
use crate::input::request::{BodyForm, Fields, NoOptions, Request};
use crate::maps::{CachedMap, parse_id};
use crate::render::{self, DRAWN_MAP_CELLS};
use crate::solver::WorkLimit;

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(in crate::api) struct MapId(
    /// The `map_id` that `POST /maze/maps` answered. Call that first, since the id in an example
    /// names no map.
    #[param(value_type = String)]
    Uuid,
);

impl<S: Send + Sync> FromRequestParts<S> for MapId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        Ok(Self(parse_id(path.as_deref().map_or("", String::as_str))?))
    }
}

#[derive(Clone, Serialize, ToSchema)]
struct MapAnswer {
    /// Unguessable. Whoever has it can query or delete the map.
    map_id: String,
    /// In the year 9999, unless the server has `--map-ttl-secs`. Then it is the earliest that the map
    /// can expire, and each request that names the map makes it later.
    #[schema(format = DateTime)]
    expires_at: String,
    #[serde(flatten)]
    grid: GridSummary,
}

impl MapAnswer {
    /// `expires_at` must be taken before the map is stored or named.
    fn new(id: Uuid, expires_at: jiff::Timestamp, grid: GridSummary) -> Self {
        Self {
            map_id: id.to_string(),
            expires_at: format!("{expires_at:.3}"),
            grid,
        }
    }
}

struct MapRequest(MazeSource);

impl Request for MapRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self(MazeSource::declare(fields))
    }
}

in_spec!(MapRequest);

/// Store a map
///
/// Stores a maze with its costs, markers, `links` and any `edits`, so that requests can name it by
/// `map_id`. A stored map never changes. To change one for good, send its `map_id` here with
/// `edits`, and delete the old one.
#[utoipa::path(post, path = "/maze/maps", tag = "maze", params(MapRequest),
    request_body(content(
        (MapRequest = "application/json", example = json!({"grid": ["S...", ".#..", "...E"]})),
        (String = "text/plain", example = "S...\n.#..\n...E"),
    )),
    responses(
        (status = 201, description = "The new map.", body = MapAnswer,
            headers(("Location" = String, description = "The map's path."))),
        NoMap,
    ))]
pub(in crate::api) async fn create_map(mut job: Job) -> Result<Response> {
    let MapRequest(source) = job.parse().await?;
    let Loaded { world, mut summary } = source.load(Purpose::default(), &mut job).await?;
    let (app, id) = (job.app.clone(), Uuid::new_v4());
    let _creation = app.map_creations.acquire().await;
    let new_map = stored::encode(id, world, &mut job).await?;
    if let Some(mib) = app.map_cache.mib_needed_for(&new_map.map) {
        summary.notes.push(too_large_to_cache(mib));
    }
    let answer = MapAnswer::new(id, app.maps.promised_expiry(), summary);
    // The answer is made first, so that nothing can refuse it once the map is stored.
    let response = job.solve(AnnounceMap(answer)).await?;
    stored::create(new_map, &mut job).await?;
    Ok(response)
}

/// The operator, who can mend this, may not be the one who reads the answer. So it is logged too.
fn too_large_to_cache(mib: u64) -> Note {
    let message = format!(
        "The map is larger than this server's cache, so requests will load it from the store again \
         and again. Raise --map-cache-mb to at least {mib}."
    );
    tracing::warn!("{message}");
    Note::new("too_large_to_cache", message)
}

struct AnnounceMap(MapAnswer);

impl Task for AnnounceMap {
    type Output = Reply<MapAnswer>;

    fn estimate(&self) -> Estimate {
        Estimate::About(Format::Json.reply_work(&self.0.grid))
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        Ok(Reply::Created {
            location: format!("/maze/maps/{}", self.0.map_id),
            body: self.0.clone(),
        })
    }
}

struct ReadMapRequest(Format);

impl Request for ReadMapRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self(Format::declare(
            fields,
            ", for a map of up to 1,048,576 cells",
        ))
    }
}

in_spec!(ReadMapRequest);

/// Read a map's summary
///
/// Get an id from `POST /maze/maps`.
#[utoipa::path(get, path = "/maze/maps/{id}", tag = "maze", params(MapId, ReadMapRequest), responses(
    (status = 200, description = "The map.",
        content((MapAnswer = "application/json"), (String = "image/svg+xml"))),
    NoMap,
))]
pub(in crate::api) async fn get_map(MapId(id): MapId, mut job: Job) -> Result<Response> {
    let ReadMapRequest(format) = job.parse().await?;
    let expires_at = job.app.maps.promised_expiry();
    let map = stored::load(id, &mut job).await?;
    let summary = GridSummary::of_stored(map.maze.size());
    format.check_drawing(&summary, DRAWN_MAP_CELLS)?;
    match format {
        Format::Json => job.reply(Reply::Json(MapAnswer::new(id, expires_at, summary))),
        Format::Svg => job.solve(DrawMap(map)).await,
    }
}

struct DrawMap(Arc<CachedMap>);

impl Task for DrawMap {
    type Output = Reply<()>;

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::drawing(self.0.maze.size()))
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        Ok(Reply::Svg(render::map(&self.0.maze)))
    }
}

/// Delete a map
///
/// Other replicas may answer from it for a few seconds more, or for as long as the store is down.
#[utoipa::path(delete, path = "/maze/maps/{id}", tag = "maze", params(MapId),
    responses((status = 204, description = "It is gone."), NoMap))]
pub(in crate::api) async fn delete_map(MapId(id): MapId, mut job: Job) -> Result<Response> {
    let NoOptions = job.parse().await?;
    stored::delete(id, &mut job).await?;
    job.reply(Reply::<()>::NoContent)
}
