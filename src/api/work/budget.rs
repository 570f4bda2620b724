//! The budget for request and response bytes that are held in memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;

use crate::api::problem::{Code, Problem, Result};

pub(in crate::api) const MIB: usize = 1 << 20;
/// A body of up to this size is never refused, so that large ones cannot crowd it out.
const SMALL_BODY: usize = 64 * 1024;

#[derive(Clone)]
pub(in crate::api) struct Budget {
    held: Arc<AtomicUsize>,
    limit: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self {
            held: Arc::default(),
            limit,
        }
    }

    pub fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    pub fn empty_share(&self) -> Share {
        Share {
            budget: self.clone(),
            bytes: 0,
        }
    }

    /// Counts a response until its last byte is sent. The work is already done, so one response may
    /// overshoot.
    pub fn hold(&self, response: Vec<u8>) -> Result<Bytes> {
        if response.len() <= SMALL_BODY {
            return Ok(response.into());
        }
        let mut share = self.empty_share();
        share.take(response.len(), self.limit.saturating_add(response.len()))?;
        Ok(Bytes::from_owner(Held {
            response,
            _share: share,
        }))
    }

    fn exhausted(&self) -> Problem {
        Code::OVERLOADED.because(format!(
            "This would take the bodies held in memory past their limit of {} MiB. Try again \
             shortly, or raise --max-buffered-mb.",
            self.limit / MIB
        ))
    }
}

/// Bytes taken from the budget, and given back on drop.
pub(in crate::api) struct Share {
    budget: Budget,
    bytes: usize,
}

impl Share {
    /// Makes sure that the share covers a request body of `total` bytes.
    pub fn grow_to(&mut self, total: usize) -> Result<()> {
        if total <= SMALL_BODY.max(self.bytes) {
            Ok(())
        } else {
            self.take(total - self.bytes, self.budget.limit)
        }
    }

    fn take(&mut self, bytes: usize, ceiling: usize) -> Result<()> {
        let within = |held: usize| held.checked_add(bytes).filter(|&total| total <= ceiling);
        self.budget
            .held
            .fetch_update(Relaxed, Relaxed, within)
            .map_err(|_| self.budget.exhausted())?;
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.bytes, Relaxed);
    }
}

struct Held {
    response: Vec<u8>,
    _share: Share,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.response
    }
}
