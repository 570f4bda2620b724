//! Lines below a grid. They are never dropped, since they may say something of it.

use super::heading::is_foreign;
use super::sample::Sample;
use super::title::{characters_in, is_title};
use super::words::{is_wordy, start_of};
use crate::input::grid::symbols::Symbol;
use crate::input::grid::text::{Context, Line};
use crate::solver::{Error, Refusal, Result, Setting, excerpt};

const MOST_LINES: usize = 8;

/// `skip_to_settle` is `None` if the user has already said which lines are rows.
pub(super) fn refuse(
    lines: &[Line],
    skip_to_settle: Option<usize>,
    context: Context,
) -> Result<()> {
    let Some(top) = lines.iter().position(Line::has_content) else {
        return Ok(());
    };
    let is_unlike_the_top = |line: &Line| {
        is_wordy(line, context.alphabet)
            || !has_any(line, |char| start_of(&lines[top]).contains(char))
    };
    let odd = lines[top + 1..]
        .iter()
        .rev()
        .take(MOST_LINES)
        .take_while(|line| is_unlike_the_top(line));
    let (rows, below) = lines.split_at(lines.len() - odd.count());
    if !below.iter().any(Line::has_content) {
        return Ok(());
    }
    let sample = Sample::of(rows, context)?;
    let mut first = None;
    for (index, &line) in below
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, line)| line.has_content())
    {
        let may_be_a_row = sample.takes(line)?;
        let is_footer = if may_be_a_row {
            let above = &lines[..rows.len() + index];
            skip_to_settle.is_some() && is_suspect_row(line, above, rows, &sample)?
        } else {
            is_footer(line, rows, &sample)?
        };
        if !is_footer {
            break;
        }
        first = Some((rows.len() + index, line, may_be_a_row));
    }
    let Some((row, line, may_be_a_row)) = first else {
        return Ok(());
    };
    let message = format!(
        "{} below the grid is not a row, but a title or a footer. Remove it.",
        excerpt(line.trim_ascii())
    );
    let error = Error::refused(Refusal::Footer, message)
        .at_row(row)
        .at_position(line.position());
    Err(match skip_to_settle.filter(|_| may_be_a_row) {
        Some(skip) => error.remedy("If it is a row after all", Setting::SkipRows(skip)),
        None => error,
    })
}

/// Whether a line that would be a valid row has another length, and is prose or foreign to all `above` it.
fn is_suspect_row(line: Line, above: &[Line], rows: &[Line], sample: &Sample) -> Result<bool> {
    let is_prose = |char: char| char.is_alphabetic() || char == ' ' || char == '.';
    let is_unlike_a_row = above.len() > 1 && is_foreign(line, above, sample)
        || line.chars().all(is_prose) && is_title(line, rows, sample, true)?;
    Ok(is_unlike_a_row && !sample.is_as_wide_as(line)?)
}

/// For a line that cannot be a row.
fn is_footer(line: Line, rows: &[Line], sample: &Sample) -> Result<bool> {
    let in_rows = characters_in(rows);
    let is_cell = |char| sample.alphabet.role(Symbol::Char(char)).is_some();
    let is_alien = rows.len() > 1
        && !has_any(&line, |char| in_rows.contains(&char))
        && !line
            .trim_ascii()
            .chars()
            .all(|char| char != ' ' && is_cell(char));
    Ok(is_alien && !sample.is_as_wide_as(line)? || is_title(line, rows, sample, false)?)
}

/// Whether some character of `line` that is not blank passes `test`.
fn has_any(line: &str, test: impl Fn(char) -> bool) -> bool {
    start_of(line)
        .chars()
        .any(|char| !char.is_whitespace() && test(char))
}
