//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{Error, ErrorKind, Result};

/// A flag that long loops poll. Clones share it, and `Cancel::default()` is not set.
///
/// ```
/// use wayfare::{Cancel, Dungeon, ErrorKind};
///
/// let cancel = Cancel::default();
/// cancel.clone().cancel();
/// let error = Dungeon::parse("@$")?.gold(&cancel).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cancelled);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes all work that was given this flag end soon with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) {
            return Err(cancelled());
        }
        Ok(())
    }
}

#[cold]
fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "The work was cancelled.")
}
