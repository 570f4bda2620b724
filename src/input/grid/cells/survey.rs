//! A first pass over the cells, which finds the outline of each row.

use std::ops::Range;

use fearless_simd::Level;

use crate::input::grid::reading::Note;
use crate::input::grid::scan::ByteSet;
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{BLANKS, Line, Spacing};
use crate::solver::Result;

pub(crate) struct Survey<'t> {
    pub rows: Vec<Row<'t>>,
    /// If not, the floor is drawn with blanks.
    pub has_visible_floor: bool,
}

/// The outline of a row, in cells.
pub(crate) struct Row<'t> {
    pub line: Line<'t>,
    pub len: usize,
    /// From the first cell that is not blank to the last. Empty for a blank row.
    pub content: Range<usize>,
    /// For separated text, whether a field of the content is empty.
    has_empty_field: bool,
    /// The first field that is not a cell, and its column.
    pub misfit: Option<(usize, &'t str)>,
}

impl<'t> Row<'t> {
    /// `symbols` is left with its cells, unless they are adjacent characters.
    pub fn of(
        line: Line<'t>,
        spacing: Spacing,
        alphabet: Alphabet,
        symbols: &mut Vec<Symbol>,
    ) -> Result<Self> {
        let mut row = Self {
            line,
            len: 0,
            content: 0..0,
            has_empty_field: false,
            misfit: None,
        };
        if spacing == Spacing::Adjacent {
            let blanks = &BLANKS[..if alphabet.names('\t') { 1 } else { 2 }];
            row.len = if line.is_ascii() {
                line.len()
            } else {
                line.chars().count()
            };
            let indent = line.len() - line.trim_start_matches(blanks).len();
            let trailing = line.len() - line.trim_end_matches(blanks).len();
            row.content = indent..row.len - trailing;
            return Ok(row);
        }
        row.misfit = spacing.read(line.text, alphabet, symbols)?;
        row.len = symbols.len();
        let is_filled = |symbol: &Symbol| *symbol != Symbol::SPACE;
        let end = symbols
            .iter()
            .rposition(is_filled)
            .map_or(0, |last| last + 1);
        row.content = symbols.iter().position(is_filled).unwrap_or(0)..end;
        row.has_empty_field = symbols[row.content.clone()].contains(&Symbol::SPACE);
        Ok(row)
    }

    /// Whether some field but the last is empty.
    fn has_gaps(&self) -> bool {
        self.content.start > 0 || self.has_empty_field || self.content.end + 1 < self.len
    }

    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }
}

impl<'t> Survey<'t> {
    pub fn of(lines: &[Line<'t>], spacing: Spacing, alphabet: Alphabet) -> Result<Self> {
        let is_floor = |symbol| alphabet.is_visible_floor(symbol);
        let is_plain_floor = |symbol| is_floor(symbol) && alphabet.cost(symbol).is_none();
        let (mut has_floor, mut has_plain_floor) = (false, false);
        let mut symbols = Vec::new();
        let mut rows = Vec::with_capacity(lines.len());
        for &line in lines {
            rows.push(Row::of(line, spacing, alphabet, &mut symbols)?);
            has_floor = has_floor || symbols.iter().copied().any(is_floor);
            has_plain_floor = has_plain_floor || symbols.iter().copied().any(is_plain_floor);
        }
        if spacing == Spacing::Adjacent {
            has_plain_floor = has_character(lines, is_plain_floor);
            has_floor = alphabet.legend.has_costs() && has_character(lines, is_floor);
        }
        let mut survey = Self {
            rows,
            has_visible_floor: has_plain_floor || alphabet.role(Symbol::SPACE).is_none(),
        };
        // Swamps may lie on a blank floor, but only if the grid has a blank inside.
        if has_floor && !survey.has_visible_floor {
            let cols = survey.tight_cols();
            let is_full = |row: &Row| match spacing.separator() {
                Some(_) => !row.has_empty_field,
                None => !row.line.trim_matches(BLANKS).contains(' '),
            };
            let mut filled = survey.rows.iter().filter(|row| !row.is_blank());
            survey.has_visible_floor = filled.all(|row| row.content == cols && is_full(row));
        }
        Ok(survey)
    }

    /// From the first column that is not blank to the last.
    pub fn tight_cols(&self) -> Range<usize> {
        let filled = self.rows.iter().filter(|row| !row.is_blank());
        let left = filled.clone().map(|row| row.content.start).min();
        left.unwrap_or(0)..filled.map(|row| row.content.end).max().unwrap_or(0)
    }

    pub fn longest_row(&self) -> usize {
        self.rows.iter().map(|row| row.len).max().unwrap_or(0)
    }

    /// Where no cell inside the grid is empty, an empty last field is only a separator too many.
    pub(super) fn drop_trailing_separators(&mut self, notes: &mut Vec<Note>) {
        if self.rows.iter().any(Row::has_gaps)
            || self.rows.iter().all(|row| row.len == row.content.end)
        {
            return;
        }
        for row in &mut self.rows {
            row.len = row.content.end;
        }
        notes.push(trailing_separator_note());
    }
}

pub(super) fn trailing_separator_note() -> Note {
    Note::new(
        "trailing_separator",
        "Separators at the ends of rows were dropped.",
    )
}

fn has_character(lines: &[Line], is_wanted: impl Fn(Symbol) -> bool) -> bool {
    let unwanted = ByteSet::of(|byte| !is_wanted(Symbol::ascii(byte)));
    let level = Level::new();
    lines.iter().any(|line| {
        // The vector scan stops at a wanted character, or at the first beyond ASCII.
        let place = unwanted.first_outside(level, line.as_bytes());
        line[place.unwrap_or(line.len())..]
            .chars()
            .map(Symbol::Char)
            .any(&is_wanted)
    })
}
