//! Lander sessions in a store. Every call here blocks.

mod record;
mod session;
mod store;

use std::time::Duration;

use jiff::Timestamp;
use uuid::Uuid;

use self::session::Applied;
pub(crate) use self::session::{Action, Search, Session, Step};
pub(crate) use self::store::StoreError;
use self::store::{Record, Store};
use crate::solver::lander::{Flight, Frame};
use crate::solver::{self, Cancel};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error(
        "There is no such session. It may have expired, or be on a replica that does not share \
         this one's store."
    )]
    NotFound,
    #[error("The session is at turn {turn}, not {expected}. Read it again, and step from there.")]
    TurnConflict { expected: u32, turn: u32 },
    #[error(
        "The flight ended at turn {turn} as {status}. Fork it at an earlier turn, or start a new \
         session."
    )]
    FlightOver { turn: u32, status: &'static str },
    #[error(
        "The store holds its limit of {0} sessions. Delete some, wait for them to expire, or \
         raise --max-sessions."
    )]
    TooMany(u64),
    #[error(
        "The session is stored in format {found}, and this release reads up to {known}. Use a \
         newer Wayfare."
    )]
    NewerFormat { found: u8, known: u8 },
    #[error("The session's stored record is damaged.")]
    Damaged,
    #[error("The step needs a new plan, and may not search on this thread.")]
    NeedsSearch,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Solver(#[from] solver::Error),
}

type Result<T> = std::result::Result<T, SessionError>;

/// Parses a session id. What is not one names no session.
pub(crate) fn parse_id(text: &str) -> Result<Uuid> {
    Uuid::try_parse(text).map_err(|_| SessionError::NotFound)
}

pub(crate) struct Sessions {
    store: Box<dyn Store>,
    lifetime: Duration,
    capacity: u64,
}

impl Sessions {
    /// `location` is an SQLite file, `memory`, or a Valkey URL.
    pub fn open(
        location: &str,
        lifetime: Duration,
        capacity: u64,
    ) -> std::result::Result<Self, StoreError> {
        Ok(Self {
            store: store::open(location)?,
            lifetime,
            capacity,
        })
    }

    pub fn create(&self, flight: Flight) -> Result<(Uuid, Session)> {
        self.insert(Session::new(flight, self.expiry()))
    }

    pub fn get(&self, id: Uuid) -> Result<Session> {
        record::decode(&self.store.get(id)?.ok_or(SessionError::NotFound)?)
    }

    pub fn delete(&self, id: Uuid) -> Result<()> {
        match self.get(id) {
            // A record from a newer release is not this one's to remove, but a damaged one is.
            Ok(_) | Err(SessionError::Damaged) => self
                .store
                .delete(id)?
                .then_some(())
                .ok_or(SessionError::NotFound),
            Err(error) => Err(error),
        }
    }

    /// Copies a session as it is now, or as it was at `turn`.
    pub fn fork(&self, id: Uuid, turn: Option<u32>) -> Result<(Uuid, Session)> {
        let parent = self.get(id)?;
        let now = parent.flight.turn;
        let turn = turn.unwrap_or(parent.flight.turn);
        if turn > now {
            let message =
                format!("The session is at turn {now}, so it cannot be forked at turn {turn}.");
            return Err(solver::Error::request("turn", message).into());
        }
        self.insert(Session {
            expires_at: self.expiry(),
            ..parent.copy_at(turn)
        })
    }

    /// Applies `step` whole or not at all. Returns the flight after it, and the frames that it
    /// flew.
    pub fn step(
        &self,
        id: Uuid,
        step: &Step,
        search: Search,
        cancel: &Cancel,
    ) -> Result<(Flight, Vec<Frame>)> {
        loop {
            let mut session = self.get(id)?;
            let turn = session.flight.turn;
            let frames = match session.apply(step, search, cancel)? {
                Applied::Repeated(frames) => return Ok((session.flight, frames)),
                Applied::Flown(frames) => frames,
            };
            session.expires_at = self.expiry();
            cancel.check()?;
            // Only a write that surely did not happen goes round again. One that failed may have
            // happened.
            if self.store.replace_if(id, turn, &entry(&session))? {
                return Ok((session.flight, frames));
            }
        }
    }

    /// How many threads can usefully call the store at once.
    pub fn parallel_calls(&self) -> usize {
        self.store.parallel_calls()
    }

    /// How many sessions are alive. An answer also shows that the store is up.
    pub fn count(&self) -> std::result::Result<u64, StoreError> {
        self.store.count()
    }

    /// Frees the room of some expired sessions. Returns whether there may be more.
    pub fn purge_expired(&self) -> std::result::Result<bool, StoreError> {
        self.store.purge_expired()
    }

    fn insert(&self, session: Session) -> Result<(Uuid, Session)> {
        let id = Uuid::new_v4();
        let created = self.store.create(id, &entry(&session), self.capacity)?;
        created
            .then_some((id, session))
            .ok_or(SessionError::TooMany(self.capacity))
    }

    /// In whole milliseconds, as it is stored.
    fn expiry(&self) -> Timestamp {
        Timestamp::from_millisecond(store::now_ms() + self.lifetime.as_millis() as i64)
            .unwrap_or(Timestamp::MAX)
    }
}

fn entry(session: &Session) -> Record {
    Record {
        turn: session.flight.turn,
        expires_at_ms: session.expires_at.as_millisecond(),
        record: record::encode(session),
    }
}
