//! The database's formats, and the way from each to the next.

use rusqlite::{Connection, TransactionBehavior};

use super::space::allow_shrinking;
use crate::store::error::{Result, StoreError};

/// Marks the file as ours: "WAYF".
pub(super) const APPLICATION_ID: i32 = 0x5741_5946;

/// Each makes its format out of the one before. Add to the end, and never edit one.
const MIGRATIONS: [&str; 5] = [FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4, FORMAT_5];

/// Triggers keep the tally, so that the cap needs no count of rows. `review_at` is never after
/// `expires_at`. Indexing it in that one's place spares each step two of three page writes.
const FORMAT_1: &str = "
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

/// A map's bytes have a table of their own, so that prolonging its life does not touch them.
const FORMAT_2: &str = "
    CREATE TABLE maps (
        id BLOB PRIMARY KEY,
        expires_at INTEGER NOT NULL,
        size INTEGER NOT NULL
    );
    CREATE INDEX maps_by_expiry ON maps (expires_at);
    CREATE TABLE map_records (id BLOB PRIMARY KEY, record BLOB NOT NULL);
    ALTER TABLE tally ADD COLUMN maps INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tally ADD COLUMN map_bytes INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER map_added AFTER INSERT ON maps BEGIN
        UPDATE tally SET maps = maps + 1, map_bytes = map_bytes + new.size;
    END;
    CREATE TRIGGER map_removed AFTER DELETE ON maps BEGIN
        UPDATE tally SET maps = maps - 1, map_bytes = map_bytes - old.size;
        DELETE FROM map_records WHERE id = old.id;
    END;";

/// Named maps. `last_version` is the highest that a deleted one had.
const FORMAT_3: &str = "
    CREATE TABLE named_maps (
        name TEXT PRIMARY KEY,
        version INTEGER NOT NULL,
        stamp INTEGER NOT NULL,
        base_version INTEGER NOT NULL,
        base_size INTEGER NOT NULL,
        log_size INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE map_bases (name TEXT PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE map_changes (
        name TEXT NOT NULL,
        version INTEGER NOT NULL,
        parent_stamp INTEGER NOT NULL,
        record BLOB NOT NULL,
        PRIMARY KEY (name, version)
    ) WITHOUT ROWID;
    ALTER TABLE tally ADD COLUMN last_version INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER named_added AFTER INSERT ON named_maps BEGIN
        UPDATE tally SET maps = maps + 1, map_bytes = map_bytes + new.base_size + new.log_size;
    END;
    CREATE TRIGGER named_changed AFTER UPDATE ON named_maps BEGIN
        UPDATE tally SET map_bytes = map_bytes + new.base_size + new.log_size - old.base_size - old.log_size;
    END;
    CREATE TRIGGER named_removed AFTER DELETE ON named_maps BEGIN
        UPDATE tally SET maps = maps - 1, map_bytes = map_bytes - old.base_size - old.log_size,
            last_version = max(last_version, old.version);
        DELETE FROM map_bases WHERE name = old.name;
        DELETE FROM map_changes WHERE name = old.name;
    END;";

/// Versions never repeat, so a change names its parent by version. Writers take turns.
const FORMAT_4: &str = "
    ALTER TABLE map_changes RENAME COLUMN parent_stamp TO parent;
    UPDATE map_changes SET parent = version - 1;
    ALTER TABLE named_maps DROP COLUMN stamp;
    ALTER TABLE named_maps ADD COLUMN replay_cost INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE named_maps ADD COLUMN turn_ticket TEXT NOT NULL DEFAULT '';
    ALTER TABLE named_maps ADD COLUMN turn_until INTEGER NOT NULL DEFAULT 0;";

/// Receipts of the writes that came with an idempotency key.
const FORMAT_5: &str = "
    CREATE TABLE receipts (
        key BLOB PRIMARY KEY,
        expires_at INTEGER NOT NULL,
        version INTEGER,
        record BLOB NOT NULL
    );
    CREATE INDEX receipts_by_expiry ON receipts (expires_at);
    ALTER TABLE tally ADD COLUMN receipts INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER receipt_added AFTER INSERT ON receipts BEGIN UPDATE tally SET receipts = receipts + 1; END;
    CREATE TRIGGER receipt_removed AFTER DELETE ON receipts BEGIN UPDATE tally SET receipts = receipts - 1; END;";

/// Brings an empty or older database to the latest format, all at once or not at all.
pub(super) fn migrate(connection: &mut Connection) -> Result<()> {
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(StoreError::Other("the file is read-only".to_owned()));
    }
    if connection.pragma_query_value(None, "page_count", |row| row.get::<_, i64>(0))? == 0 {
        allow_shrinking(connection)?;
    }
    // It writes only if it must, so that a full disk does not stop start-up.
    if missing_migrations(connection)?.is_empty() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in missing_migrations(&transaction)? {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
    Ok(transaction.commit()?)
}

fn missing_migrations(connection: &Connection) -> Result<&'static [&'static str]> {
    // One query, since another process may be migrating it.
    let sql = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    let (owner, format, tables): (i32, i32, i32) =
        connection.query_row(sql, [], |row| row.try_into())?;
    let is_new = (owner, format, tables) == (0, 0, 0);
    if owner != APPLICATION_ID && !is_new {
        return Err(StoreError::Other(
            "the database belongs to another program".to_owned(),
        ));
    }
    MIGRATIONS.get(format as usize..).ok_or_else(|| {
        StoreError::Other(format!(
            "the database is in format {format}, and this release reads up to {}; use a newer Wayfare",
            MIGRATIONS.len()
        ))
    })
}
