//! Named maps, and the listing of all maps.

use rusqlite::{Connection, MAIN_DB, OptionalExtension, Row, params};
use uuid::Uuid;

use super::database::Sqlite;
use super::expiry;
use crate::store::error::Result;
use crate::store::interface::{Kind, MAP_OVERHEAD, NEVER_MS, now_ms};
use crate::store::named::{
    CHANGE_OVERHEAD, Head, LISTED_BYTES, Listed, NamedMaps, Revision, Update, Write, Written,
    new_stamp,
};

impl NamedMaps for Sqlite {
    fn read_named(&self, name: &str, known: Option<Revision>) -> Result<Option<Update>> {
        self.read(|connection| {
            let snapshot = connection.unchecked_transaction()?;
            let map = NamedRow::find(&snapshot, name)?;
            map.map(|map| map.update_from(known)).transpose()
        })
    }

    fn write_named(
        &self,
        name: &str,
        write: Write,
        record: &[u8],
        capacity: u64,
    ) -> Result<Written> {
        self.write(|connection| {
            let map = NamedRow::find(connection, name)?;
            let version = map.as_ref().map(|map| map.head.revision.version);
            let is_done = match (write, &map) {
                (Write::Base { replacing }, _) if replacing == version => {
                    let freed = map.as_ref().map_or(0, NamedRow::counted_bytes);
                    let needed = record.len() as u64 + MAP_OVERHEAD;
                    has_room(connection, needed.saturating_sub(freed), capacity)?
                        && put_base(connection, name, record)?
                }
                (Write::Change { parent }, Some(map)) if parent == map.head.revision => {
                    map.append(record, capacity)?
                }
                (Write::Fold { at, kept_bytes }, Some(map))
                    if at.version >= map.base_version && map.descends_from(at)? =>
                {
                    map.fold(at.version, record, kept_bytes, capacity)?
                }
                _ => return Ok(Written::Conflict(version)),
            };
            Ok(match NamedRow::find(connection, name)? {
                Some(map) if is_done => Written::Done(map.head),
                map => Written::Full {
                    log_bytes: map.map_or(0, |map| map.head.log_bytes),
                },
            })
        })
    }

    fn delete_named(&self, name: &str) -> Result<bool> {
        self.write(|connection| Ok(connection.execute(DELETE, [name])? == 1))
    }

    fn list_named(&self, after: &str, limit: usize) -> Result<Vec<Listed>> {
        let sql = "SELECT map_bases.rowid, base_size + log_size, ?3, version, name
            FROM named_maps JOIN map_bases USING (name) WHERE name > ?1 ORDER BY name LIMIT ?2";
        let values = params![after, limit as i64, NEVER_MS];
        self.read(|connection| list(connection, "map_bases", sql, values, |row| row.get(4)))
    }

    fn list_snapshots(&self, after: Uuid, limit: usize) -> Result<Vec<Listed>> {
        let sql = "SELECT map_records.rowid, size, expires_at, NULL, id
            FROM maps JOIN map_records USING (id) WHERE id > ?1 AND expires_at > ?3 ORDER BY id LIMIT ?2";
        let values = params![after.as_bytes(), limit as i64, now_ms()];
        let id = |row: &Row| Ok(Uuid::from_bytes(row.get(4)?).to_string());
        self.read(|connection| list(connection, "map_records", sql, values, id))
    }
}

const DELETE: &str = "DELETE FROM named_maps WHERE name = ?";

/// SQLite's numbers are signed, and none of these is below 0.
fn number(row: &Row, index: usize) -> rusqlite::Result<u64> {
    row.get(index).map(i64::cast_unsigned)
}

/// `sql` selects a row of the `records` table, the map's size, its expiry and its version.
fn list(
    connection: &Connection,
    records: &str,
    sql: &str,
    values: impl rusqlite::Params,
    id: impl Fn(&Row) -> rusqlite::Result<String>,
) -> Result<Vec<Listed>> {
    let mut select = connection.prepare_cached(sql)?;
    let listed = select.query_map(values, |row| {
        // Selecting a part of the record would read all of it.
        let record = connection.blob_open(MAIN_DB, records, "record", row.get(0)?, true)?;
        let mut record_start = vec![0; record.len().min(LISTED_BYTES)];
        record.read_at_exact(&mut record_start, 0)?;
        Ok(Listed {
            id: id(row)?,
            version: row.get::<_, Option<i64>>(3)?.map(i64::cast_unsigned),
            expires_at_ms: row.get(2)?,
            bytes: number(row, 1)?,
            record_start,
        })
    })?;
    Ok(listed.collect::<rusqlite::Result<_>>()?)
}

