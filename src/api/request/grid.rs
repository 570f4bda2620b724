//! The load stage of the routes that are sent a grid.

use super::job::Job;
use crate::answers::GridSummary;
use crate::api::problem::Result;
use crate::api::work::Work;
use crate::input::grid::{ReadOptions, Reading, Source};
use crate::input::request::GridInput;
use crate::solver;

/// A world that is ready to solve, and what its answer says of it.
pub(in crate::api) struct Loaded<T> {
    pub world: T,
    pub summary: GridSummary,
}

impl Job {
    /// `estimate` gives the work of reading so many bytes with `reader`.
    pub async fn read_grid<T: Send + 'static>(
        &mut self,
        grid: GridInput,
        estimate: fn(usize) -> Work,
        reader: impl FnOnce(Source, &ReadOptions) -> solver::Result<Reading<T>> + Send + 'static,
    ) -> Result<Loaded<T>> {
        let limits = self.read_limits();
        let work = estimate(grid.byte_count());
        let reading = self
            .prepare(work, move |_| Ok(grid.read(limits, reader)?))
            .await?;
        Ok(Loaded {
            summary: GridSummary::new(reading.size, reading.notes),
            world: reading.world,
        })
    }
}
