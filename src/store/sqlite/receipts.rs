//! Receipts. Each is added in the transaction of its write, so an error here undoes that.

use rusqlite::{Connection, OptionalExtension, params};
use uuid::Uuid;

use crate::store::error::{Result, StoreError};
use crate::store::interface::{PURGE_BATCH, now_ms};
use crate::store::receipt::{RECEIPT_LIFE_MS, Receipt, StoredReceipt};

pub(super) fn find(connection: &Connection, key: Uuid) -> Result<Option<StoredReceipt>> {
    let mut select =
        connection.prepare_cached("SELECT version, record FROM receipts WHERE key = ?")?;
    let found = select.query_row([key.as_bytes()], |row| {
        Ok(StoredReceipt {
            version: row.get::<_, Option<i64>>(0)?.map(i64::cast_unsigned),
            record: row.get(1)?,
        })
    });
    Ok(found.optional()?)
}

pub(super) fn add(
    connection: &Connection,
    receipt: Option<&Receipt>,
    version: Option<u64>,
) -> Result<()> {
    let Some(Receipt {
        key,
        record,
        capacity,
    }) = receipt
    else {
        return Ok(());
    };
    if find(connection, *key)?.is_some() {
        return Err(StoreError::KeyTaken);
    }
    let mut insert = connection
        .prepare_cached("INSERT INTO receipts SELECT ?, ?, ?, ? FROM tally WHERE receipts < ?")?;
    let (expiry, version) = (now_ms() + RECEIPT_LIFE_MS, version.map(u64::cast_signed));
    let most = i64::try_from(*capacity).unwrap_or(i64::MAX);
    while insert.execute(params![key.as_bytes(), expiry, version, record, most])? == 0 {
        if !purge(connection)? {
            return Err(StoreError::TooManyKeys(*capacity));
        }
    }
    Ok(())
}

/// Returns whether there may be more.
pub(super) fn purge(connection: &Connection) -> Result<bool> {
    let sql = "DELETE FROM receipts WHERE rowid IN (SELECT rowid FROM receipts WHERE expires_at <= ? LIMIT ?)";
    Ok(connection.execute(sql, [now_ms(), PURGE_BATCH as i64])? > 0)
}
