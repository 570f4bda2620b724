//! Whether the top line is a label, a row, or may be either.

use super::heading::ambiguous_label;
use super::ruler::Ruler;
use super::sample::{Sample, is_set_apart};
use super::size::{parse_size, size_in};
use super::title::is_title;
use super::words::{is_plainly_a_row, is_wordy};
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{Context, Line, Spacing, is_digits};
use crate::solver::Result;

pub(super) struct Label<'t> {
    pub name: &'static str,
    /// If it does, all that follows is cells.
    pub gives_the_size: bool,
    pub rows_without_labels: Option<Vec<Line<'t>>>,
}

impl Label<'_> {
    fn new(name: &'static str, gives_the_size: bool) -> Self {
        Self {
            name,
            gives_the_size,
            rows_without_labels: None,
        }
    }
}

/// `None` if `line` is a row. `skip_to_keep` drops only the labels above it.
pub(super) fn label_in<'t>(
    line: Line<'t>,
    below: &[Line<'t>],
    skip_to_keep: usize,
    context: Context,
) -> Result<Option<Label<'t>>> {
    let alphabet = context.alphabet;
    let (size, ruler) = (size_in(&line, below), Ruler::find(line));
    if size.is_none() && ruler.is_none() && !is_wordy(&line, alphabet) {
        return Ok(None);
    }
    if let Some(label) = with_row_labels(ruler.as_ref(), below, context)? {
        return Ok(Some(label));
    }
    let Some(sample) = Sample::below_labels(below, context)? else {
        return Ok(None);
    };
    let is_set_apart = is_set_apart(below)
        || !context.is_list && sample.starts_with_a_wall() && !sample.is_as_wide_as(line)?;
    let is_valid = sample.takes(line)?;
    let mut may_be_a_row = is_valid && (!is_set_apart || alphabet.names(' '));

    let size = size.filter(|size| size.is_above_ruler || sample.has_width(size.cols));
    let skipped = context.options.skipped_cols();
    let ruler = ruler.filter(|ruler| {
        sample.has_width(ruler.cols) || sample.has_width(ruler.cols.saturating_sub(skipped))
    });
    let (label, is_suspect) = if let Some(size) = size {
        // The digits of "10 10" are built-in symbols, but no row of a maze on a blank floor.
        may_be_a_row &= sample.spacing != Spacing::Adjacent
            || !line.trim_ascii().contains(' ')
            || alphabet.legend.other.is_some();
        (
            Label::new("size", !size.is_above_ruler),
            size.rows > 1 && has_odd_cell(line, &sample)?,
        )
    } else if let Some(ruler) = ruler {
        (
            Label::new("header", false),
            ruler.cols > 2 && has_odd_cell(line, &sample)?,
        )
    } else if is_title(line, below, &sample, is_valid || is_set_apart)? {
        (
            Label::new("title", false),
            !is_plainly_a_row(&line, alphabet),
        )
    } else {
        return Ok(None);
    };

    if !may_be_a_row {
        return Ok(Some(label));
    }
    if !is_suspect || context.is_list {
        return Ok(None);
    }
    Err(ambiguous_label(
        line,
        label.name,
        below,
        skip_to_keep,
        context,
    )?)
}

/// The puzzle's monsters are letters, so a first row of words is both a title and a valid row.
pub(crate) fn refuse_title_of_puzzle(rows: &[Line], context: Context) -> Result<()> {
    let (first, alphabet) = (rows[0], context.alphabet);
    let is_prose = first
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
    if is_prose && is_wordy(&first, alphabet) && !is_plainly_a_row(&first, alphabet) {
        return Err(ambiguous_label(first, "title", &rows[1..], 0, context)?);
    }
    Ok(())
}

/// A ruler with a blank corner, above row labels that count up, is unambiguous.
fn with_row_labels<'t>(
    ruler: Option<&Ruler<'t>>,
    below: &[Line<'t>],
    context: Context,
) -> Result<Option<Label<'t>>> {
    if let (Some(ruler), None) = (ruler, context.options.skip_cols)
        && let Some(rows) = ruler.strip_row_labels(below)
        && Sample::of(&rows, context)?.has_width(ruler.cols)
    {
        return Ok(Some(Label {
            rows_without_labels: Some(rows),
            ..Label::new("header", true)
        }));
    }
    Ok(None)
}

/// Rows of digits are exact, and so is a row of symbols that each have their own meaning.
fn has_odd_cell(line: Line, sample: &Sample) -> Result<bool> {
    if sample.spacing == Spacing::Adjacent && is_digits(line.trim_ascii()) && sample.is_digits() {
        return Ok(false);
    }
    let mut cells = sample.cells_of(line)?.into_iter();
    Ok(cells.any(|cell| sample.alphabet.may_be_a_label(cell)))
}

/// Whether the fast path must leave a grid with this first row to the stages.
pub(crate) fn may_be_ambiguous(first_row: &str, alphabet: Alphabet) -> bool {
    let is_counting =
        || Ruler::find(Line::new(first_row, 0)).is_some() || parse_size(first_row).is_some();
    let is_label = |char| alphabet.may_be_a_label(Symbol::Char(char));
    !is_plainly_a_row(first_row, alphabet) && is_wordy(first_row, alphabet)
        || is_counting() && first_row.contains(is_label)
}
