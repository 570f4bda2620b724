//! A stage of a request that needs the processor.

use crate::api::problem::Result;
use crate::solver::{Work, WorkLimit};

pub(in crate::api) trait Task: Send + 'static {
    type Output;

    fn estimate(&self) -> Estimate;

    /// Does the work. If a search runs out of `work`, or a step turns out too large for what is
    /// left, it is called again with more.
    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output>;
}

/// What can be told of a task's work before it starts.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::api) enum Estimate {
    About(Work),
    /// Only trying will tell, as with a route on a stored map. It takes at least `least`.
    Search {
        least: Work,
        likely: Work,
    },
    /// Far more than a few milliseconds.
    Long,
    /// Checking a change to a named map, or making it.
    Changing,
    /// A search by the lander's planner, which takes seconds.
    Planning,
}
