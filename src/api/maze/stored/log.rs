//! Adding a change to a named map's log, and folding the log into its base once it has grown.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::encoding::bytes_to_encode;
use super::named::advance;
use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::Estimate;
use crate::maps::{self, Change, NamedMap, Versions};
use crate::store::{Head, Revision, Write, Written};

/// A change of more cells is folded at once, since it is small to store but slow to make again.
const MOST_CELLS_LOGGED: usize = 1 << 18;
/// A small map is not rewritten for a shorter log.
const LEAST_FOLDED_BYTES: u64 = 1024;
const PAUSE_AFTER_A_REFUSAL: Duration = Duration::from_secs(10);

/// Stores a change, if the map is still at `parent`. Returns its new version, or `None` if another
/// change came first.
pub(in crate::api::maze) async fn append(
    map: &NamedMap,
    versions: &Arc<Versions>,
    parent: Revision,
    change: Change,
    job: &mut Job,
) -> Result<Option<u64>> {
    let record: Arc<[u8]> = change.encode().into();
    let mut written = write(map, Write::Change { parent }, record.clone(), job).await?;
    if let Written::Full { log_bytes: 1.. } = written {
        fold(map, versions, 0, job).await?;
        written = write(map, Write::Change { parent }, record, job).await?;
    }
    let head = match written {
        Written::Done(head) => head,
        Written::Conflict(_) => return Ok(None),
        Written::Full { .. } => return Err(job.app.maps.no_room().into()),
    };

    // The change is stored, so nothing may refuse it now. What fails here is done by a later request.
    let is_large = change.area() > MOST_CELLS_LOGGED;
    let asked_at = map.asked_at.lock().await;
    _ = advance(
        map,
        versions.clone(),
        parent,
        || Ok(vec![change.into()]),
        head.revision,
        job,
    )
    .await;
    drop(asked_at);
    if is_large || head.log_bytes > longest_log(head) {
        _ = fold(map, versions, longest_log(head) / 2, job).await;
    }
    Ok(Some(head.revision.version))
}

fn longest_log(head: Head) -> u64 {
    (head.base_bytes / 2).max(LEAST_FOLDED_BYTES)
}

async fn write(
    map: &NamedMap,
    write: Write,
    record: impl AsRef<[u8]> + Send + 'static,
    job: &mut Job,
) -> Result<Written> {
    let name = map.name.clone();
    job.in_store(move |app, _| Ok(app.maps.write_named(&name, write, record.as_ref())?))
        .await
}

/// Stores the latest version as the base. That may take more room than the log, as when a plain map
/// has gained costs, and then the store may refuse.
async fn fold(
    map: &NamedMap,
    versions: &Arc<Versions>,
    kept_bytes: u64,
    job: &mut Job,
) -> Result<()> {
    if map
        .fold_refused_at
        .lock()
        .is_some_and(|then| then.elapsed() < PAUSE_AFTER_A_REFUSAL)
    {
        return Ok(());
    }
    let (app, versions) = (job.app.clone(), versions.clone());
    let encoding = job.run_once(Estimate::Changing, move |app, _| {
        let latest = versions.latest();
        let share = app.budget().reserve_grid(bytes_to_encode(&latest.maze))?;
        let record = maps::encode(&latest.maze);
        Ok((latest.named_revision(), record, share))
    });
    let (at, record, _share) = encoding.await?;
    let _turn = app.map_traffic.acquire().await;
    if let Written::Full { .. } = write(map, Write::Fold { at, kept_bytes }, record, job).await? {
        *map.fold_refused_at.lock() = Some(Instant::now());
    }
    Ok(())
}
