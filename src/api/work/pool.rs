//! Runs the synchronous core on tokio's blocking threads, in lanes with bounded queues.
//!
//! A thread works through its lane's queue until that is empty. Waking a thread for each job would
//! cost more than a small job does.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use strum::VariantArray;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::api::problem::{Code, Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(in crate::api) enum Lane {
    /// Work of a few milliseconds.
    Quick,
    /// Work that waits on the store, kept apart so that a slow store cannot hold up grids.
    Store,
    /// Changes to named maps, kept apart so that long searches cannot hold them up.
    Change,
    Heavy,
    /// The planner's searches, which take seconds.
    Plan,
    /// Compressing responses, which are done and should not wait behind other work.
    Gzip,
}

/// A task's claim to a place in a queue.
#[derive(Clone, Copy)]
pub(in crate::api) struct Ticket {
    pub lane: Lane,
    /// The earliest goes first.
    pub rank: Instant,
    /// A request that a lane has begun to serve is not turned away from it halfway.
    pub is_admitted: bool,
}

impl Ticket {
    pub fn new(lane: Lane) -> Self {
        Self {
            lane,
            rank: Instant::now(),
            is_admitted: false,
        }
    }
}

pub(super) const QUICK_QUEUE: usize = 1024;

type Runnable = Box<dyn FnOnce() + Send>;
/// A rank, and a serial number that keeps equal ranks apart.
type Position = (Instant, u64);

struct Queue {
    max_workers: usize,
    max_waiting: usize,
    /// Once a task has waited this long, one that joined behind it would only time out half done.
    max_wait: Duration,
    state: Mutex<QueueState>,
}

#[derive(Default)]
struct QueueState {
    workers: usize,
    waiting: BTreeMap<Position, WaitingTask>,
    last_serial: u64,
}

struct WaitingTask {
    since: Instant,
    task: Runnable,
}

pub(in crate::api) struct Pool(Vec<Arc<Queue>>);

impl Pool {
    pub fn new(
        cores: usize,
        store_workers: usize,
        heavy_workers: usize,
        timeout: Duration,
    ) -> Self {
        let queue_of = |lane: &Lane| {
            let (max_workers, max_waiting) = match lane {
                // A small request takes at least as long on the async threads as it does here.
                Lane::Quick => (cores.div_ceil(2), QUICK_QUEUE),
                Lane::Gzip => (cores.div_ceil(2), 64),
                Lane::Change => (cores.max(2), 1024),
                Lane::Store => (store_workers, 1024),
                Lane::Heavy | Lane::Plan => (heavy_workers, 16 * heavy_workers),
            };
            Arc::new(Queue {
                max_workers,
                max_waiting,
                max_wait: timeout / 2,
                state: Mutex::default(),
            })
        };
        Self(Lane::VARIANTS.iter().map(queue_of).collect())
    }

    /// How many tasks are running in a lane, and how many are waiting.
    pub fn load(&self, lane: Lane) -> (usize, usize) {
        let state = self.0[lane as usize].state.lock();
        (state.workers, state.waiting.len())
    }

    /// The place of a heavy worker that has nothing to do, if there is one.
    pub fn idle_worker(&self) -> Option<IdleWorker<'_>> {
        let queue = &self.0[Lane::Heavy as usize];
        let mut state = queue.state.lock();
        let is_idle = state.workers < queue.max_workers && state.waiting.is_empty();
        state.workers += usize::from(is_idle);
        is_idle.then(|| IdleWorker {
            queue,
            runtime: Handle::current(),
        })
    }

    /// Dropping the future, as a timeout or a hang-up does, keeps the work from starting.
    pub async fn run<T: Send + 'static>(
        &self,
        ticket: Ticket,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let queue = &self.0[ticket.lane as usize];
        let (sender, receiver) = oneshot::channel();
        let span = tracing::Span::current();
        let task = Box::new(move || {
            let outcome = span.in_scope(work);
            _ = sender.send(outcome);
        });
        let position = queue.join(ticket, task)?;
        let _slot = QueueSlot { queue, position };
        // Only a panic drops the sender.
        receiver.await.map_err(|_| Problem::bug())
    }
}

impl Queue {
    fn join(self: &Arc<Self>, ticket: Ticket, task: Runnable) -> Result<Position> {
        let mut state = self.state.lock();
        let first = state.waiting.values().next();
        let is_too_slow = first.is_some_and(|first| first.since.elapsed() > self.max_wait);
        if !ticket.is_admitted && (is_too_slow || state.waiting.len() >= self.max_waiting) {
            return Err(self.overloaded(ticket.lane));
        }
        state.last_serial += 1;
        let position = (ticket.rank, state.last_serial);
        state.waiting.insert(
            position,
            WaitingTask {
                since: Instant::now(),
                task,
            },
        );
        self.start_a_worker(state);
        Ok(position)
    }

