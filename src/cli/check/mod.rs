//! `wayfare check`: `/roguelike/check` for files, with no server.
//!
//! `options` has the flags. What the check finds is put into words by `findings`, or printed as JSON, and
//! may be drawn or written out `repaired`. `tally` adds it all up.

mod findings;
mod options;
mod repaired;
mod tally;

use std::collections::{HashMap, HashSet};
use std::io::{BufWriter, Write, stderr, stdout};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

pub(super) use self::options::Options;
use self::options::{Flags, Format};
use self::repaired::Repair;
use self::tally::Tally;
use super::files::{self, FoundFile};
use super::grids::{Config, Finding, GridFile, GridReader, Severity};
use super::output::{Output, OutputFolder};
use super::process::Failure;
use super::terminal::{print_json, print_lines};
use crate::answers::{CheckAnswer, GridSummary, PathFormat, RepairedLevel};
use crate::editors::{Origin, World, is_companion};
use crate::input::grid::{Note, ReadOptions, Reading};
use crate::input::request::DungeonInput;
use crate::render::{self, DRAWN_CELLS, is_own_drawing};
use crate::solver::Cancel;
use crate::solver::dungeon::{Dungeon, LevelReport};

/// GitHub shows only so many of each kind for a step, so the rest are printed as text.
const MOST_ANNOTATIONS: usize = 10;

pub(super) fn run(
    Options {
        paths,
        config,
        mut flags,
    }: Options,
) -> Result<ExitCode, Failure> {
    let config = Config::find(config.as_deref())?;
    let has_own_legend = flags.reading.legend.is_some();
    if let Some(config) = &config {
        flags = flags.or_those_of(config)?;
    }
    let project = config.as_ref().map_or(Ok(Vec::new()), Config::levels);
    let (mut files, mut rest_of_project) = if paths.is_empty() {
        (project?, Vec::new())
    } else {
        (
            paths.iter().flat_map(|path| files::find(path)).collect(),
            project.unwrap_or_default(),
        )
    };
    if files.is_empty() {
        return Err(
            "Name some levels or their folder, or list them as levels in wayfare.toml.".into(),
        );
    }
    let has_maps = drop_companions_and_repeats(&mut files, &mut rest_of_project);
    // A project's legend may be for maps that are not among these files.
    let is_for_maps = |legend: &mut _| {
        !has_own_legend && !has_maps && GridReader::is_only_of_names(legend, World::Dungeon)
    };
    flags.reading.legend.take_if(is_for_maps);
    let mut reader = GridReader::new(&flags.reading, World::Dungeon, has_maps)?;
    reader.check_names(files.iter_mut().chain(&mut rest_of_project))?;

    let mut run = Run {
        drawings: OutputFolder::create(flags.svg.as_deref(), Output::LevelDrawing)?,
        flags,
        answers: Vec::new(),
        annotations: HashMap::new(),
        tally: Tally::default(),
    };
    files.retain_mut(|file| !file.read().is_ok_and(|bytes| is_own_drawing(&bytes)));
    for file in &mut files {
        for grid in reader.grids_in(file) {
            run.check(grid, file)?;
        }
    }
    // A gate that passes because its folder has no levels would be no gate.
    for folder in paths.iter().filter(|path| path.is_dir()) {
        if run.flags.svg.as_ref() != Some(folder)
            && !files.iter().any(|file| file.path.starts_with(folder))
        {
            let finding = Finding::error(
                &folder.display().to_string(),
                "The folder has only drawings or tilesets, and no level.",
            );
            run.check(Err(finding), &mut FoundFile::named(folder))?;
        }
    }
    run.finish()
}

/// Returns whether any file is an editor's map. Only then are the tilesets and images that were found, and
/// not named, left out.
fn drop_companions_and_repeats(
    files: &mut Vec<FoundFile>,
    rest_of_project: &mut Vec<FoundFile>,
) -> bool {
    let is_beside_maps = |file: &FoundFile| !file.is_named && is_companion(&file.path);
    let has_maps = files
        .iter_mut()
        .chain(rest_of_project.iter_mut())
        .any(|file| !is_beside_maps(file) && GridReader::is_a_map(file));
    let mut seen = HashSet::new();
    for files in [files, rest_of_project] {
        files.retain(|file| !(has_maps && is_beside_maps(file)) && seen.insert(file.path.clone()));
    }
    has_maps
}

