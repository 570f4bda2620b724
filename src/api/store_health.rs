//! Whether the store takes writes, learnt without waiting for it and outside its queue.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::timeout;

use crate::store::{Store, Usage};

/// How long a probe waits for a fresh check, before it gives what was last known.
const LONGEST_WAIT: Duration = Duration::from_millis(40);
/// A store that has not finished a check in this time is not taking writes.
const OVERDUE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct StoreStatus {
    pub takes_writes: bool,
    /// What it held when it last answered.
    pub usage: Option<Usage>,
    checking_since: Option<Instant>,
}

pub(super) struct StoreHealth {
    store: Arc<dyn Store>,
    latest: watch::Sender<StoreStatus>,
}

impl StoreHealth {
    pub fn new(store: Arc<dyn Store>) -> Self {
        let just_opened = StoreStatus {
            takes_writes: true,
            usage: None,
            checking_since: None,
        };
        Self {
            store,
            latest: watch::Sender::new(just_opened),
        }
    }

    pub async fn report(&self) -> StoreStatus {
        self.start_check();
        let mut updates = self.latest.subscribe();
        _ = timeout(
            LONGEST_WAIT,
            updates.wait_for(|report| report.checking_since.is_none()),
        )
        .await;
        let mut report = *self.latest.borrow();
        if report
            .checking_since
            .is_some_and(|since| since.elapsed() > OVERDUE)
        {
            report.takes_writes = false;
        }
        report
    }

    pub fn was_up(&self) -> bool {
        self.latest.borrow().takes_writes
    }

    /// A request has found the store failing. That stands until a check says otherwise.
    pub fn note_failure(&self) {
        self.latest
            .send_modify(|report| report.takes_writes = false);
    }

    /// Only one check runs at a time.
    fn start_check(&self) {
        let is_first = self.latest.send_if_modified(|report| {
            let was_idle = report.checking_since.is_none();
            report.checking_since.get_or_insert_with(Instant::now);
            was_idle
        });
        if !is_first {
            return;
        }
        let store = self.store.clone();
        let latest = self.latest.clone();
        tokio::task::spawn_blocking(move || {
            let takes_writes = store.try_a_write().is_ok();
            let usage = store.usage().ok();
            latest.send_modify(|report| {
                *report = StoreStatus {
                    takes_writes,
                    usage: usage.or(report.usage),
                    checking_since: None,
                };
            });
        });
    }
}
