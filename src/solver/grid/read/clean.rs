//! The fast path: one pass over ASCII rows of equal length that no forgiving rule could touch.

use memchr::memchr3;

use super::Source;
use super::canvas::{Canvas, TileCanvas, Tiles};
use super::symbols::Alphabet;
use crate::solver::grid::Size;

/// Bytes that the forgiving rules, or JSON, give a meaning of their own.
const NEED_THOUGHT: &[u8] = b" \t;,\r\n\\\"\0";

/// Returns `None` for anything else, mistakes included: the forgiving reader explains those.
pub(super) fn read<const PLANES: usize>(source: Source, alphabet: Alphabet, max_cells: usize) -> Option<Tiles<PLANES>> {
    // A JSON string is read where it lies, with its line ends still escaped.
    let (text, line_ends): (_, [&[u8]; 2]) = match source {
        Source::Text(text) => (text, [b"\r\n", b"\n"]),
        Source::Json(json) => (json.strip_prefix(b"\"")?.strip_suffix(b"\"")?, [br"\r\n", br"\n"]),
    };
    let cols = memchr3(b'\r', b'\n', b'\\', text).filter(|&cols| cols > 0)?;
    let line_end = line_ends.into_iter().find(|end| text[cols..].starts_with(end))?;
    let lines = text.chunks(cols + line_end.len());
    let size = Size { rows: lines.len(), cols };
    size.check_limits(max_cells).ok()?;

    let mut canvas = TileCanvas::new(alphabet, NEED_THOUGHT);
    canvas.begin(size);
    for line in lines {
        let (row, end) = line.split_at_checked(cols)?;
        if !end.is_empty() && end != line_end {
            return None;
        }
        canvas.push_ascii(row).ok()?;
    }
    Some(canvas.tiles)
}
