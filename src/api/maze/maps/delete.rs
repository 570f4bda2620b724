//! `DELETE /maze/maps/{id}`

use axum::response::Response;

use super::summary::MapPath;
use crate::api::maze::stored;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::NoMap;
use crate::input::request::NoOptions;
use crate::maps::MapId;

/// Delete a map
///
/// Other replicas may answer from a snapshot for a few seconds more, or for as long as the store is
/// down.
#[utoipa::path(delete, path = "/maze/maps/{id}", tag = "maze", params(MapPath),
    responses((status = 204, description = "It is gone."), NoMap))]
pub(in crate::api) async fn delete_map(MapPath(id): MapPath, mut job: Job) -> Result<Response> {
    let NoOptions = job.parse().await?;
    stored::delete(MapId::parse(&id)?, &mut job).await?;
    job.reply(Reply::<()>::NoContent)
}
