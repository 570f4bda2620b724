//! `wayfare check`: `/roguelike/check` for files, with no server.
//!
//! `options` has the flags, and `level` reads each file. What the check finds is printed by
//! `findings` with the help of `locator`, or as JSON, and may be drawn.

mod findings;
mod level;
mod locator;
mod options;

use std::io::{stderr, stdout};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use self::level::{Level, ReadError};
pub(super) use self::options::Options;
use self::options::ReadingFlags;
use super::files;
use super::output::{Output, OutputFolder};
use super::process::Failure;
use super::terminal::{print_json, print_line, print_lines};
use crate::answers::{CheckAnswer, GridSummary, PathFormat};
use crate::render::{self, DRAWN_CELLS, counted, is_own_drawing};
use crate::solver::Cancel;
use crate::solver::dungeon::{Dungeon, LevelReport};

pub(super) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut run = Run {
        options,
        flags: options.reading_flags()?,
        drawings: OutputFolder::create(options.svg.as_deref(), Output::LevelDrawing)?,
        answers: Vec::new(),
        tally: Tally::default(),
    };
    for path in &options.paths {
        run.check_all_under(path)?;
    }
    if run.tally.passed + run.tally.failed + run.tally.unreadable == 0 {
        return Err("Those paths hold only drawings, and no level.".into());
    }
    if options.json {
        print_json(stdout(), &run.answers)?;
    } else {
        print_lines(stdout(), run.tally.lines())?;
    }
    Ok(run.tally.exit_code())
}

#[derive(Serialize)]
struct FileAnswer {
    file: String,
    #[serde(flatten)]
    answer: Option<CheckAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    unreadable: usize,
    gold: usize,
    exits: usize,
    levels_with_neither: usize,
}

impl Tally {
    fn add_contents(&mut self, level: &Dungeon) {
        let (gold, exits) = (level.total_gold(), level.exits.count());
        self.gold += gold;
        self.exits += exits;
        self.levels_with_neither += usize::from(gold + exits == 0);
    }

    fn lines(&self) -> [String; 2] {
        let Self {
            passed,
            failed,
            unreadable,
            ..
        } = self;
        [
            format!(
                "checked {} and {}; {} had neither",
                counted(self.gold, "gold piece"),
                counted(self.exits, "exit"),
                counted(self.levels_with_neither, "level")
            ),
            format!("{passed} passed, {failed} failed, {unreadable} could not be read"),
        ]
    }

    fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self {
                unreadable: 1.., ..
            } => 2,
            Self { failed: 1.., .. } => 1,
            _ => 0,
        })
    }
}

/// Its methods fail only if their output cannot be written.
struct Run<'a> {
    options: &'a Options,
    flags: ReadingFlags,
    drawings: Option<OutputFolder>,
    answers: Vec<FileAnswer>,
    tally: Tally,
}

impl Run<'_> {
    fn check_all_under(&mut self, path: &Path) -> Result<(), Failure> {
        let mut has_levels = false;
        for mut file in files::find(path) {
            let bytes = file.read().map_err(ReadError::unplaced);
            if bytes.as_deref().is_ok_and(is_own_drawing) {
                continue;
            }
            has_levels = true;
            let shown = file.path.display().to_string();
            match bytes.and_then(|bytes| Level::read(&bytes, &self.flags)) {
                Ok(level) => self.check(shown, &file.name, level)?,
                Err(error) => {
                    self.tally.unreadable += 1;
                    self.complain(shown, error)?;
                }
            }
        }
        // A gate that passes because its folder has no levels would be no gate.
        let is_for_drawings = || self.options.svg.as_deref() == Some(path);
        if !has_levels && path.is_dir() && !is_for_drawings() {
            self.tally.unreadable += 1;
            let error = ReadError::unplaced("The folder has only drawings, and no level.");
            self.complain(path.display().to_string(), error)?;
        }
        Ok(())
    }

    fn check(&mut self, file: String, name: &Path, level: Level) -> Result<(), Failure> {
        let dungeon = &level.reading.world;
        self.tally.add_contents(dungeon);
        let report = match dungeon.check(self.options.question(), &Cancel::default()) {
            Ok(report) => report,
            // Only a level that fails can pass the limits on its problems or its repair.
            Err(error) => {
                self.tally.failed += 1;
                return self.complain(file, ReadError::unplaced(error));
            }
        };
        if report.is_ok() {
            self.tally.passed += 1;
        } else {
            self.tally.failed += 1;
        }
        self.draw(&file, name, dungeon, &report)?;
        if !self.options.json {
            return Ok(print_lines(
                stdout(),
                findings::lines(&file, &level, &report),
            )?);
        }
        let reading = level.reading;
        let summary = GridSummary::new(reading.size, reading.notes, reading.echo);
        let answer = CheckAnswer::new(&reading.world, &report, PathFormat::None, summary)?;
        self.answers.push(FileAnswer {
            file,
            answer: Some(answer),
            error: None,
        });
        Ok(())
    }

    fn draw(
        &mut self,
        file: &str,
        name: &Path,
        level: &Dungeon,
        report: &LevelReport,
    ) -> Result<(), Failure> {
        let Some(drawings) = &mut self.drawings else {
            return Ok(());
        };
        let cells = level.size().cells();
        if cells <= DRAWN_CELLS {
            let path = drawings.claim(&name.with_extension(""));
            return Ok(Output::LevelDrawing.write(&path, render::level(level, report))?);
        }
        let line = format!(
            "{file}:1:1: note: The level was not drawn, since it has {cells} cells and the limit \
             for a drawing is {DRAWN_CELLS}. [not_drawn]"
        );
        if self.options.json {
            return Ok(print_line(stderr(), &line)?);
        }
        Ok(print_line(stdout(), &line)?)
    }

    fn complain(&mut self, file: String, error: ReadError) -> Result<(), Failure> {
        let ReadError {
            message,
            line_and_column,
        } = error;
        if self.options.json {
            self.answers.push(FileAnswer {
                file,
                answer: None,
                error: Some(message),
            });
            return Ok(());
        }
        let place =
            line_and_column.map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        Ok(print_line(
            stdout(),
            &format!("{file}{place}: error: {message}"),
        )?)
    }
}
