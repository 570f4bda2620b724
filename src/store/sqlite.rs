//! The embedded store.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use uuid::Uuid;

use super::access::access_problem;
use super::interface::{PURGE_BATCH, Record, Result, Store, StoreError, Usage, now_ms};

/// Marks the file as ours: "WAYF".
const APPLICATION_ID: i32 = 0x5741_5946;
const SCHEMA_VERSION: i32 = 1;

/// Triggers keep the tally, so that the cap needs no count of rows. `review_at` is never after
/// `expires_at`. Indexing it in that one's place spares each step two of three page writes.
const SCHEMA: &str = "
    CREATE TABLE sessions (
        id BLOB PRIMARY KEY,
        turn INTEGER NOT NULL,
        expires_at INTEGER NOT NULL,
        review_at INTEGER NOT NULL,
        record BLOB NOT NULL
    );
    CREATE INDEX sessions_by_review ON sessions (review_at);
    CREATE TRIGGER shortened AFTER UPDATE OF expires_at ON sessions WHEN new.expires_at < new.review_at
        BEGIN UPDATE sessions SET review_at = new.expires_at WHERE rowid = new.rowid; END;
    CREATE TABLE tally (sessions INTEGER NOT NULL);
    INSERT INTO tally VALUES (0);
    CREATE TRIGGER added AFTER INSERT ON sessions BEGIN UPDATE tally SET sessions = sessions + 1; END;
    CREATE TRIGGER removed AFTER DELETE ON sessions BEGIN UPDATE tally SET sessions = sessions - 1; END;";

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

pub(super) struct Sqlite {
    connection: Mutex<Connection>,
    kind: &'static str,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        let store = Connection::open(path)
            .map_err(StoreError::from)
            .and_then(|connection| Self::prepare(connection, "sqlite"));
        store.map_err(|error| match access_problem(path) {
            Some(cause) => StoreError(format!("{error}; {cause}")),
            None => error,
        })
    }

    pub fn in_memory() -> Result<Self> {
        Self::prepare(Connection::open_in_memory()?, "memory")
    }

    fn prepare(mut connection: Connection, kind: &'static str) -> Result<Self> {
        connection.busy_timeout(Duration::from_secs(2))?;
        // The file is judged before anything, even the journal mode, is written to it.
        prepare_schema(&mut connection)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        // While an outside reader holds a snapshot, the log can only grow. This shrinks it again.
        connection.pragma_update(None, "journal_size_limit", 8 << 20)?;
        Ok(Self {
            connection: Mutex::new(connection),
            kind,
        })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn prepare_schema(connection: &mut Connection) -> Result<()> {
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(StoreError("the file is read-only".to_owned()));
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i32>(0));
    let owner = number("PRAGMA application_id")?;
    let version = number("PRAGMA user_version")?;
    if owner != APPLICATION_ID
        && (owner != 0 || version != 0 || number("SELECT count(*) FROM sqlite_schema")? > 0)
    {
        return Err(StoreError(
            "the database belongs to another program".to_owned(),
        ));
    }
    if version > SCHEMA_VERSION {
        let message = format!(
            "the database is in format {version}, and this release reads up to {SCHEMA_VERSION}; \
             use a newer Wayfare"
        );
        return Err(StoreError(message));
    }
    if owner != APPLICATION_ID {
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    }
    Ok(transaction.commit()?)
}

/// Deletes a batch of the sessions that are due for review. Those that have been stepped since get
/// a later date.
fn purge_expired(connection: &Connection) -> Result<bool> {
    const DUE: &str = "rowid IN (SELECT rowid FROM sessions WHERE review_at <= ?1 LIMIT ?2)";
    let values = [now_ms(), PURGE_BATCH as i64];
    let deleted = connection.execute(
        &format!("DELETE FROM sessions WHERE expires_at <= ?1 AND {DUE}"),
        values,
    )?;
    let put_off = connection.execute(
        &format!("UPDATE sessions SET review_at = expires_at WHERE expires_at > ?1 AND {DUE}"),
        values,
    )?;
    Ok(deleted + put_off > 0)
}

impl Store for Sqlite {
    fn create(&self, id: Uuid, record: &Record, capacity: u64) -> Result<bool> {
        let connection = self.connection();
        let mut insert = connection.prepare_cached(
            "INSERT INTO sessions SELECT ?1, ?2, ?3, ?3, ?4 FROM tally WHERE sessions < ?5",
        )?;
        while insert.execute(params![
            id.as_bytes(),
            record.turn,
            record.expires_at_ms,
            record.bytes,
            capacity as i64
        ])? == 0
        {
            if !purge_expired(&connection)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn get(&self, id: Uuid) -> Result<Option<Vec<u8>>> {
        let connection = self.connection();
        let mut select = connection
            .prepare_cached("SELECT record FROM sessions WHERE id = ? AND expires_at > ?")?;
        Ok(select
            .query_row(params![id.as_bytes(), now_ms()], |row| row.get(0))
            .optional()?)
    }

    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool> {
        let sql = "UPDATE sessions SET turn = ?, expires_at = ?, record = ? WHERE id = ? AND turn = ? AND expires_at > ?";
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

    fn delete(&self, id: Uuid) -> Result<bool> {
        let sql = "DELETE FROM sessions WHERE id = ? AND expires_at > ?";
        Ok(self
            .connection()
            .prepare_cached(sql)?
            .execute(params![id.as_bytes(), now_ms()])?
            == 1)
    }

    fn usage(&self) -> Result<Usage> {
        let sql = "SELECT sessions - (SELECT count(*) FROM sessions WHERE review_at <= ?1 AND expires_at <= ?1) FROM tally";
        let sessions: i64 = self
            .connection()
            .query_row(sql, [now_ms()], |row| row.get(0))?;
        Ok(Usage {
            sessions: sessions as u64,
        })
    }

    fn try_a_write(&self) -> Result<()> {
        Ok(self
            .connection()
            .pragma_update(None, "application_id", APPLICATION_ID)?)
    }

    fn kind(&self) -> &'static str {
        self.kind
    }

    fn parallel_calls(&self) -> usize {
        1
    }

    fn purge_expired(&self) -> Result<bool> {
        purge_expired(&self.connection())
    }
}
