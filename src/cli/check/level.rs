//! Checking one file, and saying what was found.

use bytes::Bytes;

use crate::answers::{CheckAnswer, GridSummary, PathFormat};
use crate::input::grid::{Locator, ReadOptions, Reading};
use crate::input::request::{self, DungeonInput, MAX_LISTED};
use crate::input::text::{to_utf8, without_variation_selectors};
use crate::solver::dungeon::{Cause, CheckQuestion, Dungeon, RepairAction, Report};
use crate::solver::{Cell, Result, WorkLimit};

pub(super) struct Level {
    /// The text that `reading` knows its places in.
    text: Bytes,
    pub reading: Reading<Dungeon>,
}

impl Level {
    /// A file holds what `POST /roguelike/check` would take as its dungeon, and `query` adds to it.
    pub fn read(file: &[u8], query: &str) -> Result<Self> {
        // The reader would make its own copy to do this, and so lose track of places.
        let recoded = to_utf8(file)?;
        let text = match str::from_utf8(&recoded) {
            Ok(text) => Bytes::from(without_variation_selectors(text).into_owned()),
            Err(_) => Bytes::copy_from_slice(&recoded),
        };
        let DungeonInput { grid, reader } = request::parse(&text, query)?;
        let options = ReadOptions {
            locate: true,
            ..ReadOptions::default()
        };
        let reading = grid.read(options, |source, options| reader.read(source, options))?;
        Ok(Self { text, reading })
    }

    pub fn check(&self, repair: bool) -> Result<Report> {
        let question = CheckQuestion {
            walk: false,
            repair,
            most_listed: MAX_LISTED,
        };
        self.reading.world.check(question, &WorkLimit::default())
    }

    pub fn answer(self, report: &Report) -> Result<CheckAnswer> {
        let Reading {
            world,
            size,
            notes,
            echo,
            ..
        } = self.reading;
        CheckAnswer::new(
            &world,
            report,
            PathFormat::None,
            GridSummary::new(size, notes, echo),
            &WorkLimit::default(),
        )
    }

    /// A line for each note, problem and edit, as `file:line:col: message`.
    pub fn lines(&self, file: &str, report: &Report) -> Vec<String> {
        let text = str::from_utf8(&self.text).unwrap_or_default();
        let locator = self
            .reading
            .places
            .as_ref()
            .map(|places| places.within(text));
        let line = |cell: Cell, message: &str| located(file, locator.as_ref(), cell, message);

        let mut lines = Vec::new();
        // That note is about sending a file with curl.
        for note in self
            .reading
            .notes
            .iter()
            .filter(|note| note.code != "single_row")
        {
            let cell = if note.code == "starts_watched" {
                self.reading.world.rogue()
            } else {
                Cell::new(0, 0)
            };
            lines.push(line(
                cell,
                &format!("note: {} [{}]", note.message, note.code),
            ));
        }
        for fault in &report.faults {
            let why = match fault.cause {
                Cause::Guarded => "every way to it wakes a monster",
                Cause::BlockedByMonster => "a monster stands in the way",
                Cause::BehindWalls => "it is behind walls",
            };
            lines.push(line(
                fault.cell,
                &format!("{} cannot be reached: {why} [{}]", fault.kind, fault.cause),
            ));
        }
        for fix in report.repair.iter().flatten() {
            let advice = match fix.action {
                RepairAction::Dig => "repair: dig this wall [dig]",
                RepairAction::RemoveMonster => "repair: remove this monster [remove_monster]",
            };
            lines.push(line(fix.cell, advice));
        }
        lines
    }
}

/// A matrix has no lines of its own, so there the cell is given as the grid counts it.
fn located(file: &str, locator: Option<&Locator>, cell: Cell, message: &str) -> String {
    match locator.and_then(|locator| locator.find(cell)) {
        Some((line, column)) => format!("{file}:{line}:{column}: {message}"),
        None => format!("{file}: {cell}: {message}"),
    }
}
