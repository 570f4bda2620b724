//! Spreading one heavy request's parts over the workers that are idle.
//!
//! A helper takes a worker's place, so the lane's limit on threads and memory still holds. As soon as
//! another request is waiting, it gives that place back after the part that it is on.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{Builder, scope};

use super::pool::Pool;
use crate::solver::{Result, WorkLimit};

/// Does each of `parts`, with a scratch space from `start` on each thread. The results are in order.
pub(in crate::api) fn share_out<P: Sync, S, T: Send + Sync>(
    pool: &Pool,
    parts: &[P],
    work: &WorkLimit,
    start: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, &P, &WorkLimit) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (next, cancel) = (AtomicUsize::new(0), work.cancel());
    let outcomes: Vec<OnceLock<Result<T>>> = parts.iter().map(|_| OnceLock::new()).collect();
    let do_a_part = |scratch: &mut S, work: &WorkLimit| {
        let index = next.fetch_add(1, Relaxed);
        let outcome = outcomes
            .get(index)?
            .get_or_init(|| job(scratch, &parts[index], work));
        outcome
            .as_ref()
            .inspect_err(|_| next.store(parts.len(), Relaxed))
            .ok()
            .map(drop)
    };
    scope(|threads| {
        let mut scratch = start();
        loop {
            while work.is_unlimited()
                && next.load(Relaxed) + 1 < parts.len()
                && let Some(worker) = pool.idle_worker()
            {
                let (start, do_a_part) = (&start, &do_a_part);
                let help = move || {
                    let (mut scratch, work) = (start(), WorkLimit::unlimited(cancel));
                    while !worker.is_wanted() && do_a_part(&mut scratch, &work).is_some() {}
                };
                if Builder::new().spawn_scoped(threads, help).is_err() {
                    break;
                }
            }
            if do_a_part(&mut scratch, work).is_none() {
                break;
            }
        }
    });
    // Every part before the first that failed has been done.
    outcomes
        .into_iter()
        .map_while(OnceLock::into_inner)
        .collect()
}
