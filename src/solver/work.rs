//! Counting the work of searches, and limiting it.
//!
//! Nobody can tell beforehand how far a search will go, so each calls `WorkLimit::spend` as it does.
//! A caller can then try one with a small limit, and learn that it is a long one before it has taken
//! long. Work is counted and never timed, so a search stops at the same point on every machine.

use std::borrow::Cow;
use std::cell::Cell;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Deref, Div, Mul, Sub};

use super::cancel::Cancel;
use super::error::{Error, Result};

/// An amount of work. Its unit is about a nanosecond of the benchmark machine's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub u64);

impl Work {
    pub const NONE: Self = Self(0);
    /// Taking one cell from a search's queue, and looking at its neighbours.
    pub const CELL: Self = Self(50);

    /// Filling or copying this much memory, which may be new to the process.
    pub fn copying(bytes: usize) -> Self {
        Self(bytes as u64 / 4)
    }
}

/// How much work one thread may still do, and the flag that cancels it.
#[derive(Clone)]
pub(crate) struct WorkLimit {
    limit: Work,
    spent: Cell<Work>,
    cancel: Cancel,
}

impl WorkLimit {
    pub fn new(limit: Work, cancel: &Cancel) -> Self {
        Self {
            limit,
            spent: Cell::default(),
            cancel: cancel.clone(),
        }
    }

    pub fn unlimited(cancel: &Cancel) -> Self {
        Self::new(Work(u64::MAX), cancel)
    }

    /// Counts work that is about to be done. It fails if that passes the limit, or if the job has
    /// been cancelled. Once it has failed, it always does.
    #[inline]
    pub fn spend(&self, work: Work) -> Result<()> {
        let spent = self.spent.get() + work;
        self.spent.set(spent);
        if spent > self.limit {
            return Err(Error::out_of_work());
        }
        self.cancel.check()
    }

    pub fn has_room_for(&self, work: Work) -> bool {
        self.spent.get() + work <= self.limit
    }

    pub fn is_unlimited(&self) -> bool {
        self.limit == Work(u64::MAX)
    }

    pub fn left(&self) -> Work {
        self.limit - self.spent.get()
    }

    pub fn spent(&self) -> Work {
        self.spent.get()
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }
}

/// What may stop a long call. Pass a [`Cancel`], which another thread can set, or
/// `&Cancel::default()` to let the call run to its end.
///
/// Other crates cannot implement it.
#[expect(private_bounds, reason = "this seals the trait")]
pub trait Stop: ToWorkLimit {}

/// The server passes its own `WorkLimit` to the functions that a library user passes a `Cancel`.
pub(crate) trait ToWorkLimit {
    fn to_work_limit(&self) -> Cow<'_, WorkLimit>;

    /// For a long step that is no search. It fails if the call has been cancelled.
    fn check(&self) -> Result<()>;
}

impl Stop for Cancel {}

impl ToWorkLimit for Cancel {
    fn to_work_limit(&self) -> Cow<'_, WorkLimit> {
        Cow::Owned(WorkLimit::unlimited(self))
    }

    fn check(&self) -> Result<()> {
        Cancel::check(self)
    }
}

impl Stop for WorkLimit {}

impl ToWorkLimit for WorkLimit {
    fn to_work_limit(&self) -> Cow<'_, WorkLimit> {
        Cow::Borrowed(self)
    }

    fn check(&self) -> Result<()> {
        self.cancel.check()
    }
}

/// A flag may be behind a reference or an `Arc`.
impl<T: Deref<Target = Cancel>> Stop for T {}

impl<T: Deref<Target = Cancel>> ToWorkLimit for T {
    fn to_work_limit(&self) -> Cow<'_, WorkLimit> {
        Cancel::to_work_limit(self)
    }

    fn check(&self) -> Result<()> {
        Cancel::check(self)
    }
}

/// It has no limit, and nobody can cancel it.
impl Default for WorkLimit {
    fn default() -> Self {
        Self::unlimited(&Cancel::default())
    }
}

impl Add for Work {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Work {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Work {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<usize> for Work {
    type Output = Self;

    #[inline]
    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times as u64))
    }
}

impl Div<usize> for Work {
    type Output = Self;

    #[inline]
    fn div(self, parts: usize) -> Self {
        Self(self.0 / parts as u64)
    }
}

impl Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::ErrorKind;

    #[test]
    fn running_out_of_work_is_not_being_cancelled() {
        let cancel = Cancel::default();
        let work = WorkLimit::new(Work(10), &cancel);
        assert_eq!(work.spend(Work(10)), Ok(()));
        assert!(work.spend(Work(1)).unwrap_err().is_out_of_work());
        assert!(work.spend(Work::NONE).unwrap_err().is_out_of_work());
        assert_eq!(cancel.check(), Ok(()));

        cancel.cancel();
        let error = WorkLimit::unlimited(&cancel).spend(Work(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!(!error.is_out_of_work());
    }
}
