//! The options that give a dungeon.

use super::cell::GivenCell;
use super::fields::{BodyForm, Fields, Request};
use super::grid::GridInput;
use super::legend::DungeonLegend;
use crate::input::grid::{Legend, ReadOptions, Reading, Source, Symbol, read_dungeon};
use crate::solver::Result;
use crate::solver::dungeon::{Dungeon, RogueMoves};

pub(crate) struct DungeonInput {
    pub grid: GridInput,
    pub reader: DungeonReader,
}

pub(crate) struct DungeonReader {
    legend: Legend,
    start: Option<GivenCell>,
    moves: RogueMoves,
    is_level: bool,
}

impl Request for DungeonInput {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        let legend = DungeonLegend::declare(fields);
        let start = fields.option(
            "start",
            "Where the rogue is, if not at the `@`. Any `@` is then floor.",
        );
        let moves = fields
            .option("moves", "Default: `king`.")
            .unwrap_or_default();
        Self {
            grid,
            reader: DungeonReader {
                legend,
                start,
                moves,
                is_level: false,
            },
        }
    }
}

impl DungeonInput {
    /// Makes it a level to check, which earns a note if there is too little in it to check.
    pub fn into_level(mut self) -> Self {
        self.reader.is_level = true;
        self
    }
}

impl DungeonReader {
    pub fn names(&self, char: char) -> bool {
        self.legend.role(Symbol::Char(char)).is_some()
    }

    pub fn read(&self, source: Source, options: &ReadOptions) -> Result<Reading<Dungeon>> {
        let options = ReadOptions {
            rogue: self.start.map(GivenCell::coordinates),
            is_level: self.is_level,
            ..options.clone()
        };
        let mut reading = read_dungeon(source, &self.legend, &options)?;
        reading.world.moves = self.moves;
        Ok(reading)
    }
}
