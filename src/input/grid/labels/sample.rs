//! What a grid's rows are like, judged from the first few.

use std::ops::Range;

use super::ruler::Ruler;
use super::size::parse_size;
use super::words::is_wordy;
use crate::input::grid::cells::{Row, Survey, detect_spacing};
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{Context, Line, Spacing, is_digits};
use crate::solver::{Result, Role};

const SAMPLE_LINES: usize = 8;
pub(super) const MOST_MEASURED: usize = 200;

pub(super) struct Sample<'t, 'a> {
    pub alphabet: Alphabet<'a>,
    pub spacing: Spacing,
    pub lines: Vec<Line<'t>>,
    pub skipped_cols: usize,
    /// The columns that are not blank, and the length of the longest row.
    cols: Range<usize>,
    longest: usize,
    /// Whether a row may be shorter than the others.
    pads: bool,
}

impl<'t, 'a> Sample<'t, 'a> {
    /// For lines that may start with more labels, and end with a footer. `None` if they are blank.
    pub fn below_labels(lines: &[Line<'t>], context: Context<'a, '_>) -> Result<Option<Self>> {
        let filled = lines.iter().copied().filter(Line::has_content);
        let mut rows: Vec<Line> = filled.take(MOST_MEASURED).collect();
        let is_row = |line: &Line| !is_wordy(line, context.alphabet);
        if rows.iter().any(is_row) {
            rows.retain(is_row);
        }
        // A size or a ruler may have another separator than the rows.
        let is_label = |line: &&Line| Ruler::find(**line).is_some() || parse_size(line).is_some();
        let labels = rows.iter().take(2).take_while(is_label).count();
        let Some(last) = rows.len().checked_sub(1) else {
            return Ok(None);
        };
        Self::of(&rows[labels.min(last)..], context).map(Some)
    }

    pub fn of(rows: &[Line<'t>], context: Context<'a, '_>) -> Result<Self> {
        let Context {
            alphabet, options, ..
        } = context;
        let filled = rows.iter().copied().filter(Line::has_content);
        let lines: Vec<Line> = filled.take(SAMPLE_LINES).collect();
        let spacing = match detect_spacing(&lines, context) {
            Spacing::Joined => Spacing::Adjacent,
            spacing => spacing,
        };
        let skipped_cols = options.skipped_cols();
        // Where rows may be short, any of them may be the longest.
        let measured = if spacing == Spacing::Adjacent {
            &rows[..rows.len().min(MOST_MEASURED)]
        } else {
            &lines
        };
        let cells: Vec<Line> = measured
            .iter()
            .map(|&line| spacing.skip(line, skipped_cols))
            .collect();
        let survey = Survey::of(&cells, spacing, alphabet)?;
        let cols = survey.tight_cols();
        let is_uneven = survey
            .rows
            .iter()
            .any(|row| !row.is_blank() && row.len < cols.end);
        let pads_by_name =
            alphabet.names(' ') && (is_uneven || alphabet.role(Symbol::SPACE) == Some(Role::Wall));
        Ok(Self {
            alphabet,
            spacing,
            lines,
            skipped_cols,
            cols,
            longest: survey.longest_row(),
            pads: pads_by_name || !survey.has_visible_floor,
        })
    }

    /// Its blanks are cells too, and a field that is no cell is `Symbol::NOT_A_CELL`.
    pub fn cells_of(&self, line: Line) -> Result<Vec<Symbol>> {
        let mut cells = Vec::new();
        self.spacing.read(
            &self.spacing.skip(line, self.skipped_cols),
            self.alphabet,
            &mut cells,
        )?;
        Ok(cells)
    }

    /// Whether `line` would be a valid row.
    pub fn takes(&self, line: Line) -> Result<bool> {
        let row = self.outline_of(line)?;
        let cells = self.cells_of(line)?;
        let is_cell = |&cell: &Symbol| self.alphabet.role(cell).is_some();
        let is_valid = row.misfit.is_none()
            && cells
                .get(row.content.clone())
                .unwrap_or_default()
                .iter()
                .all(is_cell);
        Ok(is_valid && (self.pads || self.is_as_wide_as(line)?))
    }

    pub fn is_as_wide_as(&self, line: Line) -> Result<bool> {
        let row = self.outline_of(line)?;
        Ok(row.content == self.cols || row.len == self.longest)
    }

    fn outline_of<'l>(&self, line: Line<'l>) -> Result<Row<'l>> {
        Row::of(
            self.spacing.skip(line, self.skipped_cols),
            self.spacing,
            self.alphabet,
            &mut Vec::new(),
        )
    }

    pub fn width(&self) -> usize {
        self.cols.len()
    }

    /// Whether the rows may have so many cells, with any blanks around them or between them.
    pub fn has_width(&self, cols: usize) -> bool {
        let widths = self.width()..=self.longest;
        let as_joined = cols.saturating_mul(2).saturating_sub(1);
        widths.contains(&cols)
            || self.spacing == Spacing::Adjacent
                && widths.contains(&as_joined)
                && self
                    .lines
                    .iter()
                    .any(|line| line.trim_ascii().contains(' '))
    }

    /// Whether the first row is one unbroken wall, so that what is above it lies outside the level.
    pub fn starts_with_a_wall(&self) -> bool {
        let is_wall = |char| self.alphabet.role(Symbol::Char(char)) == Some(Role::Wall);
        self.lines
            .first()
            .is_some_and(|row| row.trim_ascii().chars().all(is_wall))
    }

    pub fn is_digits(&self) -> bool {
        self.lines.iter().all(|line| is_digits(line.trim_ascii()))
    }
}

/// Whether an empty line parts a line from those `below` it, which have none between them.
pub(super) fn is_set_apart(below: &[Line]) -> bool {
    let mut rest = below.iter().skip_while(|line| line.is_empty()).skip(1);
    below.first().is_some_and(|line| line.is_empty())
        && rest.next().is_none_or(|line| !line.is_empty())
}
