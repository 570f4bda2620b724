//! The budget for what requests hold in memory: their bodies, the grids that are read or copied for
//! them, and their unsent responses.

use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;

use crate::api::problem::{Code, Problem, Result};

pub(in crate::api) const MIB: usize = 1 << 20;
/// A body of up to this size is outside the budget, so that large ones cannot crowd it out.
const SMALL_BODY: usize = 64 * 1024;
/// Small bodies that are slow to arrive have this much to themselves.
const SLOW_SMALL_BODIES: usize = 16 * MIB;

#[derive(Clone, Copy, PartialEq)]
enum Account {
    Requests,
    Responses,
    Grids,
    SlowSmallRequests,
}

#[derive(Default)]
struct Ledger([usize; 4]);

impl Ledger {
    fn balance(&self, account: Account) -> usize {
        self.0[account as usize]
    }

    fn budgeted(&self) -> usize {
        self.balance(Account::Requests)
            + self.balance(Account::Responses)
            + self.balance(Account::Grids)
    }
}

#[derive(Clone)]
pub(in crate::api) struct Budget {
    ledger: Arc<Mutex<Ledger>>,
    limit: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self {
            ledger: Arc::default(),
            limit,
        }
    }

    pub fn held(&self) -> usize {
        self.ledger.lock().budgeted()
    }

    pub fn empty_share(&self) -> Share {
        Share {
            budget: self.clone(),
            account: Account::Requests,
            bytes: 0,
        }
    }

    /// Refuses early a body that would not fit as things stand. It sets nothing aside.
    pub fn check_room(&self, declared: usize) -> Result<()> {
        if declared <= SMALL_BODY
            || self.has_room(
                &self.ledger.lock(),
                &self.empty_share(),
                Account::Requests,
                declared,
            )
        {
            return Ok(());
        }
        Err(self.exhausted())
    }

    /// Counts a grid that was read for a request, or that is about to be copied for one.
    pub fn reserve_grid(&self, bytes: usize) -> Result<Share> {
        let mut share = self.empty_share();
        if bytes > SMALL_BODY {
            share.resize(Account::Grids, bytes)?;
        }
        Ok(share)
    }

    /// Counts a response until its last byte is sent.
    pub fn hold(&self, response: Vec<u8>) -> Result<Bytes> {
        if response.len() <= SMALL_BODY {
            return Ok(response.into());
        }
        let mut share = self.empty_share();
        share.resize(Account::Responses, response.len())?;
        Ok(Bytes::from_owner(BudgetedResponse {
            response,
            _share: share,
        }))
    }

    /// Whether `share` may become `bytes` of `account`.
    fn has_room(&self, ledger: &Ledger, share: &Share, account: Account, bytes: usize) -> bool {
        let own = if share.account == account {
            share.bytes
        } else {
            0
        };
        let of_others = ledger.budgeted().saturating_sub(own);
        // The last eighth is kept from the largest bodies, which may be held for long.
        let is_large = bytes > self.limit / 64 && of_others > 0;
        let ceiling = if is_large {
            self.limit / 8 * 7
        } else {
            self.limit
        };
        match account {
            Account::SlowSmallRequests => {
                ledger.balance(account) - own + bytes <= SLOW_SMALL_BODIES
            }
            // Its work is already done, so one response may overshoot.
            Account::Responses if ledger.balance(account) == 0 => true,
            // So may one grid, or else one that is within --max-cells might never be answered.
            Account::Grids if ledger.balance(account) == 0 => true,
            _ => of_others.saturating_add(bytes) <= ceiling,
        }
    }

    fn exhausted(&self) -> Problem {
        Code::OVERLOADED.because(format!(
            "This would take the bodies and grids held in memory too near their limit of {} MiB. Try again \
             shortly, or raise --max-buffered-mb.",
            self.limit / MIB
        ))
    }
}

/// Bytes taken from the budget, and given back on drop.
pub(in crate::api) struct Share {
    budget: Budget,
    account: Account,
    bytes: usize,
}

impl Share {
    /// Covers a request body of which `length` bytes have arrived.
    pub fn cover(&mut self, length: usize) -> Result<()> {
        if length <= SMALL_BODY {
            return Ok(());
        }
        self.resize(Account::Requests, length)
    }

    /// As `cover`, for a body that keeps the server waiting. Now a small one counts too.
    pub fn cover_slow(&mut self, length: usize) -> Result<()> {
        if length > SMALL_BODY {
            return self.cover(length);
        }
        self.resize(Account::SlowSmallRequests, length)
            .map_err(|_| {
                Code::OVERLOADED.because("Too many bodies are arriving slowly. Try again shortly.")
            })
    }

    fn resize(&mut self, account: Account, bytes: usize) -> Result<()> {
        let mut ledger = self.budget.ledger.lock();
        if !self.budget.has_room(&ledger, self, account, bytes) {
            return Err(self.budget.exhausted());
        }
        ledger.0[self.account as usize] -= self.bytes;
        ledger.0[account as usize] += bytes;
        self.account = account;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.ledger.lock().0[self.account as usize] -= self.bytes;
        }
    }
}

struct BudgetedResponse {
    response: Vec<u8>,
    _share: Share,
}

impl AsRef<[u8]> for BudgetedResponse {
    fn as_ref(&self) -> &[u8] {
        &self.response
    }
}
