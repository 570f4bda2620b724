//! Refusing rows that do not make a rectangle of cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::margins::is_empty;
use super::survey::{Row, Survey};
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{BLANKS, Context, Spacing, has_comma_in_number};
use crate::solver::{Cell, Error, Refusal, Result, Role, excerpt};

pub(super) fn check(
    survey: &Survey,
    cols: &Range<usize>,
    spacing: Spacing,
    context: Context,
) -> Result<()> {
    let alphabet = context.alphabet;
    let is_named = alphabet.names(' ');
    let may_pad = alphabet.role(Symbol::SPACE).is_some();
    let name_the_space = |error: Error, condition| match may_pad {
        true => error.remedy(
            condition,
            Symbol::SPACE.named_as(&[Role::Floor, Role::Wall]),
        ),
        false => error,
    };
    for (index, row) in survey.rows.iter().enumerate() {
        if let Some((col, field)) = row.misfit {
            return Err(not_a_cell(field, alphabet).at(Cell::new(index, col - cols.start)));
        }
        if !is_named && is_empty(row, survey, is_named) {
            let message = "There is an empty line inside the grid, so the text may hold two grids, or a \
                           title. Keep one grid, with no empty line.";
            let error = Error::refused(Refusal::EmptyLine, message).at_row(index);
            return Err(name_the_space(error, "If it is a row of blanks"));
        }
    }
    if is_named || !survey.has_visible_floor {
        return Ok(());
    }
    let lengths: Vec<usize> = survey
        .rows
        .iter()
        .map(|row| row.len.min(cols.end).saturating_sub(cols.start))
        .collect();
    let usual = usual_length(&lengths);
    let Some(odd) = lengths.iter().position(|&length| length != usual) else {
        return Ok(());
    };
    if may_pad && spacing.separator().is_none() && is_outline_of_walls(&survey.rows, alphabet) {
        return Ok(());
    }
    Err(name_the_space(
        uneven_row(odd, lengths[odd], usual),
        "If they only lack blanks at their ends",
    ))
}

/// Whether uneven rows are a walled level that is no rectangle. A row that is one cell longer or
/// shorter than both of its neighbours is sooner a typo.
fn is_outline_of_walls(rows: &[Row], alphabet: Alphabet) -> bool {
    let is_floor = |char| alphabet.is_visible_floor(Symbol::Char(char));
    let is_closed = |row: &Row| {
        let text = row.line.trim_matches(BLANKS);
        !text.starts_with(is_floor) && !text.ends_with(is_floor)
    };
    let has_typo = |[above, row, below]: &[Row; 3]| {
        above.content.end == below.content.end && row.content.end.abs_diff(above.content.end) == 1
    };
    let [top, _, .., bottom] = rows else {
        return false;
    };
    !top.line.contains(is_floor)
        && !bottom.line.contains(is_floor)
        && rows.iter().all(is_closed)
        && !rows.array_windows().any(has_typo)
}

/// The most common length, and of those that are equally common, the earliest.
fn usual_length(lengths: &[usize]) -> usize {
    let mut tallies = BTreeMap::new();
    for (row, &length) in lengths.iter().enumerate() {
        let (count, _first_row) = tallies.entry(length).or_insert((0, Reverse(row)));
        *count += 1;
    }
    let usual = tallies.into_iter().max_by_key(|&(_, tally)| tally);
    usual.map_or(0, |(length, _)| length)
}

pub(crate) fn uneven_row(row: usize, length: usize, usual: usize) -> Error {
    let message = format!(
        "The row has {length} cells where other rows have {usual}. Make the rows equally long, and \
         remove any title or rule among them."
    );
    Error::refused(Refusal::UnevenRows, message).at_row(row)
}

fn not_a_cell(field: &str, alphabet: Alphabet) -> Error {
    let quoted = excerpt(field);
    if has_comma_in_number(field) {
        let message = format!(
            "The number {quoted} has a decimal comma, or a comma between thousands. Write numbers \
             with a decimal point, and with no mark between thousands."
        );
        return Error::refused(Refusal::NumberFormat, message);
    }
    let expected = match alphabet.has_decimals() {
        true => "a number",
        false => "one symbol or one whole number",
    };
    let error = Error::refused(
        Refusal::NotACell,
        format!(
            "{quoted} is not {expected}. Use one separator, and remove any title among the rows."
        ),
    );
    match field.trim_ascii().parse::<f64>() {
        Ok(_) => alphabet.suggest_costs(error),
        Err(_) => error,
    }
}
