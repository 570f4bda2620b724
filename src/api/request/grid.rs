//! The load stage of the endpoints that are sent a grid.

use super::job::Job;
use crate::answers::GridSummary;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::work::{Estimate, Permit, Task, estimate};
use crate::input::grid::{ReadOptions, Reading, Source};
use crate::input::request::GridInput;
use crate::solver::{self, Work, WorkLimit};

/// A world that is ready to solve, and what its response says of it.
pub(in crate::api) struct Loaded<T> {
    pub world: T,
    pub summary: GridSummary,
}

impl Job {
    /// `byte_count` says how much memory the world takes, which counts until the request ends.
    /// `more_work` is what `reader` does beside reading.
    pub async fn read_grid<T: Send + 'static>(
        &mut self,
        grid: GridInput,
        more_work: Work,
        byte_count: fn(&T) -> usize,
        reader: impl Fn(Source, &ReadOptions) -> solver::Result<Reading<T>> + Send + 'static,
    ) -> Result<Loaded<T>> {
        let task = ReadGrid {
            app: self.app.clone(),
            grid,
            more_work,
            is_form: self.is_form,
            byte_count,
            reader,
        };
        let (loaded, permit) = self.run(task).await?;
        self.hold(permit);
        Ok(loaded)
    }
}

struct ReadGrid<T, F> {
    app: App,
    grid: GridInput,
    more_work: Work,
    is_form: bool,
    byte_count: fn(&T) -> usize,
    reader: F,
}

impl<T: 'static, F> Task for ReadGrid<T, F>
where
    F: Fn(Source, &ReadOptions) -> solver::Result<Reading<T>> + Send + 'static,
{
    type Output = (Loaded<T>, Permit);

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::scanning(self.grid.byte_count()) + self.more_work)
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let limits = ReadOptions {
            limit: self.app.cell_limit,
            room: estimate::room_for_a_grid(work.left(), self.grid.echo),
            cancel: work.cancel().clone(),
            may_lack_line_ends: self.is_form,
            ..ReadOptions::default()
        };
        let reading = self.grid.read(limits, &self.reader)?;
        let summary = GridSummary::new(reading.size, reading.notes, reading.echo);
        // The body's permit already pays for as many bytes as the body had.
        let bytes = (self.byte_count)(&reading.world) + summary.echo_bytes();
        let unpaid = bytes.saturating_sub(self.grid.byte_count());
        let permit = self.app.budget.reserve(unpaid)?;
        let world = reading.world;
        Ok((Loaded { world, summary }, permit))
    }
}
