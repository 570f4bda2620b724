//! Finding a cell or a mistake in the file that a grid came from.

use std::ops::Range;

use crate::input::grid::Positions;
use crate::input::json::spans::strings;
use crate::solver::{Cell, InputPosition};

/// Its lines and columns count from 1, and columns in characters.
pub(super) struct Locator<'a> {
    file: &'a str,
    grid_start: usize,
    /// The offset of each of the file's lines.
    line_starts: Vec<usize>,
    /// For a grid in JSON, where each string starts. `None` for one that has escapes.
    strings: Option<Vec<Option<usize>>>,
}

impl<'a> Locator<'a> {
    /// `json_grid` is where the grid stands, unless it is the whole file as plain text.
    pub fn new(file: &'a str, json_grid: Option<Range<usize>>) -> Self {
        let mut line_starts = vec![0];
        for piece in file.split_inclusive('\n') {
            // As in the reader, the CRs before an LF belong to it.
            let start = line_starts[line_starts.len() - 1];
            let text = piece
                .strip_suffix('\n')
                .map_or(piece, |text| text.trim_end_matches('\r'));
            line_starts.extend(text.match_indices('\r').map(|(at, _)| start + at + 1));
            line_starts.extend(piece.ends_with('\n').then_some(start + piece.len()));
        }
        let string_starts = |grid: Range<usize>| {
            let json = &file[grid.clone()];
            let start = |string: Range<usize>| {
                (!json[string.clone()].contains('\\')).then_some(grid.start + string.start)
            };
            strings(json.as_bytes()).map(start).collect()
        };
        Self {
            file,
            grid_start: json_grid.as_ref().map_or(0, |grid| grid.start),
            line_starts,
            strings: json_grid.map(string_starts),
        }
    }

    /// As `find`, for a cell of a grid that was read.
    pub fn find_cell(&self, positions: &Positions, cell: Cell) -> Option<(usize, usize)> {
        let row = positions.rows.get(cell.row)?;
        let column = row.columns.get(cell.col).copied();
        self.find(InputPosition::Line {
            line: row.line,
            column: column.unwrap_or(row.first_column + cell.col as u32),
        })
    }

    /// `None` in a row that does not stand in the file as it was read.
    pub fn find(&self, position: InputPosition) -> Option<(usize, usize)> {
        let (offset, characters) = match (position, &self.strings) {
            (InputPosition::Line { line, column }, None) => {
                return Some((line as usize + 1, column as usize + 1));
            }
            (InputPosition::Line { line, column }, Some(strings)) => {
                ((*strings.get(line as usize)?)?, column as usize)
            }
            (InputPosition::Grid { offset }, _) => (self.grid_start + offset, 0),
            (InputPosition::Body { offset }, _) => (offset, 0),
        };
        let offset = self.file.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.file[self.line_starts[line - 1]..offset];
        Some((line, before.chars().count() + characters + 1))
    }
}
