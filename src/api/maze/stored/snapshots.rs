//! Loading and storing the maps that never change.

use std::sync::Arc;

use uuid::Uuid;

use super::encoding::NewMap;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::{Estimate, estimate};
use crate::maps::{self, CachedMap, MapError, MapId};
use crate::store::Receipt;

/// A cached map comes without a visit to the store, unless it has been idle or is about to expire.
pub(super) async fn load(id: Uuid, job: &mut Job) -> Result<Arc<CachedMap>> {
    let app = job.app.clone();
    // Boxed, since only a miss needs this large future.
    let map = app
        .map_cache
        .get_or_load(id, async { Box::pin(fetch(id, job)).await })
        .await?;
    if let Some(renewal) = app.maps.keep(id, &map)
        && app.store_health.was_up()
    {
        let gone = job
            .in_store(move |app, _| Ok(app.maps.renew(&[renewal])?))
            .await;
        // While the store is down, the cache has the last word.
        if gone.is_ok_and(|gone| gone.contains(&id)) {
            app.map_cache.remove(MapId::Snapshot(id)).await;
            return Err(MapError::NotFound.into());
        }
    }
    Ok(map)
}

async fn fetch(id: Uuid, job: &mut Job) -> Result<Arc<CachedMap>> {
    let app = job.app.clone();
    let turn = app.map_traffic.acquire().await;
    let (bytes, stored_until) = job.in_store(move |app, _| Ok(app.maps.fetch(id)?)).await?;
    drop(turn);
    job.run_once(
        Estimate::About(estimate::map_record(bytes.len())),
        move |_, _| {
            Ok(CachedMap::new(MapId::Snapshot(id), maps::decode(&bytes)?)
                .stored_until(stored_until))
        },
    )
    .await
}

pub(in crate::api::maze) async fn create(
    id: Uuid,
    NewMap { map, record }: NewMap,
    receipt: Option<Receipt>,
    job: &mut Job,
) -> Result<()> {
    let app = job.app.clone();
    let turn = app.map_traffic.acquire().await;
    let stored_until = job
        .in_store(move |app, cancel| {
            let stored_until = app.maps.create(id, record, receipt.as_ref())?;
            // If the request has timed out or hung up meanwhile, only a receipt could tell anyone the map's id.
            if receipt.is_none() {
                let forget = |_: &_| _ = app.maps.delete(&MapId::Snapshot(id), None, None);
                cancel.check().inspect_err(forget)?;
            }
            Ok(stored_until)
        })
        .await?;
    drop(turn);
    app.map_cache.insert(map.stored_until(stored_until)).await;
    Ok(())
}
