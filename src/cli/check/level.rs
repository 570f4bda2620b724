//! Checking one file, and saying what was found.

use std::ops::Range;

use bytes::Bytes;

use crate::answers::{CheckAnswer, GridSummary, PathFormat};
use crate::input::grid::{Locator, ReadOptions, Reading};
use crate::input::request::{self, DungeonInput, MAX_LISTED};
use crate::input::text::{BYTE_ORDER_MARK, to_utf8, without_variation_selectors};
use crate::solver::dungeon::{Cause, CheckQuestion, Dungeon, RepairAction, Report};
use crate::solver::{Cell, Result, WorkLimit};

pub(super) struct Level {
    /// The file as it was read, and where its grid stands if that is JSON.
    text: Bytes,
    json_span: Option<Range<usize>>,
    pub reading: Reading<Dungeon>,
}

impl Level {
    /// A file holds what `POST /roguelike/check` would take as its dungeon, and `query` adds to it.
    pub fn read(file: &[u8], query: &str) -> Result<Self> {
        // Positions count in the text as the reader sees it, which is after these two steps.
        let recoded = to_utf8(file)?;
        let text = match str::from_utf8(&recoded) {
            Ok(text) => Bytes::from(
                without_variation_selectors(text.trim_start_matches(BYTE_ORDER_MARK)).into_owned(),
            ),
            Err(_) => Bytes::copy_from_slice(&recoded),
        };
        let DungeonInput { grid, reader } =
            request::parse::<DungeonInput>(&text, query)?.into_level();
        let options = ReadOptions {
            locate: true,
            ..ReadOptions::default()
        };
        let reading = grid.read(options, |source, options| reader.read(source, options))?;
        Ok(Self {
            text,
            json_span: grid.json_span(),
            reading,
        })
    }

    pub fn check(&self, repair: bool) -> Result<Report> {
        let question = CheckQuestion {
            required: None,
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
        let locator = Locator::new(text, self.json_span.clone());
        let line = |cell: Cell, message: &str| {
            let positions = self.reading.positions.as_ref();
            match positions.and_then(|positions| locator.find(positions, cell)) {
                Some((line, column)) => format!("{file}:{line}:{column}: {message}"),
                // A matrix has no lines of its own, so the cell is given as the grid counts it.
                None => format!("{file}: {cell}: {message}"),
            }
        };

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
