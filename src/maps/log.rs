//! The rules of a named map's log: when it is compacted into a new base, and what of it is then kept.

use super::cached::CachedMap;
use super::change::Change;
use super::error::MapError;
use super::planes::PlanesV6;
use super::record::nominal_bytes;
use super::registry::Maps;
use crate::solver::maze::{Edit, Maze};
use crate::store::{CHANGE_OVERHEAD, LoggedChange, WHOLE_LOG};

/// Of the latest changes, so many stay in the log for mirrors, unless they take over so many bytes.
const KEPT_CHANGES: usize = 256;
const KEPT_BYTES: usize = 1 << 20;

/// The replay cost at which a log is compacted. Loading then takes about twice as long as the base alone.
const FULL_REPLAY: u64 = 1 << 20;
/// The changes since the base may take half of its bytes, within these bounds.
const LEAST_REPLAYED_BYTES: u64 = 16 << 10;
const MOST_REPLAYED_BYTES: u64 = 512 << 10;
/// They may cover as many cells as the map has, or else so many.
const LEAST_REPLAYED_CELLS: usize = 1 << 18;

/// The log's replay cost once a change of `record_bytes` has been added, or `None` if that should come with a new
/// base.
pub(crate) fn replay_cost_with(
    map: &CachedMap,
    change: &Change,
    record_bytes: usize,
) -> Option<u64> {
    let (head, maze) = (map.head(), &map.maze);
    let most_bytes = (head.base_bytes / 2).clamp(LEAST_REPLAYED_BYTES, MOST_REPLAYED_BYTES);
    let by_bytes = (record_bytes as u64 + CHANGE_OVERHEAD) * FULL_REPLAY / most_bytes;
    let by_area =
        change.area() as u64 * FULL_REPLAY / maze.size().cells().max(LEAST_REPLAYED_CELLS) as u64;
    let cost = head.replay_cost + by_bytes.max(by_area);

    // A map must have paid for its next base, so that a full store can always take that. Nor should it go on
    // paying for costs that it no longer has.
    let terrain_bytes = map.census.terrain_bytes_after(maze, &change.edits);
    let gains_edges = maze.edges.is_empty() && change.edits.iter().any(Edit::adds_an_edge);
    let plane_bytes = PlanesV6::bytes_for(maze) + usize::from(gains_edges) * maze.size().cells();
    let cell_bytes = (maze.size().cells() / 8 + terrain_bytes + plane_bytes) as u64;
    let has_outgrown_its_base = cell_bytes > head.base_bytes + head.log_bytes;
    let now_bytes = nominal_bytes(maze).max(cell_bytes);
    let has_shrunk = head.base_bytes > 4 * now_bytes + LEAST_REPLAYED_BYTES;
    (cost < FULL_REPLAY && !has_outgrown_its_base && !has_shrunk).then_some(cost)
}

/// Whether a change makes a map larger. One that does not is stored even past the capacity.
pub(crate) fn is_larger(after: &Maze, before: &Maze) -> bool {
    nominal_bytes(after) > nominal_bytes(before)
}

impl Maps {
    /// The last version to leave a log that is compacted along with a change of `record_bytes`. It blocks.
    pub fn last_dropped_version(&self, name: &str, record_bytes: usize) -> Result<u64, MapError> {
        let log = self.store.read_log(name, None, WHOLE_LOG)?;
        let changes = log.and_then(|log| log.changes).unwrap_or_default();
        let mut bytes = record_bytes;
        let mut newest_first = changes.iter().rev().zip(2..);
        let dropped = newest_first.find(|&(change, count)| {
            bytes += change.record.len();
            count > KEPT_CHANGES || bytes > KEPT_BYTES
        });
        Ok(dropped.map_or(0, |(change, _)| change.version))
    }

    /// The map's latest version, and up to `limit` changes `after` an earlier one. It blocks.
    pub fn changes(
        &self,
        name: &str,
        after: u64,
        limit: usize,
    ) -> Result<(u64, Vec<LoggedChange>), MapError> {
        let log = self
            .store
            .read_log(name, Some(after), limit)?
            .ok_or(MapError::NotFound)?;
        let version = log.latest_version;
        Ok((
            version,
            log.changes.ok_or(MapError::ChangesGone { version })?,
        ))
    }
}
