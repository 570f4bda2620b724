//! A point that may part thousands, as where a spreadsheet writes seven thousand as `7.000`.

use crate::input::grid::text::{Line, Separator, is_digits, unquoted};
use crate::solver::{Cell, Error, Refusal, Result, excerpt};

/// Commas between the cells show that a point is a decimal one, and so does a number such as 0.5
/// or 1500. So does a point in every number, unless semicolons tell of such a spreadsheet.
pub(super) fn refuse_thousands(lines: &[Line], separator: Separator) -> Result<()> {
    if separator.mark == Some(',') || !lines.iter().any(|line| line.contains('.')) {
        return Ok(());
    }
    let mut first = None;
    let mut is_ambiguous = separator.mark == Some(';');
    for (row, line) in lines.iter().filter(|line| !line.is_blank()).enumerate() {
        for (col, field) in separator.fields(line.text).enumerate() {
            let number = unquoted(field).unwrap_or(field.trim_ascii());
            let mut groups = number.trim_start_matches('-').split('.');
            let leading = groups.next().unwrap_or_default();
            let is_short = leading.len() <= 3 && is_digits(leading);
            if !number.contains('.') {
                if is_digits(leading) && !is_short {
                    return Ok(());
                }
                is_ambiguous |= is_short;
            } else if is_short
                && !leading.starts_with('0')
                && groups.all(|group| group.len() == 3 && is_digits(group))
            {
                first.get_or_insert_with(|| (Cell::new(row, col), line.part(number)));
            } else {
                return Ok(());
            }
        }
    }
    let Some((cell, number)) = first.filter(|_| is_ambiguous) else {
        return Ok(());
    };
    let message = format!(
        "The point in {} may part thousands, or be a decimal point. Save the numbers with no mark \
         between thousands. If it is a decimal point, separate the cells with commas.",
        excerpt(&number)
    );
    Err(Error::refused(Refusal::NumberFormat, message)
        .at(cell)
        .at_position(number.position()))
}