#[derive(Default, Serialize)]
struct FileAnswer {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
    #[serde(flatten)]
    answer: Option<CheckAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Its methods fail only if their output cannot be written.
struct Run {
    flags: Flags,
    drawings: Option<OutputFolder>,
    answers: Vec<FileAnswer>,
    /// How many of each kind have been printed for GitHub.
    annotations: HashMap<&'static str, usize>,
    tally: Tally,
}

impl Run {
    fn check(
        &mut self,
        grid: Result<GridFile, Finding>,
        found: &mut FoundFile,
    ) -> Result<(), Failure> {
        let (file, sent, mut reading) = match grid.and_then(read_level) {
            Ok(level) => level,
            Err(finding) => {
                self.tally.unreadable += 1;
                return self.complain(finding);
            }
        };
        self.tally.add_contents(&reading.world);
        let report = reading
            .world
            .check(self.flags.question(), &Cancel::default());
        if report.as_ref().is_ok_and(LevelReport::is_ok) {
            self.tally.passed += 1;
        } else {
            self.tally.failed += 1;
        }
        let report = match report {
            Ok(report) => report,
            // Only a level that fails can pass the limits on its problems or its repair.
            Err(error) => {
                return self.complain(file.about(None, Severity::Error, error.to_string()));
            }
        };
        self.draw(&file, &found.name, &reading.world, &report)?;
        let partly_blocked =
            findings::partly_blocked(&reading.world, &report, &file.partly_covered)?;
        let written = self.write_repaired(found, &file, &reading.world, &report)?;
        if self.flags.format() != Format::Json {
            let findings = findings::of(&reading, &report, &partly_blocked);
            let findings = file.place_all(findings, reading.positions.as_ref());
            return self.print(
                file.note_on_origin()
                    .into_iter()
                    .chain(findings)
                    .chain(written),
            );
        }
        if !partly_blocked.is_empty() {
            let message = format!(
                "For {} of the problems, {}.",
                partly_blocked.len(),
                findings::PARTLY_BLOCKED
            );
            reading.notes.push(Note::new("partly_covered", message));
        }
        // An editor's map has no text of its own to write the repair into.
        let (level, question) = (&reading.world, self.flags.question());
        let repaired = match file.origin {
            None => RepairedLevel::new(&sent, level, question, &report, ReadOptions::default())?,
            Some(_) => RepairedLevel::default(),
        };
        let summary = GridSummary::new(reading.size, reading.notes, reading.echo);
        self.answers.push(FileAnswer {
            file: file.shown,
            level: file.level,
            origin: file.origin,
            answer: Some(CheckAnswer::new(
                &reading.world,
                &report,
                repaired,
                PathFormat::None,
                summary,
            )?),
            error: None,
        });
        Ok(())
    }

    /// Returns a note that says where, if it has written the level.
    fn write_repaired(
        &self,
        found: &mut FoundFile,
        file: &GridFile,
        level: &Dungeon,
        report: &LevelReport,
    ) -> Result<Option<Finding>, Failure> {
        let (Some(folder), Some(fixes @ [_, ..]), None) =
            (&self.flags.repaired, report.repair.as_deref(), file.origin)
        else {
            return Ok(None);
        };
        let check = self.flags.question();
        let (path, needs_options) = Repair {
            file,
            level,
            check,
            fixes,
        }
        .write(found, folder)?;
        let advice = if needs_options {
            "; --json has the options for reading it, in read_with"
        } else {
            ""
        };
        let message = format!(
            "the repaired level is in {}{advice} [repaired]",
            path.display()
        );
        Ok(Some(file.about(None, Severity::Note, message)))
    }

    fn draw(
        &mut self,
        file: &GridFile,
        name: &Path,
        level: &Dungeon,
        report: &LevelReport,
    ) -> Result<(), Failure> {
        let Some(drawings) = &mut self.drawings else {
            return Ok(());
        };
        let cells = level.size().cells();
        if cells <= DRAWN_CELLS {
            let mut stem = name.with_extension("").into_os_string();
            // A level's name must not lead out of the folder.
            if let Some(level) = &file.level {
                stem.push(format!("-{}", level.replace(['/', '\\'], "-")));
            }
            let path = drawings.claim(stem.as_ref());
            return Ok(Output::LevelDrawing.write(&path, render::level(level, report))?);
        }
        let message = format!(
            "The level was not drawn, since it has {cells} cells and the limit for a drawing is {DRAWN_CELLS}. [not_drawn]"
        );
        let line_and_column = file.origin.is_none().then_some((1, 1));
        self.print([Finding {
            line_and_column,
            ..file.about(None, Severity::Note, message)
        }])
    }

    fn complain(&mut self, finding: Finding) -> Result<(), Failure> {
        if self.flags.format() != Format::Json {
            return self.print([finding]);
        }
        self.answers.push(FileAnswer {
            error: Some(finding.message),
            level: finding.level,
            file: finding.file.into(),
            ..FileAnswer::default()
        });
        Ok(())
    }

    fn print(&mut self, findings: impl IntoIterator<Item = Finding>) -> Result<(), Failure> {
        let mut output = BufWriter::new(stdout());
        for finding in findings {
            let annotations = self
                .annotations
                .entry(finding.github_command())
                .or_default();
            *annotations += 1;
            match self.flags.format() {
                Format::Github if *annotations <= MOST_ANNOTATIONS => {
                    finding.print_for_github(&mut output)?
                }
                Format::Text | Format::Github => finding.print(&mut output)?,
                Format::Json => finding.print(stderr())?,
            }
        }
        Ok(output.flush()?)
    }

    fn finish(self) -> Result<ExitCode, Failure> {
        if self.tally.passed + self.tally.failed + self.tally.unreadable == 0 {
            return Err("Those paths hold only drawings, and no level.".into());
        }
        match self.flags.format() {
            Format::Json => print_json(stdout(), &self.answers)?,
            Format::Text | Format::Github => print_lines(stdout(), self.tally.lines())?,
        }
        Ok(self.tally.exit_code())
    }
}

fn read_level(mut file: GridFile) -> Result<(GridFile, DungeonInput, Reading<Dungeon>), Finding> {
    let sent = file.request::<DungeonInput>()?.into_level();
    let reading = file.read(&sent.grid, |source, options| {
        sent.reader.read(source, options)
    })?;
    Ok((file, sent, reading))
}
