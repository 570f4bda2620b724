//! What this process holds of one name.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::Mutex as AsyncMutex;

use super::versions::Versions;

pub(crate) struct NamedMap {
    pub name: Arc<str>,
    /// A map that is replaced, or loaded anew, gets new ones. So their size and markers never change.
    pub versions: Mutex<Option<Arc<Versions>>>,
    /// When the store was last asked for changes, if it answered. Whoever changes `versions` holds this.
    pub asked_at: AsyncMutex<Option<Instant>>,
    /// This process's changes take turns, so that they race only with those of other replicas.
    pub writing: AsyncMutex<()>,
}

impl NamedMap {
    pub(super) fn new(name: Arc<str>) -> Self {
        Self {
            name,
            versions: Mutex::default(),
            asked_at: AsyncMutex::default(),
            writing: AsyncMutex::default(),
        }
    }

    pub fn held(&self) -> Option<Arc<Versions>> {
        self.versions.lock().clone()
    }
}
