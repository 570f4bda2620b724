//! The fast path: one pass over equally long ASCII rows that no stage would change or question.
//! They may be lines, a list of strings, or a matrix or flat list of digits.

use memchr::memchr3;

use super::cells::{Margins, hidden_separator};
use super::labels::may_be_ambiguous;
use super::options::{ReadOptions, Source};
use super::pipeline;
use super::reading::{Positions, Reading};
use super::roles::{Canvas, Tiles};
use super::symbols::Alphabet;
use crate::input::json::scan::{EvenRows, single_digits};
use crate::solver::Result;
use crate::solver::grid::Size;

/// As `pipeline::read`, which it turns to unless the grid is clean. Only the stages can place a refusal.
pub(super) fn read<'a, T>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
    build: impl Fn(Tiles<'a>, &Margins) -> Result<Reading<T>>,
) -> Result<Reading<T>> {
    let clean = paint(source, alphabet, options);
    let Some(mut reading) = clean.and_then(|tiles| build(tiles, &Margins::default()).ok()) else {
        return pipeline::read(source, alphabet, options, build);
    };
    // JSON with no string in it is a matrix, which has no lines.
    if options.locate && !matches!(source, Source::Json(json) if !json.contains(&b'"')) {
        reading.positions = Some(Positions::of_plain_rows(reading.size));
    }
    Ok(reading)
}

/// Returns `None` for anything else, mistakes included: the stages explain those.
pub(super) fn paint<'a>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Option<Tiles<'a>> {
    if options.skip_rows.is_some() || options.skip_cols.is_some() {
        return None;
    }
    let rows = match source {
        Source::Text(text) => lines(text, [b"\r\n", b"\n"]),
        // A JSON string is read where it lies, with its line ends still escaped.
        Source::Json([b'"', text @ .., b'"']) => lines(text, [br"\r\n", br"\n"]),
        Source::Json([b'[', items @ .., b']']) if items.first().is_some_and(u8::is_ascii_digit) => {
            return read_digits(
                &EvenRows::of_digits(items, options.cols?)?,
                alphabet,
                options,
            );
        }
        Source::Json(json) => match EvenRows::in_list(json, b'[', b']') {
            Some(rows) => return read_digits(&rows, alphabet, options),
            // Strings of one character may be the cells of a flat list.
            None => EvenRows::in_list(json, b'"', b'"').filter(|rows| rows.length > 1),
        },
    }?;
    let first = str::from_utf8(&rows.bytes[..rows.length]).ok()?;
    if may_be_ambiguous(first, alphabet)
        || hidden_separator(first, alphabet).is_some()
        || first.starts_with(['`', '\''])
    {
        return None;
    }
    let mut tiles = canvas(rows.count(), rows.length, alphabet, options)?;
    for row in rows.iter() {
        tiles.push_bytes(row?, is_only_ever_a_cell).ok()?;
    }
    Some(tiles)
}

/// Whether neither the stages nor JSON give a byte a meaning of its own.
fn is_only_ever_a_cell(byte: u8) -> bool {
    byte.is_ascii() && !matches!(byte, 0..=b' ' | b';' | b',' | b'\\' | b'"')
}

fn lines<'a>(bytes: &'a [u8], line_ends: [&'a [u8]; 2]) -> Option<EvenRows<'a>> {
    let length = memchr3(b'\r', b'\n', b'\\', bytes)?;
    let gap = line_ends
        .into_iter()
        .find(|end| bytes[length..].starts_with(end))?;
    Some(EvenRows { bytes, length, gap })
}

fn read_digits<'a>(
    rows: &EvenRows,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Option<Tiles<'a>> {
    let is_spaced = rows.bytes.get(2) == Some(&b' ');
    let cols = rows.length.div_ceil(if is_spaced { 3 } else { 2 });
    let take_digits = if is_spaced {
        single_digits::<3>
    } else {
        single_digits::<2>
    };
    let mut tiles = canvas(rows.count(), cols, alphabet, options)?;
    let mut digits = vec![0; cols];
    for row in rows.iter() {
        if !take_digits(row?, &mut digits) {
            return None;
        }
        tiles.push_bytes(&digits, is_only_ever_a_cell).ok()?;
    }
    Some(tiles)
}

fn canvas<'a>(
    rows: usize,
    cols: usize,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Option<Tiles<'a>> {
    let size = Size { rows, cols };
    options.limit.check(size).ok()?;
    if cols == 0 || options.cols.is_some_and(|given| given != cols) {
        return None;
    }
    Tiles::new(alphabet, size, options).ok()
}
