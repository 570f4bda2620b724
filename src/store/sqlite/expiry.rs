//! When records expire, and deleting those that have.

use rusqlite::{Connection, OptionalExtension, params};

use crate::store::error::Result;
use crate::store::interface::{Kind, Lease, MapExpiries, PURGE_BATCH, now_ms};

fn table(kind: Kind) -> &'static str {
    match kind {
        Kind::Session => "sessions",
        Kind::Map => "maps",
    }
}

/// `None` for a record that is gone.
pub(super) fn of_each(
    connection: &Connection,
    kind: Kind,
    leases: &[Lease],
) -> Result<Vec<Option<i64>>> {
    let sql = format!(
        "SELECT expires_at FROM {} WHERE id = ? AND expires_at > ?",
        table(kind)
    );
    let mut select = connection.prepare_cached(&sql)?;
    let expiry = |lease: &Lease| {
        Ok(select
            .query_row(params![lease.id.as_bytes(), now_ms()], |row| row.get(0))
            .optional()?)
    };
    leases.iter().map(expiry).collect()
}

pub(super) fn prolong(connection: &Connection, kind: Kind, leases: &[Lease]) -> Result<()> {
    let sql = format!(
        "UPDATE {} SET expires_at = ?1 WHERE id = ?2 AND expires_at BETWEEN ?3 AND ?1",
        table(kind)
    );
    let mut update = connection.prepare_cached(&sql)?;
    for lease in leases {
        update.execute(params![lease.until_ms, lease.id.as_bytes(), now_ms() + 1])?;
    }
    Ok(())
}

pub(super) fn has_maps_among(connection: &Connection, change: &MapExpiries) -> Result<bool> {
    let mut select =
        connection.prepare_cached("SELECT 1 FROM maps WHERE expires_at BETWEEN ? AND ?")?;
    Ok(select.exists([change.among_ms.start(), change.among_ms.end()])?)
}

/// Returns whether there may be more.
pub(super) fn move_maps(connection: &Connection, change: &MapExpiries) -> Result<bool> {
    let sql = "UPDATE maps SET expires_at = ?
        WHERE rowid IN (SELECT rowid FROM maps WHERE expires_at BETWEEN ? AND ? LIMIT ?)";
    let values = [
        change.to_ms,
        *change.among_ms.start(),
        *change.among_ms.end(),
        PURGE_BATCH as i64,
    ];
    Ok(connection.execute(sql, values)? > 0)
}

/// Returns whether there may be more.
pub(super) fn purge(connection: &Connection, kind: Kind) -> Result<bool> {
    match kind {
        Kind::Session => purge_sessions(connection),
        Kind::Map => purge_maps(connection),
    }
}

/// Deletes a batch of the sessions that are due for review. Those that have been used since get a
/// later date.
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
