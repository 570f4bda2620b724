//! The fast path: one pass over equally long ASCII rows that no forgiving rule could touch.
//! They may be lines, a list of strings, or a matrix or flat list of digits.

use memchr::memchr3;

use crate::input::grid::alphabet::Alphabet;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::guess::labels::may_be_label;
use crate::input::grid::options::{ReadOptions, Source};
use crate::input::grid::tiles::Tiles;
use crate::input::json::scan::{EvenRows, single_digits};
use crate::solver::Work;
use crate::solver::grid::Size;

/// Returns `None` for anything else, mistakes included: the forgiving reader explains those.
pub(in crate::input::grid) fn read<'a>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Option<Tiles<'a>> {
    if options.skip.is_some() || options.locate {
        return None;
    }
    options
        .work
        .spend(Work::copying(source.bytes().len()))
        .ok()?;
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
    if may_be_label(str::from_utf8(&rows.bytes[..rows.length]).ok()?, &alphabet) {
        return None;
    }
    let mut tiles = canvas(rows.count(), rows.length, alphabet, options)?;
    for row in rows.iter() {
        tiles.push_bytes(row?, is_only_ever_a_cell).ok()?;
    }
    Some(tiles)
}

/// Whether neither the forgiving rules nor JSON give a byte a meaning of its own.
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
    let is_allowed = cols > 0 && options.limit.check(size).is_ok();
    let is_paid = || alphabet.pay_to_paint(size, options).is_ok();
    (is_allowed && is_paid()).then(|| alphabet.canvas(size, options))
}
