//! Storing a change to a named map: in its log, with a new base if that is due, or in place of the log if the
//! store is full.

use std::sync::Arc;

use super::encoding::bytes_to_encode;
use super::named::advance;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::{Estimate, Permit};
use crate::maps::{self, CachedMap, Change, NamedMap, Versions, log};
use crate::store::{Receipt, TurnTicket, Write, Written};

/// A change, and the version of the map that it has been checked against.
pub(in crate::api::maze) struct CheckedChange {
    pub change: Arc<Change>,
    pub parent: Arc<CachedMap>,
}

/// Returns the map's new version, or `None` if another change came first or has the turn.
pub(in crate::api::maze) async fn append(
    map: &NamedMap,
    versions: Arc<Versions>,
    checked: CheckedChange,
    ticket: TurnTicket,
    receipt: Option<Receipt>,
    job: &mut Job,
) -> Result<Option<u64>> {
    let head = match store(&map.name, &checked, ticket, receipt, job).await? {
        Written::Done(head) => head,
        Written::Conflict(_) => return Ok(None),
        Written::Full => return Err(job.app.maps.no_room().into()),
    };
    let CheckedChange { change, parent } = checked;
    let from = parent.head().version;
    drop(parent);

    // The change is stored, so nothing may refuse it now. What fails here is done by a later request.
    let _asked_at = map.asked_at.lock().await;
    _ = advance(map, versions, from, || Ok(vec![change]), head, job).await;
    Ok(Some(head.version))
}

async fn store(
    name: &Arc<str>,
    checked: &CheckedChange,
    ticket: TurnTicket,
    receipt: Option<Receipt>,
    job: &mut Job,
) -> Result<Written> {
    let (name, parent_version) = (name.clone(), checked.parent.head().version);
    let record = checked.change.encode();
    let record_bytes = record.len();
    let mut write = Write {
        parent: Some(parent_version),
        change: Some(record),
        ticket: Some(ticket),
        receipt,
        ..Write::default()
    };
    let replay_cost = log::replay_cost_with(&checked.parent, &checked.change, record_bytes);
    if let Some(replay_cost) = replay_cost {
        let name = name.clone();
        let appending = job.in_store(move |app, _| {
            write.replay_cost = replay_cost;
            Ok((app.maps.write_named(&name, &write)?, write))
        });
        match appending.await? {
            (Written::Full, refused) => write = refused,
            (written, _) => return Ok(written),
        }
    }

    let (base, is_larger, _permit) = encode_base(checked, job).await?;
    (write.base, write.replay_cost) = (Some(base), 0);
    let app = job.app.clone();
    let _traffic = app.map_traffic.acquire().await;
    job.in_store(move |app, _| {
        if replay_cost.is_none() {
            write.dropped_through = app.maps.last_dropped_version(&name, record_bytes)?;
            match app.maps.write_named(&name, &write)? {
                Written::Full => {}
                written => return Ok(written),
            }
        }
        (write.change, write.dropped_through) = (None, parent_version);
        Ok(app.maps.rewrite_named(&name, &write, is_larger)?)
    })
    .await
}

/// The record of the changed map, and whether the change has made it larger.
async fn encode_base(checked: &CheckedChange, job: &mut Job) -> Result<(Vec<u8>, bool, Permit)> {
    let (parent, change) = (checked.parent.clone(), checked.change.clone());
    job.run_once(Estimate::Changing, move |app, _| {
        let permit = app.budget.reserve(bytes_to_encode(&parent.maze))?;
        let maze = parent.maze_after(&change)?;
        Ok((
            maps::encode(&maze),
            log::is_larger(&maze, &parent.maze),
            permit,
        ))
    })
    .await
}
