//! Where in its text each cell stands, so that a message can give a line and a column.

use super::lines::Line;
use super::separators::Separator;
use crate::solver::InputPosition;

/// A line of a text, or a string of a JSON list, and so many bytes into it. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) struct Position {
    pub line: u32,
    pub offset: u32,
}

impl Position {
    pub fn start_of_line(line: usize) -> Self {
        Self {
            line: line as u32,
            offset: 0,
        }
    }

    pub fn after(self, bytes: usize) -> Self {
        Self {
            offset: self.offset.saturating_add(bytes as u32),
            ..self
        }
    }
}

/// How the cells of a row follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) enum Spacing {
    /// A cell starts at every so many characters.
    Every(usize),
    Separated(Separator),
}

impl Spacing {
    /// Where the cell in column `col` of `row` stands.
    pub fn position_in(self, row: Line, col: usize) -> InputPosition {
        let characters = match self {
            Self::Every(width) => col * width,
            Self::Separated(separator) => {
                let rest = separator.skip(row.text, col).trim_start_matches(' ');
                row[..row.len() - rest.len()].chars().count()
            }
        };
        InputPosition::Line {
            line: row.position.line,
            offset: row.position.offset,
            characters: characters as u32,
        }
    }
}

/// Where each row starts, and how its cells follow. No text is kept.
#[derive(Debug, PartialEq)]
pub(crate) struct Positions {
    pub(super) rows: Vec<Position>,
    /// How many cells of each row are margin.
    pub(super) first_col: usize,
    pub(super) spacing: Spacing,
}

impl Positions {
    pub(in crate::input::grid) fn new(rows: &[Line], first_col: usize, spacing: Spacing) -> Self {
        Self {
            rows: rows.iter().map(|row| row.position).collect(),
            first_col,
            spacing,
        }
    }
}
