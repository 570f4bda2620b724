//! `wayfare check`: `/roguelike/check` for files, with no server.

mod level;

use std::collections::HashSet;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use self::level::Level;
use super::files::{self, FoundFile, cannot_write};
use super::process::Failure;
use crate::answers::CheckAnswer;
use crate::input::request::{self, DungeonInput};
use crate::render;

#[derive(Args)]
pub(super) struct Options {
    /// Levels, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Your own symbols, such as '{"floor": "+", "exit": "%"}'
    #[arg(long, value_name = "JSON")]
    legend: Option<String>,
    /// Propose edits that mend each failing level
    #[arg(long)]
    repair: bool,
    /// Draw each level into this folder
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// Print a JSON list of answers in place of lines
    #[arg(long)]
    json: bool,
}

/// From best to worst. Each is also the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Passed,
    Failed,
    Unreadable,
}

#[derive(Serialize)]
struct FileAnswer {
    file: String,
    #[serde(flatten)]
    answer: Option<CheckAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub(super) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut run = Run::new(options)?;
    let mut outcomes = Vec::new();
    for path in &options.paths {
        for file in files::find(path, run.drawings.as_deref()) {
            outcomes.push(run.check(file)?);
        }
    }
    if options.json {
        writeln!(stdout(), "{}", serde_json::to_string(&run.answers)?)?;
    } else {
        let count = |wanted| {
            outcomes
                .iter()
                .filter(|&&outcome| outcome == wanted)
                .count()
        };
        writeln!(
            stdout(),
            "{} passed, {} failed, {} could not be read",
            count(Outcome::Passed),
            count(Outcome::Failed),
            count(Outcome::Unreadable)
        )?;
    }
    let worst = outcomes.into_iter().max().unwrap_or(Outcome::Passed);
    Ok(ExitCode::from(worst as u8))
}

struct Run<'a> {
    options: &'a Options,
    /// The legend, as a request would give it for a bare file.
    query: String,
    drawings: Option<PathBuf>,
    drawn: HashSet<PathBuf>,
    answers: Vec<FileAnswer>,
}

impl<'a> Run<'a> {
    fn new(options: &'a Options) -> Result<Self, Failure> {
        let legend = options.legend.iter().map(|legend| ("legend", legend));
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(legend)
            .finish();
        request::parse::<DungeonInput>(&"".into(), &query)
            .map_err(|error| format!("--legend: {error}"))?;
        let drawings = match &options.svg {
            Some(folder) => {
                let made = std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
                Some(made.map_err(|error| cannot_write(folder, "--svg", &error))?)
            }
            None => None,
        };
        Ok(Self {
            options,
            query,
            drawings,
            drawn: HashSet::new(),
            answers: Vec::new(),
        })
    }

    /// It fails only if its output cannot be written.
    fn check(&mut self, mut file: FoundFile) -> Result<Outcome, Failure> {
        let shown = file.path.display().to_string();
        let level = match file
            .read()
            .map_err(Failure::from)
            .and_then(|bytes| Ok(Level::read(&bytes, &self.query)?))
        {
            Ok(level) => level,
            Err(error) => return self.complain(shown, &error, Outcome::Unreadable),
        };
        // Only a level that fails can pass the limits on its problems or its repair.
        let report = match level.check(self.options.repair) {
            Ok(report) => report,
            Err(error) => return self.complain(shown, &error, Outcome::Failed),
        };
        if let Some(path) = self.drawing_path(&file.name) {
            let drawing = render::level(&level.reading.world, &report);
            let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder_made
                .and_then(|()| std::fs::write(&path, drawing))
                .map_err(|error| cannot_write(&path, "--svg", &error))?;
        }
        if self.options.json {
            self.answers.push(FileAnswer {
                file: shown,
                answer: Some(level.answer(&report)?),
                error: None,
            });
        } else {
            print(&level.lines(&on_one_line(&shown), &report))?;
        }
        Ok(if report.faults.is_empty() {
            Outcome::Passed
        } else {
            Outcome::Failed
        })
    }

    fn complain(
        &mut self,
        file: String,
        error: &dyn std::fmt::Display,
        outcome: Outcome,
    ) -> Result<Outcome, Failure> {
        if self.options.json {
            self.answers.push(FileAnswer {
                file,
                answer: None,
                error: Some(error.to_string()),
            });
        } else {
            print(&[on_one_line(&format!("{file}: error: {error}"))])?;
        }
        Ok(outcome)
    }

    /// `caves/1.txt` is drawn as `caves/1.svg`, or if that is taken, as `caves/1.2.svg`.
    fn drawing_path(&mut self, name: &Path) -> Option<PathBuf> {
        let named = self.drawings.as_ref()?.join(name);
        let numbered = (2..).map(|number| named.with_extension(format!("{number}.svg")));
        let mut candidates = [named.with_extension("svg")].into_iter().chain(numbered);
        let path = candidates.find(|path| !self.drawn.contains(path))?;
        self.drawn.insert(path.clone());
        Some(path)
    }
}

fn print(lines: &[String]) -> std::io::Result<()> {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    stdout().write_all(text.as_bytes())
}

/// A file's name must not be able to forge a line, or steer the terminal.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
