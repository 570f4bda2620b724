//! `GET /maze/maps/{name}/changes`

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::summary::{MapPath, Version};
use crate::answers::MapChange;
use crate::api::maze::stored;
use crate::api::problem::{PROBLEM_JSON, ProblemBody, Result};
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{MapConflict, NoMap, in_spec};
use crate::api::work::{Estimate, estimate};
use crate::input::request::{Fields, Request, Whole};
use crate::maps::{Change, MapId};
use crate::solver::Error;
use crate::store::LoggedChange;

/// The fewest bytes that a record has for an edit or a link.
const BYTES_AN_ITEM: usize = 4;

struct ListChangesRequest {
    after: u64,
    limit: usize,
}

impl Request for ListChangesRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let after =
            fields.in_query::<Version>("after", "The version that you have. It must be given.");
        let limit = fields
            .in_query::<Whole<usize, 1, 1000>>("limit", "The most changes to list. Default: 100.");
        let missing = || Error::request("after", "Give the version that you have as `after`.");
        Self {
            after: fields.checked(after.map(|after| after.0).ok_or_else(missing)),
            limit: limit.map_or(100, |limit| limit.0),
        }
    }
}

in_spec!(ListChangesRequest);

#[derive(Serialize, ToSchema)]
struct ChangesAnswer {
    /// The map's latest version. Unless the last change has it, there are more.
    version: u64,
    /// In the order in which they were made.
    changes: Vec<MapChange>,
}

/// List a named map's changes
///
/// For a mirror, or to find the routes that a change may have closed. The last 256 are kept, unless they pass
/// 1 MiB or the store is short of room. A `PUT` starts the history anew.
#[utoipa::path(get, path = "/maze/maps/{id}/changes", tag = "maze", params(MapPath, ListChangesRequest), responses(
    (status = 200, description = "The changes after that version.", body = ChangesAnswer),
    NoMap,
    MapConflict,
    (status = 410, description = "`changes_gone`: read the whole map again.", body = ProblemBody, content_type = PROBLEM_JSON),
))]
pub(in crate::api) async fn list_changes(MapPath(id): MapPath, mut job: Job) -> Result<Response> {
    let ListChangesRequest { after, limit } = job.parse().await?;
    let name = stored::name_of(MapId::parse(&id)?, &mut job).await?;
    let (version, logged) = job
        .in_store(move |app, _| Ok(app.maps.changes(&name, after, limit)?))
        .await?;
    let bytes: usize = logged.iter().map(|change| change.record.len()).sum();
    let estimate = Estimate::About(estimate::listing(bytes / BYTES_AN_ITEM));
    let decoding = job.run_once(estimate, move |_, _| logged.iter().map(listed).collect());
    let changes = decoding.await?;
    job.large_reply(estimate, Reply::Json(ChangesAnswer { version, changes }))
        .await
}

fn listed(logged: &LoggedChange) -> Result<MapChange> {
    let change = Change::decode(&logged.record)?;
    Ok(MapChange::new(
        logged.version,
        &change.edits,
        &change.added_links,
        &change.removed_links,
    ))
}
