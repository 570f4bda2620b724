//! A maze in a file, with all that `POST /maze/path` would take beside it.

use super::file::GridFile;
use super::finding::Finding;
use crate::answers::PathQuestion;
use crate::input::grid::{CellLimit, Purpose, Reading};
use crate::input::request::{
    BodyForm, Changes, Fields, GivenProfile, GridInput, MazeReader, Request,
};
use crate::solver::maze::{Maze, Profile};

pub(in crate::cli) struct RouteRequest {
    grid: GridInput,
    reader: MazeReader,
    profile: Profile,
    /// The file's own, and then those of the flags.
    pub changes: Vec<Changes>,
    pub question: PathQuestion,
}

impl Request for RouteRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            grid: GridInput::declare(fields),
            reader: MazeReader::declare(fields),
            profile: GivenProfile::declare(fields),
            changes: vec![Changes::declare(fields)],
            question: PathQuestion::declare(fields),
        }
    }
}

impl RouteRequest {
    pub fn read(
        &self,
        file: &mut GridFile,
        mut purpose: Purpose,
    ) -> Result<Reading<Maze>, Finding> {
        purpose
            .cells
            .extend(self.changes.iter().flat_map(Changes::cells));
        file.read(&self.grid, |source, options| {
            let mut reading = self.reader.read(source, &purpose, &self.profile, options)?;
            for changes in &self.changes {
                changes.apply_to(&mut reading.world, CellLimit::default(), &options.cancel)?;
            }
            Ok(reading)
        })
    }
}
