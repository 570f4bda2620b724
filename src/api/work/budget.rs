//! The budget for what requests hold in memory: their bodies, the grids that are read or copied for
//! them, and their unsent responses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use parking_lot::Mutex;

use crate::api::problem::{Code, Result};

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

/// Tells one request's shares from those of others.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::api) struct Holder(u64);

impl Holder {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

#[derive(Default)]
struct Ledger {
    balances: [usize; 4],
    /// For each account, who alone has drawn on it since it was last empty.
    sole_holders: [Option<Holder>; 4],
}

impl Ledger {
    fn balance(&self, account: Account) -> usize {
        self.balances[account as usize]
    }

    fn is_left_to(&self, holder: Holder, account: Account) -> bool {
        self.balance(account) == 0 || self.sole_holders[account as usize] == Some(holder)
    }

    fn draw(&mut self, holder: Holder, account: Account, bytes: usize) {
        self.sole_holders[account as usize] = self.is_left_to(holder, account).then_some(holder);
        self.balances[account as usize] += bytes;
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
    holder: Holder,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self {
            ledger: Arc::default(),
            limit,
            holder: Holder::default(),
        }
    }

    pub fn for_holder(&self, holder: Holder) -> Self {
        Self {
            holder,
            ..self.clone()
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
        if declared <= SMALL_BODY {
            return Ok(());
        }
        self.admit(
            &self.ledger.lock(),
            &self.empty_share(),
            Account::Requests,
            declared,
        )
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
            // So may one request's grids, or else one within --max-cells might never be answered.
            Account::Grids if ledger.is_left_to(self.holder, account) => true,
            _ => of_others.saturating_add(bytes) <= ceiling,
        }
    }

    /// Only what would fit once the other requests are gone is told to try again.
    fn admit(&self, ledger: &Ledger, share: &Share, account: Account, bytes: usize) -> Result<()> {
        if self.has_room(ledger, share, account, bytes) {
            return Ok(());
        }
        let mib = self.limit / MIB;
        let is_alone =
            ledger.is_left_to(self.holder, account) && ledger.balance(account) == ledger.budgeted();
        Err(
            if account == Account::Requests && (bytes > self.limit || is_alone) {
                Code::BODY_TOO_LARGE.because(format!(
                "The body does not fit in the {mib} MiB that all requests may hold. Send less, or raise \
                 --max-buffered-mb."
            ))
            } else {
                Code::OVERLOADED.because(format!(
                "This would take the bodies and grids held in memory too near their limit of {mib} MiB. Try \
                 again shortly, or raise --max-buffered-mb."
            ))
            },
        )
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
        self.budget.admit(&ledger, self, account, bytes)?;
        ledger.balances[self.account as usize] -= self.bytes;
        ledger.draw(self.budget.holder, account, bytes);
        self.account = account;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.ledger.lock().balances[self.account as usize] -= self.bytes;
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