    fn start_a_worker(self: &Arc<Self>, mut state: MutexGuard<QueueState>) {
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
    }

    fn next_or_retire(&self) -> Option<Runnable> {
        // Under load the next task is about to arrive, and sleeping until then costs more than it.
        if self.state.lock().waiting.is_empty() {
            std::thread::yield_now();
        }
        let mut state = self.state.lock();
        let Some((_, next)) = state.waiting.pop_first() else {
            state.workers -= 1;
            return None;
        };
        Some(next.task)
    }

    fn overloaded(&self, lane: Lane) -> Problem {
        let advice = match lane {
            Lane::Heavy | Lane::Plan => ", or raise --workers",
            Lane::Quick | Lane::Store | Lane::Change | Lane::Gzip => "",
        };
        Code::OVERLOADED.because(format!(
            "The queue is at its limit of {} requests, or of half the timeout in waiting. Try \
             again shortly{advice}.",
            self.max_waiting
        ))
    }
}

/// Dropping it gives the place back.
pub(in crate::api) struct IdleWorker<'a> {
    queue: &'a Arc<Queue>,
    runtime: Handle,
}

impl IdleWorker<'_> {
    pub fn is_wanted(&self) -> bool {
        !self.queue.state.lock().waiting.is_empty()
    }
}

impl Drop for IdleWorker<'_> {
    fn drop(&mut self) {
        let _in_runtime = self.runtime.enter();
        let mut state = self.queue.state.lock();
        state.workers -= 1;
        if !state.waiting.is_empty() {
            self.queue.start_a_worker(state);
        }
    }
}

/// Dropping it takes a task that has not begun out of its queue.
struct QueueSlot<'a> {
    queue: &'a Queue,
    position: Position,
}

impl Drop for QueueSlot<'_> {
    fn drop(&mut self) {
        // The task may own a large body, which is freed only after the lock is.
        let _abandoned = self.queue.state.lock().waiting.remove(&self.position);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;
    use std::sync::mpsc;

    use super::*;

    /// Polls a task once, which puts it in its queue.
    async fn queued<F: Future>(task: F) -> Pin<Box<F>> {
        let mut task = Box::pin(task);
        assert!(
            tokio::time::timeout(Duration::ZERO, &mut task)
                .await
                .is_err()
        );
        task
    }

    /// Keeps the one heavy worker busy until the sender is dropped.
    async fn block(pool: &Pool) -> mpsc::Sender<()> {
        let (sender, receiver) = mpsc::channel();
        let _task = queued(pool.run(heavy(), move || receiver.recv())).await;
        while pool.load(Lane::Heavy) != (1, 0) {
            tokio::task::yield_now().await;
        }
        sender
    }

    fn heavy() -> Ticket {
        Ticket::new(Lane::Heavy)
    }

    #[tokio::test]
    async fn a_panic_is_a_500_and_the_lane_works_on() {
        let pool = Pool::new(1, 1, 1, Duration::MAX);
        let problem = pool.run(heavy(), || panic!("a bug")).await.unwrap_err();
        assert_eq!(problem.code, Code::INTERNAL);
        assert_eq!(pool.run(heavy(), || 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_queue_that_moves_too_slowly_takes_only_requests_that_it_has_begun() {
        let pool = Pool::new(1, 1, 1, Duration::from_millis(2));
        let blocker = block(&pool).await;
        let _first = queued(pool.run(heavy(), || ())).await;
        tokio::time::sleep(Duration::from_millis(5)).await;
        let problem = pool.run(heavy(), || ()).await.unwrap_err();
        assert_eq!(problem.code, Code::OVERLOADED);

        let begun = queued(pool.run(
            Ticket {
                is_admitted: true,
                ..heavy()
            },
            || 7,
        ))
        .await;
        drop(blocker);
        assert_eq!(begun.await.unwrap(), 7);
    }

    #[tokio::test]
    async fn tasks_run_by_rank_and_an_abandoned_one_never_does() {
        let pool = Pool::new(1, 1, 1, Duration::MAX);
        let earlier = heavy();
        let blocker = block(&pool).await;
        let (sender, started) = mpsc::channel();
        let task = |ticket, name| {
            let sender = sender.clone();
            queued(pool.run(ticket, move || sender.send(name)))
        };
        let abandoned = task(heavy(), "abandoned").await;
        let late = task(heavy(), "late").await;
        let _early = task(earlier, "early").await;
        let other_lane = pool.run(Ticket::new(Lane::Quick), || "not held up").await;
        assert_eq!(other_lane.unwrap(), "not held up");

        drop(abandoned);
        drop(blocker);
        late.await.unwrap().unwrap();
        assert_eq!(started.try_iter().collect::<Vec<_>>(), ["early", "late"]);
    }
}
