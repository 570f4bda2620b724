//! A page of the stored maps: the named ones first, and then the snapshots.

use uuid::Uuid;

use super::error::MapError;
use super::id::MapId;
use super::record::size_of_record;
use super::registry::Maps;
use crate::solver::grid::Size;
use crate::store::{Kind, Listed};

impl Maps {
    /// Up to `limit` maps that come `after` an id, each with its size. It blocks.
    pub fn list(
        &self,
        after: Option<MapId>,
        limit: usize,
        with_snapshots: bool,
    ) -> Result<Vec<(Listed, Size)>, MapError> {
        let (mut maps, after_snapshot) = match after {
            None => (self.store.list_named("", limit)?, Uuid::nil()),
            Some(MapId::Named(name)) => (self.store.list_named(&name, limit)?, Uuid::nil()),
            Some(MapId::Snapshot(id)) => (Vec::new(), id),
        };
        if with_snapshots && maps.len() < limit {
            maps.extend(
                self.store
                    .list_snapshots(after_snapshot, limit - maps.len())?,
            );
        }
        let with_size = |map: Listed| {
            let size = self.size_of(&map)?;
            Ok((map, size))
        };
        maps.into_iter().map(with_size).collect()
    }

    /// A map that cannot be read has no rows, and is still listed so that it can be deleted.
    fn size_of(&self, map: &Listed) -> Result<Size, MapError> {
        if let Ok(size) = size_of_record(&map.record_start) {
            return Ok(size);
        }
        let record = match MapId::parse(&map.id)? {
            MapId::Snapshot(id) => self.store.get(Kind::Map, id)?,
            MapId::Named(name) => self
                .store
                .read_named(&name, None)?
                .and_then(|update| update.base),
        };
        Ok(size_of_record(&record.unwrap_or_default()).unwrap_or_default())
    }
}
