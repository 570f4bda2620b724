//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::error::{Error, ErrorKind, Result};

/// A flag that long loops poll. Clones share it, and `Cancel::default()` is not set.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// How much more effort may be spent, if that is limited. Settling one cell of a search is 1.
    effort_left: Option<Arc<AtomicUsize>>,
}

impl Cancel {
    /// Makes all work that was given this flag end soon with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// The same flag, for one thread's work that also ends once it has spent `effort`.
    pub(crate) fn limited_to(&self, effort: usize) -> Self {
        Self {
            flag: self.flag.clone(),
            effort_left: Some(Arc::new(effort.into())),
        }
    }

    pub(crate) fn is_limited(&self) -> bool {
        self.effort_left.is_some()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.effort_left
            .as_ref()
            .is_some_and(|left| left.load(Ordering::Relaxed) == 0)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        self.spend(1)
    }

    /// As `check`, for a larger step. Where it can, call it before the step.
    #[inline]
    pub(crate) fn spend(&self, effort: usize) -> Result<()> {
        if let Some(left) = &self.effort_left {
            left.store(
                left.load(Ordering::Relaxed).saturating_sub(effort),
                Ordering::Relaxed,
            );
        }
        if self.flag.load(Ordering::Relaxed) || self.is_spent() {
            return Err(cancelled());
        }
        Ok(())
    }
}

#[cold]
fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "The work was cancelled.")
}
