//! Staying able to delete when the disk is full.
//!
//! Even a deletion must first be written to the log. The log's own room can be used again, but only
//! once its pages have been copied to the database. So no commit may leave pages in the log that the
//! database has no room for.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use rusqlite::Connection;

use crate::store::error::{Result, StoreError};

/// Enough to delete the largest map, or for one step of shrinking.
const LEAST_LOG_BYTES: u64 = 1 << 20;

/// The database's file. It must outlive the connections, since closing it would drop their locks.
pub(super) struct Room {
    file: File,
    page_bytes: u64,
}

impl Room {
    /// It also takes the log's least room, if the disk has that.
    pub fn for_database(connection: &Connection, path: &Path) -> Result<Self> {
        let open = |path: &Path| File::options().write(true).open(path);
        // The first read makes the log.
        page_count(connection)?;
        let log = format!("{}-wal", connection.path().unwrap_or_default());
        _ = open(log.as_ref()).and_then(|log| grow(&log, LEAST_LOG_BYTES));
        let page_bytes: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        Ok(Self {
            file: open(path).map_err(|error| StoreError::Other(error.to_string()))?,
            page_bytes: page_bytes.into(),
        })
    }

    /// Takes the room that the open transaction's pages will need.
    pub fn take_for(&self, transaction: &Connection) -> Result<()> {
        use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match grow(&self.file, page_count(transaction)? * self.page_bytes) {
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) => {
                Err(StoreError::Disk(format!("the disk is full: {error}")))
            }
            // Some file systems cannot set room aside.
            _ => Ok(()),
        }
    }
}

/// Lets the next write begin at the start of the log. It waits for readers.
pub(super) fn rewind_log(connection: &Connection) -> Result<()> {
    Ok(connection.pragma(None, "wal_checkpoint", "RESTART", |_| Ok(()))?)
}

fn page_count(connection: &Connection) -> Result<u64> {
    let mut select = connection.prepare_cached("PRAGMA page_count")?;
    Ok(select.query_row([], |row| row.get::<_, u32>(0))?.into())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn grow(file: &File, wanted_bytes: u64) -> io::Result<()> {
    use rustix::fs::{FallocateFlags, fallocate};
    let bytes = file.metadata()?.len();
    if bytes < wanted_bytes {
        fallocate(file, FallocateFlags::empty(), bytes, wanted_bytes - bytes)?;
    }
    Ok(())
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn grow(_: &File, _: u64) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
