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
        // Keeping each cell's symbol takes many times as long as reading it.
        let work = if grid.echo {
            estimate(grid.byte_count()) * 100
        } else {
            estimate(grid.byte_count())
        };
        let loading = self.prepare(work, move |_| {
            let Reading {
                world,
                size,
                notes,
                echo,
                ..
            } = grid.read(limits, reader)?;
            Ok(Loaded {
                world,
                summary: GridSummary::new(size, notes, echo),
            })
        });
        let loaded = loading.await?;
        if loaded.summary.has_echo() {
            self.add_reply_work(Work::listing(loaded.summary.echoed_cells()));
        }
        Ok(loaded)
    }
}
