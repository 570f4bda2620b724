//! The one way from a request to its dungeon.

use crate::api::problem::Result;
use crate::api::request::{Job, Loaded};
use crate::input::request::DungeonInput;
use crate::solver::Work;
use crate::solver::dungeon::Dungeon;

pub(super) async fn load(input: DungeonInput, job: &mut Job) -> Result<Loaded<Dungeon>> {
    let DungeonInput { grid, reader } = input;
    let reading = job.read_grid(
        grid,
        Work::NONE,
        Dungeon::byte_count,
        move |source, options| reader.read(source, options),
    );
    let mut loaded = reading.await?;
    loaded.summary.echo_ends(Some(loaded.world.rogue()), None);
    Ok(loaded)
}
