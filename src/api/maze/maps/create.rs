//! `POST /maze/maps` and `PUT /maze/maps/{name}`

use axum::response::Response;
use uuid::Uuid;

use super::summary::{MapAnswer, MapPath, if_version};
use crate::answers::GridSummary;
use crate::api::app::App;
use crate::api::maze::source::MazeSource;
use crate::api::maze::stored::encoding::{NewMap, encode};
use crate::api::maze::stored::{named, snapshots};
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Key, Loaded, WriteHead};
use crate::api::spec::{MapConflict, NoMap, in_spec};
use crate::api::work::Estimate;
use crate::input::grid::{Note, Purpose};
use crate::input::request::{BodyForm, Fields, MapDefaults, Request};
use crate::maps::{MapId, parse_name};
use crate::solver::maze::Profile;

struct MapRequest {
    source: MazeSource,
    defaults: MapDefaults,
}

impl Request for MapRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        fields.forbid(
            "window",
            "A `source` with a `window` is only a part of its map. To store that part as a map of its own, \
             leave out `window`, and any `links` and `markers`.",
        );
        fields.forbid(
            "profile",
            "A `profile` is never stored. Send it with each request that it is for.",
        );
        Self {
            source: MazeSource::declare(fields),
            defaults: MapDefaults::declare(fields),
        }
    }
}

in_spec!(MapRequest);

/// Store a snapshot
///
/// Stores a maze with its costs, markers, `links` and any `edits`, so that requests can name it by
/// `map_id`. A snapshot never changes, and may be taken of a named map. For a world that changes, use
/// `PUT`.
#[utoipa::path(post, path = "/maze/maps", tag = "maze", params(MapRequest, WriteHead),
    request_body(content(
        (MapRequest = "application/json", example = json!({"grid": ["S...", ".#..", "...E"]})),
        (String = "text/plain", example = "S...\n.#..\n...E"),
    )),
    responses(
        (status = 201, description = "The new map.", body = MapAnswer,
            headers(("Location" = String, description = "The map's path."))),
        NoMap,
    ))]
pub(in crate::api) async fn create_map(head: WriteHead, job: Job) -> Result<Response> {
    head.once(job, None, store_snapshot).await
}

async fn store_snapshot(mut job: Job, key: Key) -> Result<Response> {
    let MapRequest { source, defaults } = job.parse().await?;
    let Loaded { world, summary } = source
        .load(Purpose::default(), Profile::new(), &mut job)
        .await?;
    let (app, uuid) = (job.app.clone(), Uuid::new_v4());
    let id = MapId::Snapshot(uuid);
    let _creation = app.map_creations.acquire().await;
    let new_map = encode(id.clone(), world, defaults, &mut job).await?;
    let answer = answer_for(&new_map, summary, &app);
    let receipt = key.receipt(|| reply(&id, answer.without_echo(), true));
    // The response is made first, so that nothing can refuse it once the map is stored.
    let response = announce(&id, answer, true, &mut job).await?;
    snapshots::create(uuid, new_map, receipt, &mut job).await?;
    Ok(response)
}

struct PutMapRequest {
    map: MapRequest,
    if_version: Option<u64>,
}

impl Request for PutMapRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            map: MapRequest::declare(fields),
            if_version: if_version(
                fields,
                "Replaces the map that has this name, if it is at this version.",
            ),
        }
    }
}

in_spec!(PutMapRequest);

/// Store a world that changes
///
/// Stores a maze under a name, which is then its `map_id`. A name has 1 to 64 letters, digits, `-`, `_`
/// and `.`, and starts with a letter or a digit. Change the map with `PATCH`.
#[utoipa::path(put, path = "/maze/maps/{id}", tag = "maze", params(MapPath, PutMapRequest, WriteHead),
    request_body(content(
        (PutMapRequest = "application/json", example = json!({"grid": ["S...", ".#..", "...E"]})),
        (String = "text/plain", example = "S...\n.#..\n...E"),
    )),
    responses(
        (status = 201, description = "The new map.", body = MapAnswer,
            headers(("Location" = String, description = "The map's path."))),
        (status = 200, description = "The map that has replaced the one at `if_version`.", body = MapAnswer),
        NoMap,
        MapConflict,
    ))]
pub(in crate::api) async fn put_map(
    MapPath(name): MapPath,
    head: WriteHead,
    job: Job,
) -> Result<Response> {
    head.once(job, Some(&name), |job, key| store_named(&name, key, job))
        .await
}

async fn store_named(name: &str, key: Key, mut job: Job) -> Result<Response> {
    let name = parse_name(name)?;
    let PutMapRequest { map, if_version } = job.parse().await?;
    let MapRequest { source, defaults } = map;
    let Loaded { world, summary } = source
        .load(Purpose::default(), Profile::new(), &mut job)
        .await?;
    let (app, id) = (job.app.clone(), MapId::Named(name.clone()));
    let _creation = app.map_creations.acquire().await;
    let new_map = encode(id.clone(), world, defaults, &mut job).await?;
    let mut answer = answer_for(&new_map, summary, &app);
    let receipt = key.receipt(|| reply(&id, answer.without_echo(), if_version.is_none()));
    answer.grid.version = Some(named::put(name, new_map, if_version, receipt, &mut job).await?);
    announce(&id, answer, if_version.is_none(), &mut job).await
}

fn answer_for(new_map: &NewMap, mut summary: GridSummary, app: &App) -> MapAnswer {
    let mib_needed = app.map_cache.mib_needed_for(&new_map.map);
    summary.notes.extend(mib_needed.map(too_large_to_cache));
    MapAnswer::new(&new_map.map.id, summary, app)
}

/// The operator, who can mend this, may not be the one who reads the response. So it is logged too.
fn too_large_to_cache(mib: u64) -> Note {
    let message = format!(
        "The map is larger than this server's cache, so requests will load it from the store again \
         and again. Raise --map-cache-mb to at least {mib}."
    );
    tracing::warn!("{message}");
    Note::new("too_large_to_cache", message)
}

/// Only an echo makes the response large enough to wait for a lane.
async fn announce(id: &MapId, body: MapAnswer, is_new: bool, job: &mut Job) -> Result<Response> {
    let estimate = Estimate::About(Format::Json.reply_work(&body.grid));
    job.large_reply(estimate, reply(id, body, is_new)).await
}

fn reply(id: &MapId, body: MapAnswer, is_new: bool) -> Reply<MapAnswer> {
    if is_new {
        let location = format!("/maze/maps/{id}");
        Reply::Created { location, body }
    } else {
        Reply::Json(body)
    }
}
