//! The quotes and commas that come along when rows such as `".#.",` are copied from source code.

use crate::input::grid::reading::Note;
use crate::input::grid::text::{
    BLANKS, Context, Line, has_comma_in_number, is_digits, parse_cell, unquoted,
};
use crate::solver::{Error, Refusal, Result, Setting};

/// Returns whether the lines had them.
pub(crate) fn drop_quotes(
    lines: &mut Vec<Line>,
    context: Context,
    notes: &mut Vec<Note>,
) -> Result<bool> {
    const MARKS: [char; 3] = ['"', '\'', ','];
    let Context {
        alphabet, options, ..
    } = context;
    if MARKS.into_iter().any(|mark| alphabet.names(mark)) || options.cols == Some(1) {
        return Ok(false);
    }
    let Some(first) = lines
        .first()
        .filter(|line| line.trim_ascii_end().ends_with(MARKS))
    else {
        return Ok(false);
    };
    let Some(rows) = lines
        .iter()
        .map(|&line| bare_row(line))
        .collect::<Option<Vec<_>>>()
    else {
        return Ok(false);
    };
    let width = rows[0].len();
    let filled = || rows.iter().filter(|row| !row.is_empty());
    if width > 1 && filled().all(|row| row.len() == width && is_digits(row)) {
        if options.cols.is_none() {
            let message = "Each line may be a row of digits with quotes or a comma around it, or one \
                           number of a single column.";
            return Err(Error::refused(Refusal::NumberOrRow, message)
                .at_row(0)
                .at_position(first.position())
                .remedy("If they are rows", Setting::Cols(Some(width)))
                .remedy("If they are numbers", Setting::Cols(Some(1))));
        }
    } else if filled().all(|row| parse_cell(row, alphabet).is_some() || has_comma_in_number(row)) {
        return Ok(false);
    }
    *lines = rows;
    notes.push(Note::new(
        "separator",
        "The quotes and commas around the rows were dropped.",
    ));
    Ok(true)
}

/// `None` unless the line is one string or one run of digits, with perhaps a comma after it.
fn bare_row(line: Line) -> Option<Line> {
    let text = line.text.trim_matches(BLANKS);
    let text = text.strip_suffix(',').unwrap_or(text);
    let row = match unquoted(text) {
        Some(row) => Some(row).filter(|row| !row.contains(['"', '\''])),
        None => Some(text).filter(|text| text.is_empty() || is_digits(text)),
    };
    Some(line.part(row?))
}
