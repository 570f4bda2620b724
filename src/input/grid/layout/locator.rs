//! Finding a cell or a mistake in the file that a grid came from.

use std::ops::Range;

use super::lines::Line;
use super::positions::{Position, Positions};
use crate::input::json::spans::strings;
use crate::input::text::BYTE_ORDER_MARK;
use crate::solver::{Cell, InputPosition};

/// Finds a grid's cells in the file that it was read from.
pub(crate) struct Locator<'a> {
    file: &'a str,
    grid_start: usize,
    /// The offset of each of the file's lines.
    line_starts: Vec<usize>,
    /// Where each line of the grid stands in the file. `None` for one that has JSON's escapes.
    grid_lines: Vec<Option<Range<usize>>>,
}

impl<'a> Locator<'a> {
    /// `json_grid` is where the grid stands, unless it is the whole file as plain text.
    pub fn new(file: &'a str, json_grid: Option<Range<usize>>) -> Self {
        let is_line_end =
            |&(at, end): &(usize, &str)| end == "\n" || !file[at..].starts_with("\r\n");
        let ends = file.match_indices(['\r', '\n']).filter(is_line_end);
        let line_starts: Vec<usize> = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        let grid_start = json_grid.as_ref().map_or(0, |grid| grid.start);
        let grid_lines = match json_grid {
            Some(grid) => unescaped_strings(file, grid),
            None => line_starts
                .iter()
                .map(|&start| Some(rest_of_line(file, start)))
                .collect(),
        };
        Self {
            file,
            grid_start,
            line_starts,
            grid_lines,
        }
    }

    /// As `find`, for a cell of a grid that was read.
    pub fn find_cell(&self, positions: &Positions, cell: Cell) -> Option<(usize, usize)> {
        let position = *positions.rows.get(cell.row)?;
        let text = &self.file[self.row_span(position)?];
        let col = positions.first_col + cell.col;
        self.find(positions.spacing.position_in(Line { text, position }, col))
    }

    /// The line and the column, in characters, both counted from 1. `None` in a row that does not
    /// stand in the file as it was read.
    pub fn find(&self, position: InputPosition) -> Option<(usize, usize)> {
        let (offset, characters) = match position {
            InputPosition::Line {
                line,
                offset,
                characters,
            } => (
                self.row_span(Position { line, offset })?.start,
                characters as usize,
            ),
            InputPosition::Grid { offset } => (self.grid_start + offset, 0),
            InputPosition::Body { offset } => (offset, 0),
        };
        let offset = self.file.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.file[self.line_starts[line - 1]..offset];
        Some((line, before.chars().count() + characters + 1))
    }

    /// From `position` to the end of its line.
    fn row_span(&self, position: Position) -> Option<Range<usize>> {
        let line = self.grid_lines.get(position.line as usize)?.clone()?;
        // The reader drops these before it counts anything.
        let text = self.file[line.clone()].trim_start_matches(BYTE_ORDER_MARK);
        let row = text.get(position.offset as usize..)?;
        Some(line.end - row.len()..line.end)
    }
}

fn rest_of_line(file: &str, start: usize) -> Range<usize> {
    let length = file[start..].find(['\r', '\n']);
    start..length.map_or(file.len(), |length| start + length)
}

fn unescaped_strings(file: &str, json: Range<usize>) -> Vec<Option<Range<usize>>> {
    let in_file = |string: Range<usize>| {
        let span = json.start + string.start..json.start + string.end;
        (!file[span.clone()].contains('\\')).then_some(span)
    };
    strings(file[json.clone()].as_bytes())
        .map(in_file)
        .collect()
}
