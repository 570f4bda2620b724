//! Giving the file's free pages back to the file system.

use rusqlite::Connection;

use crate::store::error::Result;

/// New records would soon fill this much again.
const KEPT_FREE_BYTES: i64 = 1 << 20;
/// A step moves no more than this, so that it fits in the log even when the disk is full.
const BYTES_A_STEP: i64 = 384 << 10;
/// Copying this much does not hold the store for long.
const MOST_REBUILT_BYTES: i64 = 4 << 20;

/// It takes effect in an empty database, or else at the next `VACUUM`.
pub(super) fn allow_shrinking(connection: &Connection) -> Result<()> {
    Ok(connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?)
}

/// Returns whether there may be more to give back.
pub(super) fn shrink_a_step(connection: &Connection) -> Result<bool> {
    let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
    let checkpoint = || connection.pragma(None, "wal_checkpoint", "PASSIVE", |_| Ok(()));
    let (page_bytes, free_pages) = (number("page_size")?, number("freelist_count")?);
    if free_pages * page_bytes <= KEPT_FREE_BYTES {
        return Ok(false);
    }
    checkpoint()?;
    if number("auto_vacuum")? != 0 {
        connection.pragma(
            None,
            "incremental_vacuum",
            BYTES_A_STEP / page_bytes,
            |_| Ok(()),
        )?;
    } else if (number("page_count")? - free_pages) * page_bytes <= MOST_REBUILT_BYTES {
        // A file from an earlier release can only be rebuilt whole, which copies what is in use.
        allow_shrinking(connection)?;
        connection.execute_batch("PRAGMA temp_store = MEMORY; VACUUM")?;
    } else {
        return Ok(false);
    }
    // The file is cut only when the log is written back to it.
    checkpoint()?;
    Ok(number("freelist_count")? < free_pages)
}
