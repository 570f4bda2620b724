//! The options that give a dungeon.

use super::cell::GivenCell;
use super::fields::{BodyForm, Fields, Request};
use super::grid::GridInput;
use super::legend::DungeonLegend;
use crate::input::grid::{Legend, Purpose, Question, ReadOptions, Reading, Source, read_dungeon};
use crate::solver::Result;
use crate::solver::dungeon::{Dungeon, RogueMoves};

pub(crate) struct DungeonInput {
    pub grid: GridInput,
    pub reader: DungeonReader,
}

pub(crate) struct DungeonReader {
    legend: Legend,
    purpose: Purpose,
    question: Question,
}

impl Request for DungeonInput {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        let legend = DungeonLegend::declare(fields);
        let start: Option<GivenCell> = fields.option(
            "start",
            "Where the rogue is, if not at the `@`. Any `@` is then floor.",
        );
        let moves: RogueMoves = fields
            .option("moves", "Default: `king`.")
            .unwrap_or_default();
        Self {
            grid,
            reader: DungeonReader {
                legend,
                purpose: Purpose {
                    cells: Vec::from_iter(start.map(GivenCell::coordinates)),
                    avoids_corners: moves == RogueMoves::Cardinal,
                    ..Purpose::default()
                },
                question: Question::Gold,
            },
        }
    }
}

impl DungeonInput {
    /// Makes it a level to check, of which more has to be certain.
    pub fn into_level(mut self) -> Self {
        self.reader.question = Question::Level;
        self
    }
}

impl DungeonReader {
    pub fn read(&self, source: Source, options: &ReadOptions) -> Result<Reading<Dungeon>> {
        read_dungeon(source, &self.legend, &self.purpose, self.question, options)
    }
}
