//! Group commit: writes that wait together share one transaction, and so one sync.
//!
//! The first write of a group opens the transaction and later commits it. Each write that gets the
//! connection meanwhile adds to that transaction. None of them returns before the commit has.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use rusqlite::Connection;

use super::room::Room;
use crate::store::error::Result;

/// While writes overlap, a group waits this long from the last commit for more of them.
const GATHERING: Duration = Duration::from_millis(1);
/// A group of this size has no need to wait.
const ENOUGH_WRITES: usize = 8;

pub(super) struct Writer {
    state: Mutex<State>,
    /// How many writes are waiting for the connection.
    arriving: AtomicUsize,
    /// Tells a group's first write that the group is complete, or has been ended.
    gathered: Condvar,
    /// A store in memory has none.
    room: Option<Room>,
}

struct State {
    connection: Connection,
    /// That of the open transaction.
    group: Option<Group>,
    gather_until: Instant,
}

struct Group {
    writes: usize,
    is_committed: Arc<OnceLock<bool>>,
}

impl Writer {
    pub fn new(connection: Connection, room: Option<Room>) -> Self {
        Self {
            state: Mutex::new(State {
                connection,
                group: None,
                gather_until: Instant::now(),
            }),
            arriving: AtomicUsize::new(0),
            gathered: Condvar::new(),
            room,
        }
    }

    /// Returns once the write is on the disk. If its group fails, it is tried again alone, since the
    /// fault may have been another's.
    pub fn in_group<T>(&self, write: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        self.arriving.fetch_add(1, SeqCst);
        let mut state = self.state.lock();
        self.arriving.fetch_sub(1, SeqCst);
        let is_first = state.group.is_none();
        if is_first {
            state
                .connection
                .prepare_cached("BEGIN IMMEDIATE")?
                .execute([])?;
        }
        let group = state.group.get_or_insert_with(|| Group {
            writes: 0,
            is_committed: Arc::default(),
        });
        group.writes += 1;
        let is_committed = group.is_committed.clone();

        let outcome = write(&state.connection);
        if outcome.is_err() {
            self.end_group(&mut state, false);
            drop(state);
            // It may have clashed with a write of the group, which has now been undone.
            return if is_first {
                outcome
            } else {
                self.in_transaction(write)
            };
        }
        if is_first {
            self.gather(&mut state, &is_committed);
        } else if self.is_complete(&state) {
            self.gathered.notify_all();
        }
        drop(state);
        if *is_committed.wait() {
            outcome
        } else {
            self.in_transaction(write)
        }
    }

    /// As `in_group`, with a transaction of its own.
    pub fn in_transaction<T>(&self, write: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        self.alone(|connection| {
            let transaction =
                connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
            let value = write(&transaction)?;
            self.take_room(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    /// Lends the connection with no transaction open.
    pub fn alone<T>(&self, task: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut state = self.state.lock();
        self.end_group(&mut state, true);
        task(&mut state.connection)
    }

    fn take_room(&self, transaction: &Connection) -> Result<()> {
        self.room
            .as_ref()
            .map_or(Ok(()), |room| room.take_for(transaction))
    }

    fn gather(&self, state: &mut MutexGuard<State>, is_committed: &OnceLock<bool>) {
        while is_committed.get().is_none() {
            if self.is_complete(state) {
                return self.end_group(state, true);
            }
            // A write that is arriving will wake this one.
            let until = state.gather_until.max(Instant::now() + GATHERING / 10);
            self.gathered.wait_until(state, until);
        }
    }

    /// Callers are as few as the store's threads, so no group can grow for ever.
    fn is_complete(&self, state: &State) -> bool {
        let is_enough = state
            .group
            .as_ref()
            .is_some_and(|group| group.writes >= ENOUGH_WRITES);
        self.arriving.load(SeqCst) == 0 && (is_enough || Instant::now() >= state.gather_until)
    }

    fn end_group(&self, state: &mut State, should_commit: bool) {
        let Some(group) = state.group.take() else {
            return;
        };
        let began = Instant::now();
        let run = |sql| state.connection.prepare_cached(sql)?.execute([]);
        let is_committed =
            should_commit && self.take_room(&state.connection).is_ok() && run("COMMIT").is_ok();
        if !state.connection.is_autocommit() {
            _ = run("ROLLBACK");
        }
        if group.writes > 1 || self.arriving.load(SeqCst) > 0 {
            state.gather_until = began + GATHERING;
        }
        _ = group.is_committed.set(is_committed);
        self.gathered.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_is_undone_and_fails_no_other() {
        let connection = Connection::open_in_memory().unwrap();
        connection
            .execute_batch("CREATE TABLE numbers (n UNIQUE)")
            .unwrap();
        let writer = Writer::new(connection, None);
        let write = |number: i64| {
            writer.in_group(|connection| {
                connection.execute("INSERT INTO numbers VALUES (?)", [number])?;
                let second = if number % 5 == 0 { number } else { -number };
                Ok(connection.execute("INSERT INTO numbers VALUES (?)", [second])?)
            })
        };
        std::thread::scope(|threads| {
            for thread in 0..16 {
                let numbers = (1..=50).map(move |step| 50 * thread + step);
                threads.spawn(move || {
                    numbers.for_each(|number| assert_eq!(write(number).is_ok(), number % 5 != 0))
                });
            }
        });
        let sql = "SELECT count(*), sum(n) FROM numbers";
        let totals =
            writer.alone(|connection| Ok(connection.query_row(sql, [], |row| row.try_into())?));
        assert_eq!(totals.ok(), Some((2 * 640_i64, 0_i64)));
    }

    #[test]
    fn a_write_is_refused_only_for_what_is_committed() {
        let connection = Connection::open_in_memory().unwrap();
        connection
            .execute_batch("CREATE TABLE numbers (n UNIQUE)")
            .unwrap();
        let writer = Writer::new(connection, None);
        let insert =
            |connection: &Connection| Ok(connection.execute("INSERT INTO numbers VALUES (1)", [])?);
        // The state in which the first write of a group waits for others.
        let mut state = writer.state.lock();
        state.connection.execute_batch("BEGIN").unwrap();
        insert(&state.connection).unwrap();
        state.group = Some(Group {
            writes: 1,
            is_committed: Arc::default(),
        });
        drop(state);

        assert_eq!(writer.in_group(insert).ok(), Some(1));
        assert!(writer.in_group(insert).is_err());
    }
}
