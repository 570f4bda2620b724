//! A line, and where it stands in its text.

use std::ops::Deref;

use crate::solver::InputPosition;
use crate::solver::grid::MAX_SIDE;

/// The most lines, or cells in a line, that are held before trimming. Headers and margins fit in
/// the extra.
pub(crate) const MAX_UNTRIMMED: usize = MAX_SIDE + 1000;

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

/// A line of a text, a string of a JSON list, or a part of either.
#[derive(Clone, Copy)]
pub(crate) struct Line<'t> {
    pub text: &'t str,
    /// Both count from 0, and the column in characters.
    pub number: u32,
    pub column: u32,
}

impl<'t> Line<'t> {
    pub fn new(text: &'t str, number: usize) -> Self {
        Self {
            text,
            number: number as u32,
            column: 0,
        }
    }

    /// `part` must be a slice of this line.
    pub fn part(self, part: &'t str) -> Self {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Self {
            text: part,
            column: self
                .column
                .saturating_add(self.text[..start].chars().count() as u32),
            ..self
        }
    }

    /// The rest of it, without its first `bytes`.
    pub fn after(self, bytes: usize) -> Self {
        self.part(&self.text[bytes.min(self.len())..])
    }

    /// How many blanks it starts with.
    pub fn indent(self) -> usize {
        self.len() - self.trim_start_matches(BLANKS).len()
    }

    pub fn is_blank(self) -> bool {
        self.indent() == self.len()
    }

    /// A spreadsheet saves an empty line as a row of separators.
    pub fn has_content(&self) -> bool {
        !self.trim_start_matches([' ', '\t', ',', ';']).is_empty()
    }

    pub fn position(self) -> InputPosition {
        InputPosition::Line {
            line: self.number,
            column: self.column,
        }
    }
}

impl Deref for Line<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// Keeps the lines from the first that `is_kept` to the last.
pub(crate) fn trim_lines(lines: &mut Vec<Line>, is_kept: impl Fn(&Line) -> bool) {
    lines.truncate(lines.iter().rposition(&is_kept).map_or(0, |last| last + 1));
    lines.drain(..lines.iter().position(&is_kept).unwrap_or(0));
}
