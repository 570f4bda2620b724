//! From lines that are all rows, or blank, to painted cells.
//!
//! `separator` decides how the cells follow each other, with `joined` and `quotes` for two special
//! ways. A `survey` then measures each row, `margins` decides which part is the grid, and once `rows`
//! has checked that part, it is painted. `table` is the fast path for separated text. `word_cells`
//! refuses a table of words.

mod joined;
mod margins;
mod number_format;
mod quotes;
mod rows;
mod separator;
mod survey;
mod table;
mod word_cells;

pub(super) use self::margins::Margins;
pub(super) use self::quotes::drop_quotes;
pub(super) use self::rows::uneven_row;
pub(super) use self::separator::{detect_spacing, find_spacing, hidden_separator};
pub(super) use self::survey::{Row, Survey};
pub(super) use self::word_cells::refuse_words;
use super::reading::{Note, Positions, RowPosition};
use super::roles::Canvas;
use super::symbols::Symbol;
use super::text::{Context, Line, Spacing};
use crate::solver::grid::Size;
use crate::solver::{Error, Refusal, Result, Role, Setting};

/// Where a grid's cells stand in its text.
pub(super) struct Layout<'t> {
    rows: Vec<Line<'t>>,
    spacing: Spacing,
    /// How many cells of each row are margin, and how many follow those.
    first_col: usize,
    cols: usize,
    pub margins: Margins,
}

impl Layout<'_> {
    /// Adds to an error about a row or a cell where that stands.
    pub fn locate(&self, error: Error) -> Error {
        let Some(&row) = error.row.and_then(|row| self.rows.get(row)) else {
            return error;
        };
        let col = self.first_col + error.col.unwrap_or(0);
        error.at_position(self.spacing.at(row, col).position())
    }

    /// As `locate`, for a mistake in the cells. In the first column, that may be a label.
    fn explain(&self, mut error: Error, context: Context) -> Error {
        if error.col == Some(0)
            && error.refusal() == Some(Refusal::NotACell)
            && self.last_row_has_a_label(context)
        {
            let cells = context.options.skipped_cols() + self.first_col + 1;
            error = error.remedy("If the first column is labels", Setting::SkipCols(cells));
        }
        self.locate(error)
    }

    /// Whether it starts with something that is no cell, and has more after that.
    fn last_row_has_a_label(&self, context: Context) -> bool {
        let mut cells = Vec::new();
        let is_read = self.rows.last().is_some_and(|&row| {
            let row = self.spacing.skip(row, self.first_col);
            self.spacing
                .read(&row, context.alphabet, &mut cells)
                .is_ok()
        });
        let is_no_cell = |cell| cell == Symbol::NOT_A_CELL || context.alphabet.role(cell).is_none();
        is_read && cells.len() > 1 && is_no_cell(cells[0])
    }

    pub fn positions(&self) -> Positions {
        let position = |&row: &Line| {
            let first = self.spacing.skip(row, self.first_col);
            let cells =
                std::iter::successors(Some(first), |&rest| Some(self.spacing.skip(rest, 1)));
            let listed = if self.spacing == Spacing::Adjacent {
                0
            } else {
                self.cols
            };
            RowPosition {
                line: row.number,
                first_column: first.column,
                end_column: row.after(row.len()).column,
                columns: cells
                    .take(listed)
                    .map(|rest| self.spacing.at(rest, 0).column)
                    .collect(),
            }
        };
        Positions {
            rows: self.rows.iter().map(position).collect(),
            spacing: self.spacing,
        }
    }
}

pub(super) fn paint<'t, 'a, C: Canvas<'a>>(
    mut lines: Vec<Line<'t>>,
    spacing: Spacing,
    context: Context<'a, '_>,
    notes: &mut Vec<Note>,
) -> Result<(C, Layout<'t>)> {
    notes.extend(separator::note(spacing));
    margins::drop_indentation(&mut lines, spacing, context, notes);
    for line in &mut lines {
        *line = spacing.skip(*line, context.options.skipped_cols());
    }
    if let Some(separator) = spacing.separator() {
        number_format::refuse_thousands(&lines, separator)?;
    }
    paint_rows(lines, spacing, context, notes)
}

/// By `table` if it can, and else by a survey.
pub(super) fn paint_rows<'t, 'a, C: Canvas<'a>>(
    lines: Vec<Line<'t>>,
    spacing: Spacing,
    context: Context<'a, '_>,
    notes: &mut Vec<Note>,
) -> Result<(C, Layout<'t>)> {
    let by_table = |separator| table::read::<C>(&lines, separator, context, notes);
    let Some(canvas) = spacing.separator().and_then(by_table) else {
        return survey_and_paint(lines, spacing, context, notes);
    };
    let layout = Layout {
        rows: lines,
        spacing,
        first_col: 0,
        cols: canvas.size().cols,
        margins: Margins::default(),
    };
    Ok((canvas, layout))
}

/// The general way, of which `table` is the fast path.
pub(super) fn survey_and_paint<'t, 'a, C: Canvas<'a>>(
    lines: Vec<Line<'t>>,
    spacing: Spacing,
    context: Context<'a, '_>,
    notes: &mut Vec<Note>,
) -> Result<(C, Layout<'t>)> {
    let Context {
        alphabet, options, ..
    } = context;
    let mut survey = Survey::of(&lines, spacing, alphabet)?;
    if spacing.separator().is_some() {
        survey.drop_trailing_separators(notes);
    }
    let has_blanks = survey.longest_row() > 0;
    let (cols, margins) = margins::crop(&mut survey, spacing, context, notes);
    let layout = Layout {
        rows: survey.rows.iter().map(|row| row.line).collect(),
        spacing,
        first_col: cols.start,
        cols: cols.len(),
        margins,
    };
    let size = Size {
        rows: survey.rows.len(),
        cols: cols.len(),
    };
    let check_and_paint = || {
        if size.cells() == 0 {
            let as_floor = Symbol::SPACE.named_as(&[Role::Floor]);
            return Err(match has_blanks && !alphabet.is_numeric() {
                true => options
                    .empty_grid()
                    .remedy("If it is all blank floor", as_floor),
                false => options.empty_grid(),
            });
        }
        options.limit.check(size)?;
        rows::check(&survey, &cols, spacing, context)?;
        let mut canvas = C::new(alphabet, size, options)?;
        let mut symbols = Vec::new();
        for row in &survey.rows {
            let cells = cols.start.min(row.len)..cols.end.min(row.len);
            if spacing != Spacing::Adjacent || !row.line.is_ascii() {
                spacing.read(&row.line, alphabet, &mut symbols)?;
                canvas.push_symbols(&symbols[cells])?;
            } else {
                canvas.push_ascii(&row.line.as_bytes()[cells])?;
            }
        }
        Ok(canvas)
    };
    match check_and_paint() {
        Ok(canvas) => Ok((canvas, layout)),
        Err(error) => Err(layout.explain(error, context)),
    }
}
