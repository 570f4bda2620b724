//! One grid as a request, and the way back from its cells to the file that it came from.

use std::ops::Range;

use bytes::Bytes;

use super::finding::{Finding, Severity};
use super::flags::{Given, as_query};
use super::locator::Locator;
use crate::cli::remedies;
use crate::editors::Origin;
use crate::input::grid::{Positions, ReadOptions, Reading, Source};
use crate::input::request::{self, GridInput, Request};
use crate::input::text::as_text;
use crate::solver::{self, Cell, Error, ErrorKind};

#[derive(Clone)]
pub(in crate::cli) struct GridFile {
    pub shown: String,
    /// That of a level in a project.
    pub level: Option<String>,
    /// Only an editor's map has one.
    pub origin: Option<Origin>,
    /// The walls of an editor's map that no object covers whole.
    pub partly_covered: Vec<Cell>,
    /// The file, or what an editor's map was turned into.
    pub body: Bytes,
    /// Whether it is text even if it starts as JSON would.
    pub is_bare_text: bool,
    /// What the flags add to it.
    pub options: Given,
    /// Where its grid stands, if that is JSON and has been found.
    pub(in crate::cli) json_span: Option<Range<usize>>,
}

/// Something to say about a cell, or about the level as a whole.
pub(in crate::cli) type Placed = (Option<Cell>, Severity, String);

impl GridFile {
    pub fn request<R: Request>(&self) -> Result<R, Finding> {
        let parse = if self.is_bare_text {
            request::parse_bare_text
        } else {
            request::parse
        };
        parse(&self.body, as_query(&self.options)).map_err(|error| self.explain(&error))
    }

    pub fn read<T>(
        &mut self,
        grid: &GridInput,
        reader: impl FnOnce(Source, &ReadOptions) -> solver::Result<Reading<T>>,
    ) -> Result<Reading<T>, Finding> {
        self.json_span = grid.json_span();
        let options = ReadOptions {
            locate: self.origin.is_none(),
            ..ReadOptions::default()
        };
        grid.read(options, reader)
            .map_err(|error| self.explain(&error))
    }

    pub fn explain(&self, error: &Error) -> Finding {
        // Only a refusal leaves its cell out of its own sentence.
        let cell = error.refusal().and(error.cell());
        let mut finding = self.about(
            cell,
            Severity::Error,
            remedies::message(error, self.origin.is_some()),
        );
        if let Some(locator) = self.locator() {
            let found = error.position.and_then(|position| locator.find(position));
            // A mistake in the text as a whole stands at its start. Any other cell counts from 0.
            finding.line_and_column = found.or((error.kind() == ErrorKind::InvalidGrid
                && error.row.is_none())
            .then_some((1, 1)));
            finding.cell = finding.cell.filter(|_| found.is_none());
        }
        finding
    }

    pub fn place_all(&self, findings: Vec<Placed>, positions: Option<&Positions>) -> Vec<Finding> {
        let locator = positions
            .filter(|_| !findings.is_empty())
            .and_then(|_| self.locator());
        let place = |(cell, severity, message): Placed| {
            let lines = locator.as_ref().zip(positions);
            let line_and_column = lines.and_then(|(locator, positions)| {
                locator.find_cell(positions, cell.unwrap_or(Cell::new(0, 0)))
            });
            Finding {
                line_and_column,
                ..self.about(
                    cell.filter(|_| line_and_column.is_none()),
                    severity,
                    message,
                )
            }
        };
        findings.into_iter().map(place).collect()
    }

    /// An infinite map's rows and columns are not the editor's.
    pub fn note_on_origin(&self) -> Option<Finding> {
        let origin = self.origin.filter(|origin| origin.is_of_infinite_map)?;
        let message = format!(
            "The map is infinite. Row 0, column 0 is its cell {}. [origin]",
            origin.show(Cell::new(0, 0))
        );
        Some(self.about(None, Severity::Note, message))
    }

    /// With no lines to point at, a cell is given as its editor or its grid counts it.
    pub fn about(&self, cell: Option<Cell>, severity: Severity, message: String) -> Finding {
        let cell = cell.map(|cell| {
            self.origin
                .map_or(cell.to_string(), |origin| origin.show(cell))
        });
        Finding {
            level: self.level.clone(),
            cell,
            severity,
            ..Finding::error(&self.shown, message)
        }
    }

    fn locator(&self) -> Option<Locator<'_>> {
        let text = as_text(&self.body).ok().filter(|_| self.origin.is_none())?;
        Some(Locator::new(text, self.json_span.clone()))
    }
}