/// Whether the maps may grow by so many bytes. Expired snapshots give way.
fn has_room(connection: &Connection, growth: u64, capacity: u64) -> Result<bool> {
    let mut select = connection.prepare_cached("SELECT map_bytes + maps * ? FROM tally")?;
    while growth > 0
        && select.query_row([MAP_OVERHEAD as i64], |row| number(row, 0))? + growth > capacity
    {
        if !expiry::purge(connection, Kind::Map)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn put_base(connection: &Connection, name: &str, record: &[u8]) -> Result<bool> {
    connection.execute(DELETE, [name])?;
    connection.execute("INSERT INTO map_bases VALUES (?, ?)", params![name, record])?;
    let sql =
        "INSERT INTO named_maps SELECT ?, last_version + 1, ?, last_version + 1, ?, 0 FROM tally";
    Ok(connection.execute(sql, params![name, new_stamp() as i64, record.len() as i64])? == 1)
}

/// A named map, within a transaction.
struct NamedRow<'a> {
    connection: &'a Connection,
    name: &'a str,
    head: Head,
    base_version: u64,
}

impl<'a> NamedRow<'a> {
    fn find(connection: &'a Connection, name: &'a str) -> Result<Option<Self>> {
        let sql = "SELECT version, stamp, base_size, log_size, base_version FROM named_maps WHERE name = ?";
        let found = connection.prepare_cached(sql)?.query_row([name], |row| {
            let revision = Revision {
                version: number(row, 0)?,
                stamp: number(row, 1)?,
            };
            let head = Head {
                revision,
                base_bytes: number(row, 2)?,
                log_bytes: number(row, 3)?,
            };
            Ok(Self {
                connection,
                name,
                head,
                base_version: number(row, 4)?,
            })
        });
        Ok(found.optional()?)
    }

    fn counted_bytes(&self) -> u64 {
        self.head.base_bytes + self.head.log_bytes + MAP_OVERHEAD
    }

    /// Whether the log leads from `revision` to the latest.
    fn descends_from(&self, revision: Revision) -> Result<bool> {
        let sql = "SELECT 1 FROM map_changes WHERE name = ? AND version = ? AND parent_stamp = ?";
        let values = params![
            self.name,
            revision.version as i64 + 1,
            revision.stamp as i64
        ];
        Ok(
            revision == self.head.revision
                || self.connection.prepare_cached(sql)?.exists(values)?,
        )
    }

    fn update_from(&self, known: Option<Revision>) -> Result<Update> {
        let (base, version) = match known {
            Some(known) if self.descends_from(known)? => (None, known.version),
            _ => {
                let sql = "SELECT record FROM map_bases WHERE name = ?";
                let base = self
                    .connection
                    .query_row(sql, [self.name], |row| row.get(0))?;
                (Some(base), self.base_version)
            }
        };
        let sql = "SELECT record FROM map_changes WHERE name = ? AND version > ? ORDER BY version";
        let mut select = self.connection.prepare_cached(sql)?;
        let changes = select.query_map(params![self.name, version as i64], |row| row.get(0))?;
        Ok(Update {
            base,
            changes: changes.collect::<rusqlite::Result<_>>()?,
            revision: self.head.revision,
        })
    }

    /// Returns false if there is no room.
    fn append(&self, record: &[u8], capacity: u64) -> Result<bool> {
        let bytes = record.len() as u64 + CHANGE_OVERHEAD;
        if !has_room(self.connection, bytes, capacity)? {
            return Ok(false);
        }
        let insert = "INSERT INTO map_changes SELECT name, version + 1, stamp, ? FROM named_maps WHERE name = ?";
        self.connection
            .prepare_cached(insert)?
            .execute(params![record, self.name])?;
        let update = "UPDATE named_maps SET version = version + 1, stamp = ?, log_size = log_size + ? WHERE name = ?";
        let values = params![new_stamp() as i64, bytes as i64, self.name];
        Ok(self.connection.prepare_cached(update)?.execute(values)? == 1)
    }

    /// Returns false if there is no room.
    fn fold(&self, version: u64, record: &[u8], kept_bytes: u64, capacity: u64) -> Result<bool> {
        let sql = "SELECT version, length(record) FROM map_changes WHERE name = ? ORDER BY version";
        let mut select = self.connection.prepare_cached(sql)?;
        let (mut last_dropped, mut log_bytes) = (0, self.head.log_bytes);
        for change in select.query_map([self.name], |row| Ok((number(row, 0)?, number(row, 1)?)))? {
            let (change_version, bytes) = change?;
            if change_version <= version && log_bytes > kept_bytes {
                (last_dropped, log_bytes) = (change_version, log_bytes - bytes - CHANGE_OVERHEAD);
            }
        }
        let needed = record.len() as u64 + log_bytes + MAP_OVERHEAD;
        if !has_room(
            self.connection,
            needed.saturating_sub(self.counted_bytes()),
            capacity,
        )? {
            return Ok(false);
        }
        self.connection.execute(
            "DELETE FROM map_changes WHERE name = ? AND version <= ?",
            params![self.name, last_dropped as i64],
        )?;
        self.connection.execute(
            "UPDATE map_bases SET record = ? WHERE name = ?",
            params![record, self.name],
        )?;
        let sql =
            "UPDATE named_maps SET base_version = ?, base_size = ?, log_size = ? WHERE name = ?";
        let values = params![
            version as i64,
            record.len() as i64,
            log_bytes as i64,
            self.name
        ];
        Ok(self.connection.execute(sql, values)? == 1)
    }
}
