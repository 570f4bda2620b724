//! The lines at the top of a text that are unlike the rows below them, however many there are.
//!
//! ```text
//! 4 2 9          the heading
//! wall.png-1
//! S..#           the rows
//! #..E
//! ```

use super::ruler::Ruler;
use super::sample::{MOST_MEASURED, Sample};
use super::words::{is_wordy, start_of};
use crate::input::grid::symbols::{Authority, Symbol};
use crate::input::grid::text::{Context, Line, Spacing, parse_cell};
use crate::solver::{Error, Refusal, Result, Role, Setting, excerpt};

/// The first lines that have any content.
pub(crate) struct Top<'t>(Vec<Line<'t>>);

impl<'t> Top<'t> {
    pub fn of(lines: &[Line<'t>]) -> Self {
        let filled = lines.iter().copied().filter(Line::has_content);
        Self(filled.take(MOST_MEASURED).collect())
    }

    fn lower_half(&self) -> &[Line<'t>] {
        &self.0[self.0.len().div_ceil(2)..]
    }

    /// Only the last two lines are measured, since a long heading reaches into the lower half.
    fn sample<'a>(&self, context: Context<'a, '_>) -> Result<Sample<'t, 'a>> {
        let lower_half = self.lower_half();
        Sample::of(&lower_half[lower_half.len().saturating_sub(2)..], context)
    }

    /// Whether `line` is foreign to the sample, and to each line of the lower half that is like the sample.
    fn is_foreign(&self, line: Line, sample: &Sample) -> bool {
        let is_foreign_to_sample = |line| is_foreign(line, &sample.lines, sample);
        is_foreign_to_sample(line) && {
            let mut rows = self.lower_half().to_vec();
            rows.retain(|&row| !is_foreign_to_sample(row));
            is_foreign(line, &rows, sample)
        }
    }

    /// It ends at the last line that is surely no row, and may pass over lines that are only foreign. The last
    /// line of all is always a row.
    fn heading(&self, context: Context) -> Result<&[Line<'t>]> {
        let sample = self.sample(context)?;
        let has_fixed_width = sample.spacing != Spacing::Adjacent || sample.is_digits();
        let mut length = 0;
        for (index, &line) in self.0[..self.0.len().saturating_sub(1)].iter().enumerate() {
            let is_foreign = self.is_foreign(line, &sample);
            let is_no_row = if sample.is_as_wide_as(line)? {
                let is_label = is_wordy(&line, context.alphabet) || Ruler::find(line).is_some();
                is_foreign && is_label || sample.is_digits() && line.trim_ascii().contains(' ')
            } else {
                is_foreign || has_fixed_width
            };
            if is_no_row {
                length = index + 1;
            } else if !is_foreign {
                break;
            }
        }
        Ok(&self.0[..length])
    }

    /// Whether its last line is mostly symbols that have a meaning of their own.
    pub(super) fn ends_in_cells(&self, context: Context) -> Result<bool> {
        let sample = self.sample(context)?;
        Ok(self
            .0
            .last()
            .is_some_and(|&last| !is_foreign(last, &[], &sample)))
    }

    /// Refuses a first line that is foreign to the rows and of another length, since it could be padded into them.
    pub(super) fn refuse_heading(&self, skip_to_keep: usize, context: Context) -> Result<()> {
        let [first, _, ..] = self.0[..] else {
            return Ok(());
        };
        let sample = self.sample(context)?;
        if !self.is_foreign(first, &sample) || sample.is_as_wide_as(first)? {
            return Ok(());
        }
        Err(ambiguous_label(
            first,
            "title",
            &self.0[1..],
            skip_to_keep,
            context,
        )?)
    }

    /// Adds to a refusal the skip that drops the heading, or else a first line that is at fault.
    pub fn offer_skip(&self, error: Error, context: Context) -> Result<Error> {
        use Refusal::{NotACell, UnevenRows, UnknownSymbol};
        const CONDITION: &str = "If the text starts with a title or a header";
        let (Some(row), Some(NotACell | UnevenRows | UnknownSymbol), [first, _, ..]) =
            (error.row, error.refusal(), &self.0[..])
        else {
            return Ok(error);
        };
        let sample = self.sample(context)?;
        let heading = self.heading(context)?;
        let skip = Setting::SkipRows(heading.last().unwrap_or(first).number as usize + 1);
        let is_likely = !heading.is_empty() && !sample.is_as_wide_as(*first)?;
        Ok(match row {
            // Several such lines are the cause, whatever fault they led to.
            _ if is_likely && row <= heading.len() && heading.len() > 1 => {
                let message = format!(
                    "The first {} lines are unlike the rows below them.",
                    heading.len()
                );
                Error::refused(Refusal::Title, message)
                    .at_row(0)
                    .at_position(first.position())
                    .remedy(CONDITION, skip)
            }
            _ if is_likely && row <= heading.len() => error.likeliest_remedy(CONDITION, skip),
            0 => error.remedy(CONDITION, skip),
            _ => error,
        })
    }
}

/// The refusal of a `line` that may be a label or a row. Its first choice also drops any heading `below` it.
pub(super) fn ambiguous_label(
    line: Line,
    name: &str,
    below: &[Line],
    skip_to_keep: usize,
    context: Context,
) -> Result<Error> {
    let below = Top::of(below);
    let last = below.heading(context)?.last().unwrap_or(&line);
    let dropping = match last.number == line.number {
        true => "To drop it",
        false => "To drop it, and the lines like it",
    };
    let message = format!(
        "The first row, {}, may be cells or the grid's {name}.",
        excerpt(line.trim_ascii()),
    );
    Ok(Error::refused(Refusal::Title, message)
        .at_row(0)
        .at_position(line.position())
        .remedy(dropping, Setting::SkipRows(last.number as usize + 1))
        .remedy("To keep it", Setting::SkipRows(skip_to_keep)))
}

/// Whether `line` lacks the separator of the `rows`, or most of its characters are in none of them and have no
/// evident meaning as cells.
pub(super) fn is_foreign(line: Line, rows: &[Line], sample: &Sample) -> bool {
    let alphabet = sample.alphabet;
    let mark = sample
        .spacing
        .separator()
        .and_then(|separator| separator.mark);
    if mark.is_some_and(|mark| !line.contains(mark)) && parse_cell(&line, alphabet).is_none() {
        return true;
    }
    let has_numbers = alphabet.is_numeric() || sample.spacing.separator().is_some();
    let is_prose = is_wordy(&line, alphabet);
    let is_a_cell = |char: char| match alphabet.own_meaning(Symbol::Char(char)) {
        Some(meaning) if meaning.authority == Authority::Named => true,
        _ if char.is_ascii_digit() => has_numbers,
        Some(meaning) => meaning.role != Role::Monster || !is_prose,
        None => false,
    };
    let text = sample.spacing.skip(line, sample.skipped_cols);
    let filled = start_of(&text).chars().filter(|char| !char.is_whitespace());
    let foreign = filled
        .clone()
        .filter(|&char| !is_a_cell(char) && !rows.iter().any(|row| row.contains(char)));
    2 * foreign.count() > filled.count()
}
