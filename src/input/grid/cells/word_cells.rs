//! A table whose cells are words, such as `rock,open,goal`. No option reads it, and its rows are no titles.

use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{Context, Line, Separator, Spacing, parse_cell, unquoted};
use crate::solver::{Cell, Error, Refusal, Result, excerpt};

const SAMPLE_LINES: usize = 8;

/// It is one if its last line and most of the few before are words, with as many fields each.
pub(crate) fn refuse_words(lines: &[Line], context: Context) -> Result<()> {
    let alphabet = context.alphabet;
    let filled = || lines.iter().filter(|line| line.has_content());
    let Some(last) = filled().next_back() else {
        return Ok(());
    };
    let mark = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| last.contains(mark));
    let separator = mark.map_or(Separator::SPACES, Separator::by);
    if alphabet.names(mark.unwrap_or(' ')) {
        return Ok(());
    }
    let words_and_fields = |line: &Line| {
        let cells = separator.skip(line.text, context.options.skipped_cols());
        let fields = separator.fields(cells).take(SAMPLE_LINES);
        fields.fold((0, 0), |(words, count), field| {
            (words + usize::from(is_word(field, alphabet)), count + 1)
        })
    };
    let (_, width) = words_and_fields(last);
    // Spaces may as well be floor, so there every field must be a word.
    let fewest_words = if mark.is_some() { width / 2 + 1 } else { width };
    let is_words = |line: &&Line| {
        let (words, fields) = words_and_fields(line);
        fields == width && words >= fewest_words
    };
    let sample = || filled().rev().take(SAMPLE_LINES);
    if width < 2
        || !is_words(&last)
        || 2 * sample().filter(is_words).count() <= sample().count().max(2)
    {
        return Ok(());
    }
    let (row, &line) = filled()
        .enumerate()
        .find(|(_, line)| is_words(line))
        .unwrap_or((0, last));
    let mut fields = separator.fields(line.text).enumerate();
    let (col, word) = fields
        .find(|(_, field)| is_word(field, alphabet))
        .unwrap_or_default();
    let message = format!(
        "{} is a word, and a cell is one symbol or one number. Replace each word with one.",
        excerpt(word.trim_ascii())
    );
    Err(Error::refused(Refusal::NotACell, message)
        .at(Cell::new(row, col))
        .at_position(Spacing::Separated(separator).at(line, col).position()))
}

/// A run of one letter, or of letters that are tiles, is more likely some cells.
fn is_word(field: &str, alphabet: Alphabet) -> bool {
    let text = unquoted(field).unwrap_or(field.trim_ascii());
    text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|char| char.is_alphanumeric() || "_- ".contains(char))
        && text.chars().any(|char| !text.starts_with(char))
        && text
            .chars()
            .any(|char| alphabet.may_be_a_label(Symbol::Char(char)))
        && parse_cell(field, alphabet).is_none()
}
