//! The options that give a dungeon.

use super::cell::GivenCell;
use super::fields::{BodyForm, Fields, Request};
use super::grid::GridInput;
use super::legend::DungeonLegend;
use crate::input::grid::{
    Legend, Purpose, Question, ReadOptions, Reading, Repaired, SentLevel, Source, read_dungeon,
};
use crate::solver::Result;
use crate::solver::dungeon::{Dungeon, Fix, LevelCheck, RogueMoves};

#[derive(Clone)]
pub(crate) struct DungeonInput {
    pub grid: GridInput,
    pub reader: DungeonReader,
}

#[derive(Clone)]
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

    /// The grid with the `fixes` that `check` found. `limits` are those that it was read under.
    pub fn repaired(
        &self,
        level: &Dungeon,
        check: LevelCheck,
        fixes: &[Fix],
        limits: ReadOptions,
    ) -> Result<Repaired> {
        self.grid.read(limits, |source, options| {
            let sent = SentLevel {
                source,
                legend: &self.reader.legend,
                purpose: &self.reader.purpose,
                options,
                check,
            };
            sent.repaired(level, fixes)
        })
    }

    /// The rogue's row and column, if the request gives them.
    pub fn start(&self) -> Option<[i64; 2]> {
        self.reader.purpose.cells.first().copied()
    }
}

impl DungeonReader {
    pub fn read(&self, source: Source, options: &ReadOptions) -> Result<Reading<Dungeon>> {
        read_dungeon(source, &self.legend, &self.purpose, self.question, options)
    }
}
