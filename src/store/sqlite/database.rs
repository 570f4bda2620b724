//! An open database: one connection that writes, and one that reads.

use std::path::Path;
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode};

use super::access::{access_problem, create_for_its_owner};
use super::room::{Room, rewind_log};
use super::schema::migrate;
use super::writer::Writer;
use crate::store::error::{Result, StoreError};

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

pub(in crate::store) struct Sqlite {
    /// It sees only what is on the disk, and does not wait for a sync. A store in memory has none.
    reader: Option<Mutex<Connection>>,
    pub(super) writer: Writer,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        create_for_its_owner(path);
        Self::of_file(path).map_err(|error| match (access_problem(path), &error) {
            (Some(cause), _) => StoreError::Other(format!("{error}; {cause}")),
            (None, StoreError::Disk(_)) => StoreError::Other(format!(
                "{error}; most likely the disk is full, or a quota is used up"
            )),
            (None, _) => error,
        })
    }

    fn of_file(path: &Path) -> Result<Self> {
        let connect = || {
            let connection = Connection::open(path)?;
            connection.busy_timeout(Duration::from_secs(2))?;
            Result::Ok(connection)
        };
        let mut connection = connect()?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        // On macOS, a plain sync stops at the drive's cache.
        connection.pragma_update(None, "fullfsync", true)?;
        // The file is judged before anything, even the journal mode, is written to it.
        migrate(&mut connection)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        // While an outside reader holds a snapshot, the log can only grow. This shrinks it again.
        connection.pragma_update(None, "journal_size_limit", 8 << 20)?;
        let room = Room::for_database(&connection, path)?;
        Ok(Self {
            writer: Writer::new(connection, Some(room)),
            reader: Some(Mutex::new(connect()?)),
        })
    }

    pub fn in_memory() -> Result<Self> {
        let mut connection = Connection::open_in_memory()?;
        migrate(&mut connection)?;
        Ok(Self {
            writer: Writer::new(connection, None),
            reader: None,
        })
    }

    pub(super) fn is_on_disk(&self) -> bool {
        self.reader.is_some()
    }

    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        match &self.reader {
            Some(reader) => query(&reader.lock()),
            None => self.writer.alone(|connection| query(connection)),
        }
    }

    pub(super) fn write<T>(&self, write: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        if !self.is_on_disk() {
            return self.writer.in_transaction(write);
        }
        match self.writer.in_group(&write) {
            Err(StoreError::Disk(_)) => {
                self.writer.alone(|connection| rewind_log(connection))?;
                self.writer.in_transaction(write)
            }
            outcome => outcome,
        }
    }
}
