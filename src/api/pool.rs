//! Runs the synchronous core on tokio's blocking threads, in lanes with bounded queues.
//!
//! A thread works through its lane's queue until that is empty. Waking a thread for each job would
//! cost more than a small job does.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::problem::{Code, Problem, Result};
use crate::solver::Cancel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lane {
    /// Small grids, and other work of a few milliseconds.
    Quick,
    /// Work that waits on the session store, kept apart so that a slow store cannot hold up grids.
    Store,
    Heavy,
}

impl Lane {
    pub const ALL: [Self; 3] = [Self::Quick, Self::Store, Self::Heavy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Store => "store",
            Self::Heavy => "heavy",
        }
    }
}

struct Queue {
    max_workers: usize,
    max_waiting: usize,
    /// Once a job has waited this long, one that joined behind it would only time out half done.
    max_wait: Duration,
    state: Mutex<QueueState>,
}

type Task = Box<dyn FnOnce() + Send>;

struct Waiting {
    ticket: u64,
    since: Instant,
    task: Task,
}

#[derive(Default)]
struct QueueState {
    workers: usize,
    /// In order of their tickets.
    waiting: VecDeque<Waiting>,
    last_ticket: u64,
}

pub(super) struct Pool([Arc<Queue>; 3]);

impl Pool {
    pub fn new(
        cores: usize,
        store_workers: usize,
        heavy_workers: usize,
        timeout: Duration,
    ) -> Self {
        Self(Lane::ALL.map(|lane| {
            let (max_workers, max_waiting) = match lane {
                // A small request takes at least as long on the async threads as it does here.
                Lane::Quick => (cores.div_ceil(2), 1024),
                Lane::Store => (store_workers, 1024),
                Lane::Heavy => (heavy_workers, 16 * heavy_workers),
            };
            Arc::new(Queue {
                max_workers,
                max_waiting,
                max_wait: timeout / 2,
                state: Mutex::default(),
            })
        }))
    }

    /// How many jobs are running in a lane, and how many are waiting.
    pub fn load(&self, lane: Lane) -> (usize, usize) {
        let state = self.0[lane as usize].state();
        (state.workers, state.waiting.len())
    }

    /// Dropping the future, as a timeout or a hang-up does, cancels the work, or keeps it from
    /// starting.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<T> {
        let queue = &self.0[lane as usize];
        let (sender, receiver) = oneshot::channel();
        let cancel = Cancel::default();
        let span = tracing::Span::current();
        let flag = cancel.clone();
        let ticket = queue.join(Box::new(move || _ = sender.send(span.in_scope(|| work(&flag))))).ok_or_else(|| {
            let advice = if lane == Lane::Heavy { ", or raise --workers" } else { "" };
            let limit = queue.max_waiting;
            Code::OVERLOADED
                .because(format!("The queue is at its limit of {limit} requests, or of half the timeout in waiting. Try again shortly{advice}."))
        })?;
        let _claim = Claim {
            queue,
            ticket,
            cancel,
        };
        // Only a panic drops the sender.
        receiver.await.map_err(|_| Problem::bug())
    }
}

impl Queue {
    fn state(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the task's ticket, unless the queue is full.
    fn join(self: &Arc<Self>, task: Task) -> Option<u64> {
        let mut state = self.state();
        let too_slow = state
            .waiting
            .front()
            .is_some_and(|first| first.since.elapsed() > self.max_wait);
        if too_slow || state.waiting.len() >= self.max_waiting {
            return None;
        }
        state.last_ticket += 1;
        let ticket = state.last_ticket;
        state.waiting.push_back(Waiting {
            ticket,
            since: Instant::now(),
            task,
        });
        if state.workers < self.max_workers {
            state.workers += 1;
            drop(state);
            let queue = self.clone();
            tokio::task::spawn_blocking(move || {
                while let Some(task) = queue.next_or_retire() {
                    _ = catch_unwind(AssertUnwindSafe(task));
                }
            });
        }
        Some(ticket)
    }

    fn next_or_retire(&self) -> Option<Task> {
        let mut state = self.state();
        let next = state.waiting.pop_front();
        state.workers -= usize::from(next.is_none());
        next.map(|waiting| waiting.task)
    }
}

/// A request's hold on its job. Dropping it takes the job out of the queue, or stops it if it has
/// begun.
struct Claim<'a> {
    queue: &'a Queue,
    ticket: u64,
    cancel: Cancel,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
        let mut state = self.queue.state();
        if let Ok(place) = state
            .waiting
            .binary_search_by_key(&self.ticket, |waiting| waiting.ticket)
        {
            state.waiting.remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_500_and_the_lane_works_on() {
        let pool = Pool::new(1, 1, 1, Duration::MAX);
        assert_eq!(
            pool.run(Lane::Heavy, |_| panic!("a bug"))
                .await
                .unwrap_err()
                .code,
            Code::INTERNAL
        );
        assert_eq!(pool.run(Lane::Heavy, |_| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_queue_that_moves_too_slowly_takes_no_more() {
        let pool = Pool::new(1, 1, 1, Duration::from_millis(2));
        let mut jobs = [(); 2]
            .map(|()| Box::pin(pool.run(Lane::Heavy, |cancel| while cancel.check().is_ok() {})));
        for (waiting, job) in jobs.iter_mut().enumerate() {
            while pool.load(Lane::Heavy) != (1, waiting) {
                assert!(
                    tokio::time::timeout(Duration::from_millis(5), &mut *job)
                        .await
                        .is_err()
                );
            }
        }
        assert_eq!(
            pool.run(Lane::Heavy, |_| ()).await.unwrap_err().code,
            Code::OVERLOADED
        );
    }

    #[tokio::test]
    async fn an_abandoned_job_stops_or_never_starts() {
        static STARTED: AtomicBool = AtomicBool::new(false);
        let pool = Pool::new(1, 1, 1, Duration::MAX);
        let mut endless = Box::pin(pool.run(Lane::Heavy, |cancel| while cancel.check().is_ok() {}));
        let mut queued = Box::pin(pool.run(Lane::Heavy, |_| STARTED.store(true, Ordering::SeqCst)));
        assert!(
            tokio::time::timeout(Duration::ZERO, &mut endless)
                .await
                .is_err()
        );
        assert!(
            tokio::time::timeout(Duration::ZERO, &mut queued)
                .await
                .is_err()
        );
        assert_eq!(
            pool.run(Lane::Quick, |_| "not held up").await.unwrap(),
            "not held up"
        );

        drop(queued);
        drop(endless);
        assert!(
            !pool
                .run(Lane::Heavy, |_| STARTED.load(Ordering::SeqCst))
                .await
                .unwrap()
        );
    }
}
