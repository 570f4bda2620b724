//! Moving maps between requests, the cache and the store.
//!
//! `snapshots` and `named` each load and store their kind of map. Both write what `encoding` makes of a
//! maze. A named map's changes go through `log`, each in its `turn`.

pub(super) mod encoding;
pub(super) mod log;
pub(super) mod named;
pub(super) mod snapshots;
pub(super) mod turn;

use std::sync::Arc;

use crate::api::problem::Result;
use crate::api::request::Job;
use crate::maps::{MapError, MapId, StoredMap};
use crate::store::Receipt;

pub(super) async fn load(id: MapId, job: &mut Job) -> Result<StoredMap> {
    Ok(match id {
        MapId::Snapshot(id) => StoredMap::Snapshot(snapshots::load(id, job).await?),
        MapId::Named(name) => {
            let map = job.app.map_cache.named(name).await;
            // Boxed, since only a named map needs this large future.
            StoredMap::Named(Box::pin(named::catch_up(&map, job)).await?)
        }
    })
}

/// It refuses a snapshot, which has no versions.
pub(super) async fn name_of(id: MapId, job: &mut Job) -> Result<Arc<str>> {
    if let MapId::Named(name) = id {
        return Ok(name);
    }
    load(id, job).await?;
    Err(MapError::IsSnapshot.into())
}

pub(super) async fn delete(
    id: MapId,
    if_version: Option<u64>,
    receipt: Option<Receipt>,
    job: &mut Job,
) -> Result<()> {
    let stored = id.clone();
    job.in_store(move |app, _| Ok(app.maps.delete(&stored, if_version, receipt.as_ref())?))
        .await?;
    job.app.map_cache.remove(id).await;
    Ok(())
}
