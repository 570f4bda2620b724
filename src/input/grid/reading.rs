//! What a reader gives back.

use std::collections::BTreeMap;

use serde::Serialize;

use super::symbols::Symbol;
use super::text::Spacing;
use crate::solver::Role;
use crate::solver::grid::Size;

/// A world, and how its grid was read.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading<T> {
    pub world: T,
    pub size: Size,
    pub notes: Vec<Note>,
    pub echo: Option<Echo>,
    /// If they were asked for, and the grid came as lines.
    pub positions: Option<Positions>,
}

/// Something that was dropped from the grid, or is worth knowing about it. It is never a guess.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Note {
    /// One of `separator`, `trailing_separator`, `blank_lines`, `indentation`, `trailing_blanks`,
    /// `padded_rows`, `blank_margin`, `labels`, `flipped_tiles`, `start_blocked`, `starts_watched`,
    /// `not_joined` and `too_large_to_cache`. More may be added.
    pub code: &'static str,
    /// The note in words.
    pub message: String,
}

impl Note {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }
}

/// A grid's cells as they were read, for a user who asks.
#[derive(Debug, PartialEq)]
pub(crate) struct Echo {
    /// In reading order.
    pub cells: Vec<Symbol>,
    /// The role and the cost of each of them. Heights and tables of costs have none.
    pub meanings: Option<BTreeMap<Symbol, (Role, f64)>>,
}

/// Where in its text each row stands.
#[derive(Debug, PartialEq)]
pub(crate) struct Positions {
    pub rows: Vec<RowPosition>,
    pub(super) spacing: Spacing,
}

impl Positions {
    /// For a text in which each line is a row, and each character a cell.
    pub(super) fn of_plain_rows(size: Size) -> Self {
        let row = |line| RowPosition {
            line,
            first_column: 0,
            end_column: size.cols as u32,
            columns: Vec::new(),
        };
        Self {
            rows: (0..size.rows as u32).map(row).collect(),
            spacing: Spacing::Adjacent,
        }
    }
}

/// Lines and columns count from 0, and columns in characters.
#[derive(Debug, PartialEq)]
pub(crate) struct RowPosition {
    pub line: u32,
    pub first_column: u32,
    /// The column just past its last character.
    pub(super) end_column: u32,
    /// The column of each cell. It is empty if they follow each other with nothing between.
    pub columns: Vec<u32>,
}
