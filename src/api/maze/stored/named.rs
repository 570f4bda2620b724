//! Storing a named map whole, and keeping this process's copy of it up to date.

use std::sync::Arc;
use std::time::Instant;

use super::encoding::NewMap;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::Estimate;
use crate::maps::{self, CachedMap, Change, MapError, MapId, NamedMap, Versions};
use crate::store::{Head, LoggedChange, Receipt, Update, Write, Written};

/// Returns the map with every change that was stored before this call.
///
/// Callers that wait together share one question to the store, but never one that was sent before
/// they arrived.
pub(in crate::api::maze) async fn catch_up(map: &NamedMap, job: &mut Job) -> Result<Arc<Versions>> {
    let (app, arrived_at) = (job.app.clone(), Instant::now());
    let mut asked_at = map.asked_at.lock().await;
    let mut was_loaded = false;
    loop {
        let held = map.held();
        if let Some(versions) = &held
            && *asked_at > Some(arrived_at)
        {
            app.map_cache.count_use(was_loaded);
            return Ok(versions.clone());
        }
        let known = held.map(|versions| (versions.head().version, versions));
        let sent_at = Instant::now();
        let Some(update) = read(map, known.as_ref().map(|known| known.0), job).await? else {
            *map.versions.lock() = None;
            app.map_cache.remove(MapId::Named(map.name.clone())).await;
            return Err(MapError::NotFound.into());
        };
        let is_current = match known.filter(|_| update.base.is_none()) {
            Some((version, _)) if version == update.head.version => true,
            Some((version, versions)) => {
                let head = update.head;
                let decode = move || decode_changes(&update.changes);
                advance(map, versions, version, decode, head, job).await?
            }
            None => {
                was_loaded = true;
                let versions = load(map, update, job).await?;
                hold(map, versions, &app).await;
                true
            }
        };
        if is_current {
            *asked_at = Some(sent_at);
        }
    }
}

async fn read(map: &NamedMap, known: Option<u64>, job: &mut Job) -> Result<Option<Update>> {
    let (app, name) = (job.app.clone(), map.name.clone());
    let _turn = match known {
        None => Some(app.map_traffic.acquire().await),
        Some(_) => None,
    };
    job.in_store(move |app, _| Ok(app.store.read_named(&name, known)?))
        .await
}

fn decode_changes(changes: &[LoggedChange]) -> Result<Vec<Arc<Change>>> {
    changes
        .iter()
        .map(|change| Ok(Arc::new(Change::decode(&change.record)?)))
        .collect()
}

async fn load(map: &NamedMap, update: Update, job: &mut Job) -> Result<Versions> {
    let id = MapId::Named(map.name.clone());
    job.run_once(Estimate::Changing, move |_, cancel| {
        let Update {
            base,
            changes,
            head,
        } = update;
        let reached = changes
            .last()
            .map_or(head.base_version, |change| change.version);
        if reached != head.version {
            return Err(MapError::Damaged.into());
        }
        let base = CachedMap::new(id, maps::decode(&base.unwrap_or_default())?);
        cancel.check()?;
        Ok(Versions::new(base, &decode_changes(&changes)?, head)?)
    })
    .await
}

/// As `Versions::advance`. The caller holds the map's `asked_at`.
pub(super) async fn advance(
    map: &NamedMap,
    versions: Arc<Versions>,
    from: u64,
    changes: impl FnOnce() -> Result<Vec<Arc<Change>>> + Send + 'static,
    to: Head,
    job: &mut Job,
) -> Result<bool> {
    let advancing = job.run_once(Estimate::Changing, move |app, _| {
        let bytes = versions.byte_count();
        let has_advanced = versions.advance(
            from,
            &changes()?,
            to,
            app.map_cache.most_bytes_for_versions(),
        )?;
        Ok((has_advanced, versions.byte_count() != bytes))
    });
    let (has_advanced, has_new_size) = advancing.await?;
    if has_new_size {
        job.app
            .map_cache
            .reweigh(&MapId::Named(map.name.clone()))
            .await;
    }
    Ok(has_advanced)
}

async fn hold(map: &NamedMap, versions: Versions, app: &App) {
    *map.versions.lock() = Some(Arc::new(versions));
    app.map_cache.reweigh(&MapId::Named(map.name.clone())).await;
}

/// Stores a map in place of the one at a version, or of none. Returns its own version.
pub(in crate::api::maze) async fn put(
    name: Arc<str>,
    NewMap { map: base, record }: NewMap,
    replacing: Option<u64>,
    receipt: Option<Receipt>,
    job: &mut Job,
) -> Result<u64> {
    let app = job.app.clone();
    app.maps.check_size(&record)?;
    let map = app.map_cache.named(name.clone()).await;
    let turn = app.map_traffic.acquire().await;
    let write = Write {
        parent: replacing,
        base: Some(record),
        dropped_through: replacing.unwrap_or(0),
        receipt,
        ..Write::default()
    };
    let writing = job.in_store(move |app, _| Ok(app.maps.write_named(&name, &write)?));
    let head = match (writing.await?, replacing) {
        (Written::Done(head), _) => head,
        (Written::Full, _) => return Err(app.maps.no_room().into()),
        (Written::Conflict(None), _) => return Err(MapError::NotFound.into()),
        (Written::Conflict(Some(version)), None) => return Err(MapError::Exists { version }.into()),
        (Written::Conflict(Some(version)), _) => {
            return Err(MapError::VersionConflict { version }.into());
        }
    };
    drop(turn);
    // A reader that is asking the store just now will load the map itself.
    if let Ok(mut asked_at) = map.asked_at.try_lock() {
        *asked_at = None;
        hold(&map, Versions::new(base, &[], head)?, &app).await;
    }
    Ok(head.version)
}
