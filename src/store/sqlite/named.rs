//! Named maps, and the listing of all maps.

use rusqlite::{Connection, MAIN_DB, OptionalExtension, Row, params};
use uuid::Uuid;

use super::database::Sqlite;
use super::{expiry, receipts};
use crate::store::error::Result;
use crate::store::interface::{Kind, MAP_OVERHEAD, NEVER_MS, now_ms};
use crate::store::named::{
    CHANGE_OVERHEAD, Deleted, Head, LISTED_BYTES, Listed, Log, LoggedChange, NamedMaps, TurnTicket,
    Update, WHOLE_LOG, Write, Written,
};
use crate::store::receipt::Receipt;

impl NamedMaps for Sqlite {
    fn read_named(&self, name: &str, known_version: Option<u64>) -> Result<Option<Update>> {
        self.read_map(name, |map| map.update_from(known_version))
    }

    fn read_log(&self, name: &str, after: Option<u64>, limit: usize) -> Result<Option<Log>> {
        self.read_map(name, |map| {
            let changes = match after {
                Some(version) if !map.goes_on_from(version)? => None,
                _ => Some(map.changes_after(after.unwrap_or(0), limit)?),
            };
            Ok(Log {
                latest_version: map.head.version,
                changes,
            })
        })
    }

    fn write_named(&self, name: &str, write: &Write, capacity: u64) -> Result<Written> {
        self.write(|connection| {
            let map = NamedRow::find(connection, name)?;
            let version = map.as_ref().map(|map| map.head.version);
            let is_out_of_turn =
                map.as_ref()
                    .zip(write.ticket.as_ref())
                    .is_some_and(|(map, ticket)| {
                        map.turn.as_ref().is_some_and(|turn| *turn != ticket.0)
                    });
            if version != write.parent || is_out_of_turn {
                return Ok(Written::Conflict(version));
            }
            let head = head_after(connection, map.as_ref(), write)?;
            let counted = |head: &Head| head.base_bytes + head.log_bytes + MAP_OVERHEAD;
            let freed = map.map_or(0, |map| counted(&map.head));
            if !has_room(connection, counted(&head).saturating_sub(freed), capacity)? {
                return Ok(Written::Full);
            }
            receipts::add(connection, write.receipt.as_ref(), Some(head.version))?;
            store(connection, name, write, head)?;
            Ok(Written::Done(head))
        })
    }

    fn delete_named(
        &self,
        name: &str,
        if_version: Option<u64>,
        receipt: Option<&Receipt>,
    ) -> Result<Deleted> {
        self.write(|connection| {
            let version = NamedRow::find(connection, name)?.map(|map| map.head.version);
            if version.is_none() || if_version.is_some() && if_version != version {
                return Ok(Deleted::Conflict(version));
            }
            receipts::add(connection, receipt, None)?;
            connection.execute("DELETE FROM named_maps WHERE name = ?", [name])?;
            Ok(Deleted::Done)
        })
    }

