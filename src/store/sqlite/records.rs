//! Sessions and snapshots.

use rusqlite::{Connection, OptionalExtension, params};
use uuid::Uuid;

use super::database::Sqlite;
use super::schema::APPLICATION_ID;
use super::space::shrink_a_step;
use super::{expiry, receipts};
use crate::store::error::Result;
use crate::store::interface::{
    Kind, Lease, MAP_OVERHEAD, MapExpiries, Record, Store, Usage, now_ms,
};
use crate::store::receipt::{Receipt, StoredReceipt};

/// How many writes can wait for one sync.
const THREADS: usize = 32;

fn insert_session(
    connection: &Connection,
    id: Uuid,
    record: &Record,
    capacity: i64,
) -> Result<bool> {
    let sql = "INSERT INTO sessions SELECT ?1, ?2, ?3, ?3, ?4 FROM tally WHERE sessions < ?5";
    let values = params![
        id.as_bytes(),
        record.turn,
        record.expires_at_ms,
        record.bytes,
        capacity
    ];
    Ok(connection.prepare_cached(sql)?.execute(values)? == 1)
}

fn insert_map(connection: &Connection, id: Uuid, record: &Record, capacity: i64) -> Result<bool> {
    let sql = "INSERT INTO maps SELECT ?1, ?2, ?3 FROM tally
        WHERE map_bytes + ?3 + (maps + 1) * ?5 <= ?4";
    let values = params![
        id.as_bytes(),
        record.expires_at_ms,
        record.bytes.len() as i64,
        capacity,
        MAP_OVERHEAD as i64
    ];
    if connection.execute(sql, values)? == 0 {
        return Ok(false);
    }
    connection.execute(
        "INSERT INTO map_records VALUES (?, ?)",
        params![id.as_bytes(), record.bytes],
    )?;
    Ok(true)
}

impl Store for Sqlite {
    fn create(
        &self,
        kind: Kind,
        id: Uuid,
        record: &Record,
        capacity: u64,
        receipt: Option<&Receipt>,
    ) -> Result<bool> {
        let insert = match kind {
            Kind::Session => insert_session,
            Kind::Map => insert_map,
        };
        self.write(|connection| {
            while !insert(connection, id, record, capacity as i64)? {
                if !expiry::purge(connection, kind)? {
                    return Ok(false);
                }
            }
            receipts::add(connection, receipt, None)?;
            Ok(true)
        })
    }

    fn get(&self, kind: Kind, id: Uuid) -> Result<Option<Vec<u8>>> {
        let sql = match kind {
            Kind::Session => "SELECT record FROM sessions WHERE id = ? AND expires_at > ?",
            Kind::Map => {
                "SELECT record FROM maps JOIN map_records USING (id) WHERE id = ? AND expires_at > ?"
            }
        };
        self.read(|connection| {
            let mut select = connection.prepare_cached(sql)?;
            Ok(select
                .query_row(params![id.as_bytes(), now_ms()], |row| row.get(0))
                .optional()?)
        })
    }

    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool> {
        let sql = "UPDATE sessions SET turn = ?, expires_at = ?, record = ?
            WHERE id = ? AND turn = ? AND expires_at > ?";
        let values = params![
            record.turn,
            record.expires_at_ms,
            record.bytes,
            id.as_bytes(),
            turn,
            now_ms()
        ];
        self.write(|connection| Ok(connection.prepare_cached(sql)?.execute(values)? == 1))
    }

    fn delete(&self, kind: Kind, id: Uuid, receipt: Option<&Receipt>) -> Result<bool> {
        let sql = match kind {
            Kind::Session => "DELETE FROM sessions WHERE id = ? AND expires_at > ?",
            Kind::Map => "DELETE FROM maps WHERE id = ? AND expires_at > ?",
        };
        let values = params![id.as_bytes(), now_ms()];
        self.write(|connection| {
            let was_there = connection.prepare_cached(sql)?.execute(values)? == 1;
            receipts::add(connection, receipt.filter(|_| was_there), None)?;
            Ok(was_there)
        })
    }

    fn find_receipt(&self, key: Uuid, _: Option<&str>) -> Result<Option<StoredReceipt>> {
        self.read(|connection| receipts::find(connection, key))
    }

    /// Writes only if it must, so that merely asking works while the file is locked.
    fn prolong(&self, kind: Kind, leases: &[Lease]) -> Result<Vec<Option<i64>>> {
        let expiries = self.read(|connection| expiry::of_each(connection, kind, leases))?;
        let is_too_soon = |(lease, expiry): (&Lease, &Option<i64>)| {
            expiry.is_some_and(|expiry| expiry < lease.until_ms)
        };
        if !leases.iter().zip(&expiries).any(is_too_soon) {
            return Ok(expiries);
        }
        self.write(|connection| {
            expiry::prolong(connection, kind, leases)?;
            expiry::of_each(connection, kind, leases)
        })
    }

    fn move_map_expiries(&self, change: &MapExpiries) -> Result<bool> {
        if !self.read(|connection| expiry::has_maps_among(connection, change))? {
            return Ok(false);
        }
        self.write(|connection| expiry::move_maps(connection, change))
    }

    fn usage(&self) -> Result<Usage> {
        let sql = "SELECT
            sessions - (SELECT count(*) FROM sessions WHERE review_at <= ?1 AND expires_at <= ?1),
            maps - (SELECT count(*) FROM maps WHERE expires_at <= ?1),
            map_bytes - (SELECT coalesce(sum(size), 0) FROM maps WHERE expires_at <= ?1)
            FROM tally";
        let (sessions, maps, bytes): (i64, i64, i64) = self
            .read(|connection| Ok(connection.query_row(sql, [now_ms()], |row| row.try_into())?))?;
        Ok(Usage::new(sessions as u64, maps as u64, bytes as u64))
    }

    fn try_a_write(&self) -> Result<()> {
        self.write(|connection| {
            Ok(connection.pragma_update(None, "application_id", APPLICATION_ID)?)
        })
    }

    fn name(&self) -> &'static str {
        if self.is_on_disk() {
            "sqlite"
        } else {
            "memory"
        }
    }

    fn parallel_calls(&self) -> usize {
        if self.is_on_disk() { THREADS } else { 1 }
    }

    fn purge_expired(&self) -> Result<bool> {
        let more = self.write(|connection| {
            Ok(expiry::purge(connection, Kind::Session)?
                | expiry::purge(connection, Kind::Map)?
                | receipts::purge(connection)?)
        })?;
        Ok(more || self.writer.alone(|connection| shrink_a_step(connection))?)
    }
}
