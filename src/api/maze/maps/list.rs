//! `GET /maze/maps`

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::summary::MapAnswer;
use crate::answers::GridSummary;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::in_spec;
use crate::api::work::{Estimate, estimate};
use crate::input::request::{Fields, Request, Whole};
use crate::maps::MapId;
use crate::solver::Error;
use crate::solver::grid::Size;
use crate::store::{Listed, MAP_OVERHEAD};

struct ListMapsRequest {
    limit: usize,
    after: Option<MapId>,
}

impl Request for ListMapsRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let limit = fields
            .in_query::<Whole<usize, 1, 1000>>("limit", "The most maps to list. Default: 100.");
        let after = fields.in_query::<String>("after", "The `next` of the page before.");
        let after = after
            .filter(|id| !id.is_empty())
            .map(|id| MapId::parse(&id))
            .transpose();
        let mistake = |_| Error::request("after", "`after` must be the `next` of the page before.");
        Self {
            limit: limit.map_or(100, |limit| limit.0),
            after: fields.checked(after.map_err(mistake)),
        }
    }
}

in_spec!(ListMapsRequest);

#[derive(Serialize, ToSchema)]
struct MapsAnswer {
    /// The named ones first, by name.
    maps: Vec<ListedMap>,
    /// If there are more: what to send as `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ListedMap {
    #[serde(flatten)]
    summary: MapAnswer,
    /// What it counts for towards `--max-maps-mb`.
    bytes: u64,
}

/// List the stored maps
///
/// Under `--allow-anonymous` with no key, it leaves snapshots out, since only their ids protect them.
#[utoipa::path(get, path = "/maze/maps", tag = "maze", params(ListMapsRequest),
    responses((status = 200, description = "A page of maps.", body = MapsAnswer)))]
pub(in crate::api) async fn list_maps(mut job: Job) -> Result<Response> {
    let ListMapsRequest { limit, after } = job.parse().await?;
    let mut page = job
        .in_store(move |app, _| Ok(app.maps.list(after, limit + 1, app.lists_snapshots)?))
        .await?;
    let next = (page.len() > limit).then(|| page[limit - 1].0.id.clone());
    page.truncate(limit);
    let estimate = Estimate::About(estimate::listing(page.len()));
    let listed = |(map, size): (Listed, Size)| ListedMap {
        summary: MapAnswer::expiring(
            map.id,
            map.expires_at_ms,
            GridSummary::of_stored(size, map.version),
        ),
        bytes: map.bytes + MAP_OVERHEAD,
    };
    let maps = page.into_iter().map(listed).collect();
    job.large_reply(estimate, Reply::Json(MapsAnswer { maps, next }))
        .await
}
