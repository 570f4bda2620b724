//! The fast path: one pass over ASCII rows of equal length that no forgiving rule could touch. They may be lines, a
//! list of strings, or a matrix of digits.

use memchr::{memchr, memchr3};

use super::Source;
use super::canvas::{Canvas, TileCanvas, Tiles};
use super::symbols::Alphabet;
use crate::solver::grid::Size;

/// Whether the forgiving rules, or JSON, give a byte a meaning of its own.
fn needs_thought(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b';' | b',' | b'\\' | b'"')
}

/// Returns `None` for anything else, mistakes included: the forgiving reader explains those.
pub(super) fn read<const PLANES: usize>(
    source: Source,
    alphabet: Alphabet,
    max_cells: usize,
) -> Option<Tiles<PLANES>> {
    let mut canvas = TileCanvas::new(alphabet, needs_thought);
    match source {
        Source::Text(text) => read_lines(text, [b"\r\n", b"\n"], max_cells, &mut canvas),
        // A JSON string is read where it lies, with its line ends still escaped.
        Source::Json([b'"', text @ .., b'"']) => {
            read_lines(text, [br"\r\n", br"\n"], max_cells, &mut canvas)
        }
        Source::Json(json) => match trim(trim(json).strip_prefix(b"[")?.strip_suffix(b"]")?) {
            [b'"', rows @ .., b'"'] => read_strings(rows, max_cells, &mut canvas),
            [b'[', rows @ .., b']'] if rows.get(2) == Some(&b' ') => {
                read_digits::<3>(rows, max_cells, &mut canvas)
            }
            [b'[', rows @ .., b']'] => read_digits::<2>(rows, max_cells, &mut canvas),
            _ => None,
        },
    }?;
    Some(canvas.tiles)
}

fn read_lines(
    text: &[u8],
    line_ends: [&[u8]; 2],
    max_cells: usize,
    canvas: &mut impl Canvas,
) -> Option<()> {
    let cols = memchr3(b'\r', b'\n', b'\\', text).filter(|&cols| cols > 0)?;
    let line_end = line_ends
        .into_iter()
        .find(|end| text[cols..].starts_with(end))?;
    paint_rows(text, cols, line_end, max_cells, canvas)
}

/// A list of row strings, from inside the first to inside the last.
fn read_strings(rows: &[u8], max_cells: usize, canvas: &mut impl Canvas) -> Option<()> {
    // Strings of one character may be the cells of a flat list.
    let (cols, between) = first_item(rows, [b'"', b'"']).filter(|&(cols, _)| cols > 1)?;
    paint_rows(rows, cols, between, max_cells, canvas)
}

/// The same for a matrix of single digits. With its comma, and any space, each cell is `STEP` bytes.
fn read_digits<const STEP: usize>(
    rows: &[u8],
    max_cells: usize,
    canvas: &mut impl Canvas,
) -> Option<()> {
    let (length, between) = first_item(rows, [b'[', b']']).filter(|&(length, _)| length > 0)?;
    let cols = length.div_ceil(STEP);
    begin(
        canvas,
        rows.len().div_ceil(length + between.len()),
        cols,
        max_cells,
    )?;
    let mut digits = vec![0; cols];
    rows_of(rows, length, between).try_for_each(|row| {
        let (cells, &[last]) = row?.as_chunks::<STEP>() else {
            return None;
        };
        let mut plain = last.is_ascii_digit();
        for (digit, cell) in digits.iter_mut().zip(cells) {
            *digit = cell[0];
            plain &= cell[0].is_ascii_digit()
                & (cell[1] == b',')
                & (STEP == 2 || cell[STEP - 1] == b' ');
        }
        digits[cols - 1] = last;
        plain.then(|| canvas.push_ascii(&digits).ok())?
    })
}

/// The length of the first item, and the bytes from its closing mark to the next item's opening one.
fn first_item(items: &[u8], [opening, closing]: [u8; 2]) -> Option<(usize, &[u8])> {
    let length = memchr(closing, items)?;
    let gap = memchr(opening, &items[length + 1..])?;
    let between = &items[length..length + gap + 2];
    (trim(&between[1..=gap]) == b"," && !items.ends_with(between)).then_some((length, between))
}

/// Drops JSON's white space, which is ASCII's without the form feed.
fn trim(json: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !b" \t\r\n".contains(byte);
    let start = json.iter().position(is_content).unwrap_or(0);
    &json[start..json.iter().rposition(is_content).map_or(0, |last| last + 1)]
}

fn paint_rows(
    text: &[u8],
    cols: usize,
    between: &[u8],
    max_cells: usize,
    canvas: &mut impl Canvas,
) -> Option<()> {
    begin(
        canvas,
        text.len().div_ceil(cols + between.len()),
        cols,
        max_cells,
    )?;
    rows_of(text, cols, between).try_for_each(|row| canvas.push_ascii(row?).ok())
}

fn begin(canvas: &mut impl Canvas, rows: usize, cols: usize, max_cells: usize) -> Option<()> {
    let size = Size { rows, cols };
    size.check_limits(max_cells)
        .ok()
        .map(|()| canvas.begin(size))
}

/// Cuts `text` into rows of `length` bytes. A row is `None` unless `end`, or nothing at all, follows it.
fn rows_of<'a>(
    text: &'a [u8],
    length: usize,
    end: &'a [u8],
) -> impl Iterator<Item = Option<&'a [u8]>> {
    text.chunks(length + end.len()).map(move |line| {
        let (row, rest) = line.split_at_checked(length)?;
        (rest.is_empty() || rest == end).then_some(row)
    })
}
