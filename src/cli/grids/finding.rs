//! One thing to say about a file, and where in it.

use std::io::{self, Write};
use std::path::Path;

use crate::cli::terminal::{print_github_command, print_line};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum Severity {
    /// The file could not be read or checked.
    Error,
    /// The level is wrong.
    Problem,
    Note,
    Repair,
}

pub(in crate::cli) struct Finding {
    pub file: Box<str>,
    /// Both count from 1.
    pub line_and_column: Option<(usize, usize)>,
    /// That of a project.
    pub level: Option<String>,
    /// In words, where the file's lines do not show it.
    pub cell: Option<String>,
    pub severity: Severity,
    pub message: String,
}

impl Finding {
    pub fn error(file: &str, message: impl ToString) -> Self {
        Self {
            file: file.into(),
            line_and_column: None,
            level: None,
            cell: None,
            severity: Severity::Error,
            message: message.to_string(),
        }
    }

    pub fn print(&self, output: impl Write) -> io::Result<()> {
        print_line(output, &self.to_string())
    }

    pub fn github_command(&self) -> &'static str {
        match self.severity {
            Severity::Error | Severity::Problem => "error",
            Severity::Note | Severity::Repair => "notice",
        }
    }

    /// GitHub takes a path from the top of the repository, whatever a step's `working-directory`.
    fn path_in_repository(&self) -> Option<String> {
        let top = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?)
            .canonicalize()
            .ok()?;
        let file = Path::new(&*self.file).canonicalize().ok()?;
        Some(file.strip_prefix(top).ok()?.display().to_string())
    }

    pub fn print_for_github(&self, output: impl Write) -> io::Result<()> {
        let command = self.github_command();
        let (line, column) = self.line_and_column.unwrap_or((1, 1));
        let properties = [
            (
                "file",
                self.path_in_repository()
                    .unwrap_or_else(|| self.file.to_string()),
            ),
            ("line", line.to_string()),
            ("col", column.to_string()),
        ];
        print_github_command(output, command, &properties, &self.without_file())
    }

    fn without_file(&self) -> String {
        let label = match self.severity {
            Severity::Error => "error: ",
            Severity::Problem => "",
            Severity::Note => "note: ",
            Severity::Repair => "repair: ",
        };
        let level = self.level.iter().map(|level| format!("level {level}: "));
        let place: String = level
            .chain(self.cell.iter().map(|cell| format!("{cell}: ")))
            .collect();
        format!("{place}{label}{}", self.message)
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let position = self
            .line_and_column
            .map(|(line, column)| format!(":{line}:{column}"));
        write!(
            f,
            "{}{}: {}",
            self.file,
            position.unwrap_or_default(),
            self.without_file()
        )
    }
}

impl From<Finding> for crate::cli::process::Failure {
    fn from(finding: Finding) -> Self {
        finding.to_string().into()
    }
}
