//! Where in its text each cell stands.

use super::separators::Separator;
use crate::solver::Cell;

/// How the cells of a row follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) enum Spacing {
    /// A cell starts at every so many characters.
    Every(usize),
    Separated(Separator),
}

/// Rows are slices of the text, so their addresses show where they are. No text is kept.
#[derive(Debug, PartialEq)]
pub(crate) struct Places {
    row_addresses: Vec<usize>,
    /// How many cells of each row are margin.
    first_col: usize,
    spacing: Spacing,
}

impl Places {
    pub(in crate::input::grid) fn new(rows: &[&str], first_col: usize, spacing: Spacing) -> Self {
        Self {
            row_addresses: rows.iter().map(|row| row.as_ptr().addr()).collect(),
            first_col,
            spacing,
        }
    }

    /// `text` is the very one that was read, not a copy.
    pub fn within<'a>(&'a self, text: &'a str) -> Locator<'a> {
        let is_line_end =
            |&(at, end): &(usize, &str)| end == "\n" || !text[at..].starts_with("\r\n");
        let ends = text.match_indices(['\r', '\n']).filter(is_line_end);
        let line_starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Locator {
            places: self,
            text,
            line_starts,
        }
    }
}

pub(crate) struct Locator<'a> {
    places: &'a Places,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl Locator<'_> {
    /// The line and the column, in characters, both counted from 1. `None` for a row that does not
    /// stand in the text as it was read, such as one with JSON's escapes.
    pub fn find(&self, cell: Cell) -> Option<(usize, usize)> {
        let start = self.places.row_addresses[cell.row].checked_sub(self.text.as_ptr().addr())?;
        let row = self.text.get(start..)?.split(['\r', '\n']).next()?;
        let line = self
            .line_starts
            .partition_point(|&line_start| line_start <= start);
        let before_row = self.text[self.line_starts[line - 1]..start].chars().count();
        let col = self.places.first_col + cell.col;
        let in_row = match self.places.spacing {
            Spacing::Every(width) => col * width,
            Spacing::Separated(separator) => {
                let rest = separator.skip(row, col);
                let padding = rest.len() - rest.trim_start_matches(' ').len();
                row[..row.len() - rest.len() + padding].chars().count()
            }
        };
        Some((line, before_row + in_row + 1))
    }
}
