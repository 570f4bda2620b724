//! Sessions by their ids.
//!
//! A step stores its new expiry. A read only queues that, so it never waits for a write.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::Notify;
use uuid::Uuid;

use super::error::SessionError;
use super::record;
use super::session::{Session, Stepped};
use crate::store::{self, Kind, Lease, Receipt, Record, Store};

type Result<T> = std::result::Result<T, SessionError>;

/// Parses a session id. What is not one names no session.
pub(crate) fn parse_id(text: &str) -> Result<Uuid> {
    Uuid::try_parse(text).map_err(|_| SessionError::NotFound)
}

pub(crate) struct Sessions {
    store: Arc<dyn Store>,
    lifetime: Duration,
    capacity: u64,
    /// The expiries that reads have promised, and the store has not been told of.
    promised_ms: Mutex<HashMap<Uuid, i64>>,
    was_read: Notify,
}

impl Sessions {
    pub fn new(store: Arc<dyn Store>, lifetime: Duration, capacity: u64) -> Self {
        Self {
            store,
            lifetime,
            capacity,
            promised_ms: Mutex::default(),
            was_read: Notify::new(),
        }
    }

    /// Gives the session its id and its expiry, from which any receipt is then made.
    pub fn create(
        &self,
        mut session: Session,
        receipt: impl FnOnce(Uuid, &Session) -> Option<Receipt>,
    ) -> Result<(Uuid, Session)> {
        let id = Uuid::new_v4();
        session.expires_at = self.expiry();
        let (record, receipt) = (stored(&session), receipt(id, &session));
        if !self
            .store
            .create(Kind::Session, id, &record, self.capacity, receipt.as_ref())?
        {
            return Err(SessionError::TooMany(self.capacity));
        }
        Ok((id, session))
    }

    pub fn get(&self, id: Uuid) -> Result<Session> {
        record::decode(
            &self
                .store
                .get(Kind::Session, id)?
                .ok_or(SessionError::NotFound)?,
        )
    }

    /// As `get`, and renews it.
    pub fn read(&self, id: Uuid) -> Result<Session> {
        let mut session = self.get(id)?;
        session.expires_at = self.expiry();
        self.promised_ms
            .lock()
            .insert(id, session.expires_at.as_millisecond());
        self.was_read.notify_one();
        Ok(session)
    }

    /// Waits until there may be something to `renew`.
    pub async fn await_reads(&self) {
        self.was_read.notified().await;
    }

    /// Stores up to `most` of the promised expiries. Returns whether there may be more.
    pub fn renew(&self, most: usize) -> Result<bool> {
        let lease = |(id, until_ms)| Lease { id, until_ms };
        let leases: Vec<Lease> = self
            .promised_ms
            .lock()
            .extract_if(|_, _| true)
            .take(most)
            .map(lease)
            .collect();
        if !leases.is_empty()
            && let Err(error) = self.store.prolong(Kind::Session, &leases)
        {
            let mut promised = self.promised_ms.lock();
            for Lease { id, until_ms } in leases {
                promised.entry(id).or_insert(until_ms);
            }
            return Err(error.into());
        }
        Ok(leases.len() == most)
    }

    pub fn delete(&self, id: Uuid, receipt: Option<&Receipt>) -> Result<()> {
        match self.get(id) {
            // A record from a newer release is not this one's to remove, but a damaged one is.
            Ok(_) | Err(SessionError::Damaged) => self
                .store
                .delete(Kind::Session, id, receipt)?
                .then_some(())
                .ok_or(SessionError::NotFound),
            Err(error) => Err(error),
        }
    }

    /// Stores a step, unless another got there first. Returns whether it stands.
    ///
    /// After an error it may have been stored or not, so it must not be tried again.
    pub fn commit(&self, id: Uuid, stepped: &mut Stepped) -> Result<bool> {
        let Some(turn) = stepped.flown_from else {
            return Ok(true);
        };
        stepped.session.expires_at = self.expiry();
        Ok(self.store.replace_if(id, turn, &stored(&stepped.session))?)
    }

    /// In whole milliseconds, as it is stored.
    fn expiry(&self) -> Timestamp {
        Timestamp::from_millisecond(store::now_ms() + self.lifetime.as_millis() as i64)
            .unwrap_or(Timestamp::MAX)
    }
}

fn stored(session: &Session) -> Record {
    Record {
        turn: session.flight.turn,
        expires_at_ms: session.expires_at.as_millisecond(),
        bytes: record::encode(session),
    }
}
