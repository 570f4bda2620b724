//! Telling a title from a row that is slightly wrong.

use std::collections::BTreeSet;

use super::sample::Sample;
use super::words::{has_triple_letter, is_half_ground, is_wordy, start_of};
use crate::input::grid::symbols::{Authority, Symbol};
use crate::input::grid::text::{Line, Spacing};
use crate::solver::{Result, Role};

/// `rows` are the lines on the grid's side of it. `may_be_a_row` says that it has no unknown symbol.
pub(super) fn is_title(
    line: Line,
    rows: &[Line],
    sample: &Sample,
    may_be_a_row: bool,
) -> Result<bool> {
    let alphabet = sample.alphabet;
    if !is_wordy(&line, alphabet) {
        return Ok(false);
    }
    let seen = characters_in(rows);
    // `other` gives every letter a role, so there it counts only if the rows have it too.
    let role_of = |symbol: Symbol| {
        let meaning = alphabet.meaning(symbol)?;
        let is_stranger = symbol
            .as_char()
            .is_some_and(|char| !char.is_ascii_digit() && !seen.contains(&char));
        (meaning.authority != Authority::Other || !is_stranger).then_some(meaning.role)
    };
    if !alphabet.is_numeric() && is_half_ground(start_of(&line), |char| role_of(Symbol::Char(char)))
    {
        return Ok(false);
    }
    Ok(!is_damaged_row(line, sample, role_of)?
        && (may_be_a_row || !is_row_of_letters(line, &seen, sample)?))
}

/// Those that the first rows have.
pub(super) fn characters_in(rows: &[Line]) -> BTreeSet<char> {
    const MOST: usize = 65_536;
    let mut seen = BTreeSet::new();
    // Collecting would hold them all at once, to sort them.
    seen.extend(rows.iter().flat_map(|row| row.text.chars()).take(MOST));
    seen
}

/// Whether a line is a row like the others, but for typos or a lost cell.
fn is_damaged_row(
    line: Line,
    sample: &Sample,
    role_of: impl Fn(Symbol) -> Option<Role>,
) -> Result<bool> {
    let mut cells = sample.cells_of(line)?;
    cells.retain(|&cell| cell != Symbol::SPACE);
    let is_known = |cell: &Symbol| *cell != Symbol::NOT_A_CELL && role_of(*cell).is_some();
    let known = cells.iter().filter(|cell| is_known(cell)).count();
    let unknown = cells.len() - known;
    // In a dungeon every letter is a monster, so letters alone prove nothing.
    let has_more_than_letters = cells
        .iter()
        .any(|cell| is_known(cell) && !cell.as_char().is_some_and(char::is_alphabetic));
    let is_as_wide = sample.is_as_wide_as(line)?;
    let has_typos = is_as_wide && has_more_than_letters && unknown <= known;
    Ok(match sample.spacing {
        Spacing::Separated(separator) => {
            // The names in a header all differ, and none is a number.
            let mut names = BTreeSet::new();
            let mut fields = separator
                .fields(&line)
                .map(str::trim)
                .filter(|field| field.contains(char::is_alphabetic));
            let is_no_header = !fields.all(|field| names.insert(field))
                || separator.mark.is_some() && has_more_than_letters;
            unknown == 0 || has_typos || is_as_wide && cells.len() == sample.width() && is_no_header
        }
        _ => {
            let has_lost_a_cell =
                has_more_than_letters && unknown == 0 && cells.len().abs_diff(sample.width()) == 1;
            !line.trim_ascii().contains(' ') && (has_typos || has_lost_a_cell)
        }
    })
}

/// Whether a line is more likely a row of symbols that the legend lacks.
///
/// It is as wide as the rows and has no space. It also holds a marker that they lack, a letter
/// that they have too, or one letter three times running.
fn is_row_of_letters(line: Line, in_rows: &BTreeSet<char>, sample: &Sample) -> Result<bool> {
    let text = start_of(line.trim_ascii());
    let belongs = |char: char| match in_rows.contains(&char) {
        true => char.is_alphabetic(),
        false => sample
            .alphabet
            .role(Symbol::Char(char))
            .is_some_and(Role::is_marker),
    };
    let is_like_a_row =
        sample.spacing == Spacing::Adjacent && !text.contains(' ') && sample.is_as_wide_as(line)?;
    Ok(is_like_a_row && (text.contains(belongs) || has_triple_letter(text)))
}
