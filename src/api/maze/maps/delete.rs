//! `DELETE /maze/maps/{id}`

use axum::response::Response;

use super::summary::{MapPath, if_version};
use crate::api::maze::stored;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::{Job, WriteHead};
use crate::api::spec::{MapConflict, NoMap, in_spec};
use crate::input::request::{Fields, Request};
use crate::maps::MapId;

struct DeleteMapRequest {
    if_version: Option<u64>,
}

impl Request for DeleteMapRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            if_version: if_version(fields, "Deletes a named map only if it is at this version."),
        }
    }
}

in_spec!(DeleteMapRequest);

/// Delete a map
///
/// Other replicas may answer from a snapshot for a few seconds more, or for as long as the store is
/// down.
#[utoipa::path(delete, path = "/maze/maps/{id}", tag = "maze", params(MapPath, DeleteMapRequest, WriteHead),
    responses((status = 204, description = "It is gone."), NoMap, MapConflict))]
pub(in crate::api) async fn delete_map(
    MapPath(id): MapPath,
    head: WriteHead,
    job: Job,
) -> Result<Response> {
    head.once(job, Some(&id), async |mut job, key| {
        let DeleteMapRequest { if_version } = job.parse().await?;
        stored::delete(
            MapId::parse(&id)?,
            if_version,
            key.receipt_of_deletion(),
            &mut job,
        )
        .await?;
        job.reply(Reply::<()>::NoContent)
    })
    .await
}
