//! The budget for what requests hold in memory: their bodies, the grids that are read or copied for
//! them, and their unsent responses.
//!
//! It is a semaphore of bytes. A body must fit. A grid or a response may overdraw it, for one request at a time, or
//! else one within `--max-cells` might never be answered.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use parking_lot::Mutex;

use crate::api::problem::{Code, Problem, Result};

pub(in crate::api) const MIB: usize = 1 << 20;
/// Anything of up to this size is outside the budget, so that large requests cannot crowd small ones out.
pub(in crate::api) const SMALL_BYTES: usize = 64 * 1024;

#[derive(Default)]
struct Ledger {
    held: usize,
    /// The request that has drawn on it last.
    latest: u64,
}

/// One request's handle on the budget.
#[derive(Clone)]
pub(in crate::api) struct Budget {
    ledger: Arc<Mutex<Ledger>>,
    limit: usize,
    request: u64,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self {
            ledger: Arc::default(),
            limit,
            request: 0,
        }
    }

    pub fn for_new_request(&self) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self {
            request: NEXT.fetch_add(1, Relaxed),
            ..self.clone()
        }
    }

    pub fn held(&self) -> usize {
        self.ledger.lock().held
    }

    pub fn empty_permit(&self) -> Permit {
        Permit {
            budget: self.clone(),
            bytes: 0,
        }
    }

    /// Counts a grid. It may overdraw a budget that is half free.
    pub fn reserve(&self, bytes: usize) -> Result<Permit> {
        self.draw(bytes, self.limit.saturating_sub(bytes).max(self.limit / 2))
    }

    /// It is refused if over `most_held` is taken, unless this request was the last to take any.
    fn draw(&self, bytes: usize, most_held: usize) -> Result<Permit> {
        let mut permit = self.empty_permit();
        if bytes <= SMALL_BYTES {
            return Ok(permit);
        }
        let mut ledger = self.ledger.lock();
        if ledger.held > most_held && ledger.latest != self.request {
            return Err(self.overloaded());
        }
        (ledger.held, ledger.latest) = (ledger.held + bytes, self.request);
        permit.bytes = bytes;
        Ok(permit)
    }

    /// Counts a response until its last byte is sent. Its work is done, so it may overdraw any budget that is not
    /// overdrawn yet.
    pub fn hold(&self, response: Vec<u8>) -> Result<Bytes> {
        if response.len() <= SMALL_BYTES {
            return Ok(response.into());
        }
        Ok(Bytes::from_owner(BudgetedResponse {
            _permit: self.draw(response.len(), self.limit)?,
            response,
        }))
    }

    fn overloaded(&self) -> Problem {
        Code::OVERLOADED.because(format!(
            "This would take the bodies and grids held in memory too near their limit of {} MiB. Try again \
             shortly, or raise --max-buffered-mb.",
            self.limit / MIB
        ))
    }
}

/// Bytes taken from the budget, and given back on drop.
pub(in crate::api) struct Permit {
    budget: Budget,
    bytes: usize,
}

impl Permit {
    /// Makes it cover a body of so many `bytes`.
    pub fn cover(&mut self, bytes: usize) -> Result<()> {
        if bytes > SMALL_BYTES {
            self.resize(bytes)
        } else {
            Ok(())
        }
    }

    /// As `cover`, however few they are.
    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        let (limit, mut ledger) = (self.budget.limit, self.budget.ledger.lock());
        if bytes > limit {
            return Err(Code::BODY_TOO_LARGE.because(format!(
                "The body does not fit in the {} MiB that all requests may hold. Send less, or raise \
                 --max-buffered-mb.",
                limit / MIB
            )));
        }
        // The last eighth is kept from the largest bodies, which may be held for long.
        let of_others = ledger.held - self.bytes;
        let is_large = bytes > limit / 64 && of_others > 0;
        if of_others + bytes > if is_large { limit / 8 * 7 } else { limit } {
            return Err(self.budget.overloaded());
        }
        (ledger.held, ledger.latest) = (of_others + bytes, self.budget.request);
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.ledger.lock().held -= self.bytes;
        }
    }
}

struct BudgetedResponse {
    response: Vec<u8>,
    _permit: Permit,
}

impl AsRef<[u8]> for BudgetedResponse {
    fn as_ref(&self) -> &[u8] {
        &self.response
    }
}
