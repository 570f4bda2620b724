//! The embedded store.

mod access;
mod schema;
mod space;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use uuid::Uuid;

use self::access::access_problem;
use self::schema::{APPLICATION_ID, migrate};
use self::space::shrink_a_step;
use super::interface::{
    Kind, Lease, MAP_OVERHEAD, PURGE_BATCH, Record, Result, Store, StoreError, Usage, now_ms,
};

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

pub(super) struct Sqlite {
    connection: Mutex<Connection>,
    name: &'static str,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        let store = Connection::open(path)
            .map_err(StoreError::from)
            .and_then(|connection| Self::initialize(connection, "sqlite"));
        store.map_err(|error| match access_problem(path) {
            Some(cause) => StoreError(format!("{error}; {cause}")),
            None => error,
        })
    }

    pub fn in_memory() -> Result<Self> {
        Self::initialize(Connection::open_in_memory()?, "memory")
    }

    fn initialize(mut connection: Connection, name: &'static str) -> Result<Self> {
        connection.busy_timeout(Duration::from_secs(2))?;
        // The file is judged before anything, even the journal mode, is written to it.
        migrate(&mut connection)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        // While an outside reader holds a snapshot, the log can only grow. This shrinks it again.
        connection.pragma_update(None, "journal_size_limit", 8 << 20)?;
        Ok(Self {
            connection: Mutex::new(connection),
            name,
        })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn purge(connection: &Connection, kind: Kind) -> Result<bool> {
    match kind {
        Kind::Session => purge_sessions(connection),
        Kind::Map => purge_maps(connection),
    }
}

/// Deletes a batch of the sessions that are due for review. Those that have been stepped since get
/// a later date.
fn purge_sessions(connection: &Connection) -> Result<bool> {
    const DUE: &str = "rowid IN (SELECT rowid FROM sessions WHERE review_at <= ?1 LIMIT ?2)";
    let values = [now_ms(), PURGE_BATCH as i64];
    let delete = format!("DELETE FROM sessions WHERE expires_at <= ?1 AND {DUE}");
    let put_off =
        format!("UPDATE sessions SET review_at = expires_at WHERE expires_at > ?1 AND {DUE}");
    Ok(connection.execute(&delete, values)? + connection.execute(&put_off, values)? > 0)
}

/// Only a few at a time, since each may be large.
fn purge_maps(connection: &Connection) -> Result<bool> {
    let sql =
        "DELETE FROM maps WHERE rowid IN (SELECT rowid FROM maps WHERE expires_at <= ? LIMIT 8)";
    Ok(connection.execute(sql, [now_ms()])? > 0)
}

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

fn insert_map(
    connection: &mut Connection,
    id: Uuid,
    record: &Record,
    capacity: i64,
) -> Result<bool> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let sql = "INSERT INTO maps SELECT ?1, ?2, ?3 FROM tally
        WHERE map_bytes + ?3 + (maps + 1) * ?5 <= ?4";
    let values = params![
        id.as_bytes(),
        record.expires_at_ms,
        record.bytes.len() as i64,
        capacity,
        MAP_OVERHEAD as i64
    ];
    if transaction.execute(sql, values)? == 0 {
        return Ok(false);
    }
    transaction.execute(
        "INSERT INTO map_records VALUES (?, ?)",
        params![id.as_bytes(), record.bytes],
    )?;
    transaction.commit()?;
    Ok(true)
}

/// Writes only if it must, so that merely asking works while the file is locked.
fn prolong_map(connection: &Connection, lease: &Lease) -> Result<Option<i64>> {
    let id = lease.id.as_bytes();
    let mut select =
        connection.prepare_cached("SELECT expires_at FROM maps WHERE id = ? AND expires_at > ?")?;
    let expiry = select
        .query_row(params![id, now_ms()], |row| row.get(0))
        .optional()?;
    if expiry.is_none_or(|expiry| expiry >= lease.until_ms) {
        return Ok(expiry);
    }
    let mut update = connection
        .prepare_cached("UPDATE maps SET expires_at = max(expires_at, ?) WHERE id = ?")?;
    Ok((update.execute(params![lease.until_ms, id])? == 1).then_some(lease.until_ms))
}

impl Store for Sqlite {
    fn create(&self, kind: Kind, id: Uuid, record: &Record, capacity: u64) -> Result<bool> {
        let mut connection = self.connection();
        loop {
            let is_inserted = match kind {
                Kind::Session => insert_session(&connection, id, record, capacity as i64)?,
                Kind::Map => insert_map(&mut connection, id, record, capacity as i64)?,
            };
            if is_inserted || !purge(&connection, kind)? {
                return Ok(is_inserted);
            }
        }
    }

    fn get(&self, kind: Kind, id: Uuid) -> Result<Option<Vec<u8>>> {
        let connection = self.connection();
        let mut select = connection.prepare_cached(match kind {
            Kind::Session => "SELECT record FROM sessions WHERE id = ? AND expires_at > ?",
            Kind::Map => "SELECT record FROM maps JOIN map_records USING (id) WHERE id = ? AND expires_at > ?",
        })?;
        Ok(select
            .query_row(params![id.as_bytes(), now_ms()], |row| row.get(0))
            .optional()?)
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
        Ok(self.connection().prepare_cached(sql)?.execute(values)? == 1)
    }

    fn delete(&self, kind: Kind, id: Uuid) -> Result<bool> {
        let sql = match kind {
            Kind::Session => "DELETE FROM sessions WHERE id = ? AND expires_at > ?",
            Kind::Map => "DELETE FROM maps WHERE id = ? AND expires_at > ?",
        };
        Ok(self
            .connection()
            .prepare_cached(sql)?
            .execute(params![id.as_bytes(), now_ms()])?
            == 1)
    }

    fn prolong(&self, leases: &[Lease]) -> Result<Vec<Option<i64>>> {
        let connection = self.connection();
        leases
            .iter()
            .map(|lease| prolong_map(&connection, lease))
            .collect()
    }

    fn usage(&self) -> Result<Usage> {
        let sql = "SELECT
            sessions - (SELECT count(*) FROM sessions WHERE review_at <= ?1 AND expires_at <= ?1),
            maps - (SELECT count(*) FROM maps WHERE expires_at <= ?1),
            map_bytes - (SELECT coalesce(sum(size), 0) FROM maps WHERE expires_at <= ?1)
            FROM tally";
        let counts: (i64, i64, i64) = self
            .connection()
            .query_row(sql, [now_ms()], |row| row.try_into())?;
        Ok(Usage::new(
            counts.0 as u64,
            counts.1 as u64,
            counts.2 as u64,
        ))
    }

    fn try_a_write(&self) -> Result<()> {
        Ok(self
            .connection()
            .pragma_update(None, "application_id", APPLICATION_ID)?)
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn parallel_calls(&self) -> usize {
        1
    }

    fn purge_expired(&self) -> Result<bool> {
        let connection = self.connection();
        let more_sessions = purge(&connection, Kind::Session)?;
        let more_maps = purge(&connection, Kind::Map)?;
        Ok(more_sessions || more_maps || shrink_a_step(&connection)?)
    }
}
