//! Ending work that nobody waits for any more.

use std::ops::Deref;

use crate::solver::Cancel;

/// Dropping it stops every thread that was given a clone of its flag.
#[derive(Default)]
pub(in crate::api) struct CancelOnDrop(Cancel);

impl Deref for CancelOnDrop {
    type Target = Cancel;

    fn deref(&self) -> &Cancel {
        &self.0
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
