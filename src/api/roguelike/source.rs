//! The one way from a request to its dungeon.

use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::api::work::Work;
use crate::input::grid::{Legend, read_dungeon};
use crate::input::request::{DungeonLegend, Fields, GridInput};
use crate::solver::dungeon::Dungeon;

pub(super) struct DungeonSource {
    grid: GridInput,
    legend: Legend,
}

impl DungeonSource {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            grid: GridInput::declare(fields),
            legend: DungeonLegend::declare(fields),
        }
    }

    pub async fn load(self, job: &mut Job) -> Result<Loaded<Dungeon>> {
        let Self { grid, legend } = self;
        job.read_grid(grid, Work::tiles, move |source, options| {
            read_dungeon(source, &legend, options)
        })
        .await
    }
}
