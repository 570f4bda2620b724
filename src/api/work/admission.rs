//! The rule for where a task runs, so that a large request never holds up a small one.
//!
//! A task starts at the first of these levels that its estimate fits:
//!
//! | level | runs | work limit |
//! |---|---|---|
//! | inline | on the async thread, since handing it over would take longer | 0.1 ms |
//! | quick | in the quick lane, the lightest first | 4.2 ms |
//! | heavy | in the heavy lane, in order of arrival | none |
//!
//! Reading, editing and listing are judged by their size. A search counts its work as it goes, and
//! if it runs out, its task frees what it took and starts again at the next level.
//!
//! Solving never runs inline. The planner, the store and changes to maps each have a lane of their own. A
//! change whose check takes over 15 ms goes on in the heavy lane.

use std::time::Duration;

use super::pool::{Lane, QUICK_QUEUE};
use super::task::Estimate;
use crate::solver::Work;

/// About what it takes to hand a task to another thread.
const HANDOVER: Work = Work(40_000);
const INLINE_LIMIT: Work = Work(100_000);
const QUICK_LIMIT: Work = Work(4_200_000);
const CHANGE_LIMIT: Work = Work(15_000_000);
/// Little enough to do in the store's lane, while other requests wait for the store.
const BESIDE_THE_STORE: Work = Work(250_000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::api) enum Level {
    Inline,
    Lane(Lane),
}

impl Level {
    pub fn first_for(estimate: Estimate) -> Self {
        match estimate {
            Estimate::About(work) if work <= HANDOVER => Self::Inline,
            _ => Self::Lane(lane_for(estimate)),
        }
    }

    pub fn work_limit(self) -> Work {
        match self {
            Self::Inline => INLINE_LIMIT,
            Self::Lane(Lane::Quick) => QUICK_LIMIT,
            Self::Lane(Lane::Change) => CHANGE_LIMIT,
            Self::Lane(_) => Work(u64::MAX),
        }
    }

    /// Where a task goes when it has run out of work here.
    pub fn next(self) -> Self {
        match self {
            Self::Inline => Self::Lane(Lane::Quick),
            Self::Lane(_) => Self::Lane(Lane::Heavy),
        }
    }
}

pub(in crate::api) fn lane_for(estimate: Estimate) -> Lane {
    match estimate {
        Estimate::About(work) | Estimate::Search { least: work, .. } if work <= QUICK_LIMIT => {
            Lane::Quick
        }
        Estimate::About(_) | Estimate::Search { .. } | Estimate::Long => Lane::Heavy,
        Estimate::Changing => Lane::Change,
        Estimate::Planning => Lane::Plan,
    }
}

pub(in crate::api) fn fits_beside_the_store(estimate: Estimate) -> bool {
    matches!(estimate, Estimate::About(work) if work <= BESIDE_THE_STORE)
}

/// For how long after a task's request arrived, lighter tasks may still go ahead of it. It is
/// enough for a small request to pass a full queue of those that each use the quick lane's whole limit.
pub(in crate::api) fn queue_delay(estimate: Estimate) -> Duration {
    let work = match estimate {
        Estimate::About(work) => work.min(QUICK_LIMIT),
        Estimate::Search { least, likely } => (least + likely).min(QUICK_LIMIT),
        _ => QUICK_LIMIT,
    };
    Duration::from_nanos(QUICK_QUEUE as u64 * work.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_search_passes_a_full_queue_of_far_ones() {
        let delay = |likely| {
            queue_delay(Estimate::Search {
                least: Work::NONE,
                likely,
            })
        };
        let backlog = Duration::from_nanos((QUICK_LIMIT * (QUICK_QUEUE * 9 / 10)).0);
        assert!(backlog + delay(Work::CELL * 64 * 64) < delay(Work(u64::MAX)));
    }
}