    fn claim_turn(&self, name: &str, ticket: &TurnTicket, lease_ms: i64) -> Result<bool> {
        self.write(|connection| {
            let turn = NamedRow::find(connection, name)?.and_then(|map| map.turn);
            if turn.is_some_and(|turn| turn < ticket.0 || turn > ticket.0 && lease_ms == 0) {
                return Ok(false);
            }
            let sql = "UPDATE named_maps SET turn_ticket = ?, turn_until = ? WHERE name = ?";
            connection.execute(sql, params![ticket.0, now_ms() + lease_ms, name])?;
            Ok(true)
        })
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

impl Sqlite {
    fn read_map<T>(
        &self,
        name: &str,
        read: impl FnOnce(NamedRow) -> Result<T>,
    ) -> Result<Option<T>> {
        self.read(|connection| {
            let snapshot = connection.unchecked_transaction()?;
            NamedRow::find(&snapshot, name)?.map(read).transpose()
        })
    }
}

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

fn head_after(connection: &Connection, map: Option<&NamedRow>, write: &Write) -> Result<Head> {
    let mut head = match map {
        Some(map) => Head {
            log_bytes: map.head.log_bytes - map.log_bytes_through(write.dropped_through)?,
            ..map.head
        },
        None => Head {
            version: connection
                .query_row("SELECT last_version FROM tally", [], |row| number(row, 0))?,
            ..Head::default()
        },
    };
    let clock = jiff::Timestamp::now()
        .as_microsecond()
        .max(0)
        .cast_unsigned();
    head.version = clock.max(head.version + 1);
    head.replay_cost = write.replay_cost;
    if let Some(base) = &write.base {
        (head.base_version, head.base_bytes) = (head.version, base.len() as u64);
    }
    if let Some(change) = &write.change {
        head.log_bytes += change.len() as u64 + CHANGE_OVERHEAD;
    }
    Ok(head)
}

fn store(connection: &Connection, name: &str, write: &Write, head: Head) -> Result<()> {
    let run =
        |sql, values: &[&dyn rusqlite::ToSql]| connection.prepare_cached(sql)?.execute(values);
    let [version, base_version, base_bytes, log_bytes, replay_cost] = [
        head.version,
        head.base_version,
        head.base_bytes,
        head.log_bytes,
        head.replay_cost,
    ]
    .map(u64::cast_signed);
    if write.dropped_through > 0 {
        let sql = "DELETE FROM map_changes WHERE name = ? AND version <= ?";
        run(sql, params![name, write.dropped_through as i64])?;
    }
    if let Some(base) = &write.base {
        run("REPLACE INTO map_bases VALUES (?, ?)", params![name, base])?;
    }
    if let Some(change) = &write.change {
        let parent = write.parent.map(u64::cast_signed);
        run(
            "INSERT INTO map_changes VALUES (?, ?, ?, ?)",
            params![name, version, parent, change],
        )?;
    }
    let sql = "INSERT INTO named_maps VALUES (?1, ?2, ?3, ?4, ?5, ?6, '', 0) ON CONFLICT DO UPDATE
        SET (version, base_version, base_size, log_size, replay_cost, turn_until) = (?2, ?3, ?4, ?5, ?6, 0)";
    run(
        sql,
        params![
            name,
            version,
            base_version,
            base_bytes,
            log_bytes,
            replay_cost
        ],
    )?;
    Ok(())
}

/// A named map, within a transaction.
struct NamedRow<'a> {
    connection: &'a Connection,
    name: &'a str,
    head: Head,
    /// The ticket of the writer whose turn it is.
    turn: Option<String>,
}

impl<'a> NamedRow<'a> {
    fn find(connection: &'a Connection, name: &'a str) -> Result<Option<Self>> {
        let sql = "SELECT version, base_version, base_size, log_size, replay_cost, iif(turn_until > ?, turn_ticket, NULL)
            FROM named_maps WHERE name = ?";
        let mut select = connection.prepare_cached(sql)?;
        let found = select.query_row(params![now_ms(), name], |row| {
            let head = Head {
                version: number(row, 0)?,
                base_version: number(row, 1)?,
                base_bytes: number(row, 2)?,
                log_bytes: number(row, 3)?,
                replay_cost: number(row, 4)?,
            };
            Ok(Self {
                connection,
                name,
                head,
                turn: row.get(5)?,
            })
        });
        Ok(found.optional()?)
    }

    /// Whether the log leads from `version` to the latest.
    fn goes_on_from(&self, version: u64) -> Result<bool> {
        if version == self.head.version {
            return Ok(true);
        }
        let sql = "SELECT parent FROM map_changes WHERE name = ? AND version > ? ORDER BY version LIMIT 1";
        let mut select = self.connection.prepare_cached(sql)?;
        let parent = select.query_row(params![self.name, version as i64], |row| number(row, 0));
        Ok(parent.optional()? == Some(version))
    }

    fn changes_after(&self, version: u64, limit: usize) -> Result<Vec<LoggedChange>> {
        let sql = "SELECT version, record FROM map_changes WHERE name = ? AND version > ? ORDER BY version LIMIT ?";
        let mut select = self.connection.prepare_cached(sql)?;
        let changes =
            select.query_map(params![self.name, version as i64, limit as i64], |row| {
                Ok(LoggedChange {
                    version: number(row, 0)?,
                    record: row.get(1)?,
                })
            })?;
        Ok(changes.collect::<rusqlite::Result<_>>()?)
    }

    fn update_from(&self, known_version: Option<u64>) -> Result<Update> {
        let (base, version) = match known_version {
            Some(known) if self.goes_on_from(known)? => (None, known),
            _ => {
                let sql = "SELECT record FROM map_bases WHERE name = ?";
                let base = self
                    .connection
                    .query_row(sql, [self.name], |row| row.get(0))?;
                (Some(base), self.head.base_version)
            }
        };
        Ok(Update {
            base,
            changes: self.changes_after(version, WHOLE_LOG)?,
            head: self.head,
        })
    }

    fn log_bytes_through(&self, version: u64) -> Result<u64> {
        let sql = "SELECT coalesce(sum(length(record) + ?), 0) FROM map_changes WHERE name = ? AND version <= ?";
        let values = params![CHANGE_OVERHEAD as i64, self.name, version as i64];
        Ok(self
            .connection
            .prepare_cached(sql)?
            .query_row(values, |row| number(row, 0))?)
    }
}
