//! The fast path for separated text: one pass over equally long rows with no empty cell.

use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::layout::lines::MAX_UNTRIMMED;
use crate::input::grid::layout::separators::parse_cell;
use crate::input::grid::layout::survey::trailing_separator_note;
use crate::input::grid::note::Note;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::splitter::Splitter;
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::Size;

/// Returns `None` for anything else, mistakes included: a survey of the lines explains those.
pub(super) fn read<V: Vocabulary>(
    lines: &[&str],
    mark: char,
    vocabulary: &V,
    options: &ReadOptions,
) -> Option<(V::Canvas, Option<Note>)> {
    let mut splitter = Splitter::new(mark as u8, plain_cell);
    let mut painted = None;
    let mut note = None;
    let mut symbols = Vec::new();
    for line in lines {
        options.work.cancel().check().ok()?;
        let cells = line.trim_end_matches(' ').strip_suffix(mark);
        if cells.is_some() {
            note.get_or_insert_with(trailing_separator_note);
        }
        symbols.clear();
        splitter.split(cells.unwrap_or(line).as_bytes(), |symbol| {
            symbols.push(symbol);
            (symbols.len() < MAX_UNTRIMMED).then_some(())
        })?;

        let size = Size {
            rows: lines.len(),
            cols: symbols.len(),
        };
        options.limit.check(size).ok()?;
        let canvas = painted.get_or_insert_with(|| vocabulary.canvas(size, options));
        if canvas.size().cols != size.cols {
            return None;
        }
        canvas.push_symbols(&symbols).ok()?;
    }
    Some((painted?, note))
}

/// An empty field may be a margin, and a lone quote may be the start of a quoted mark.
fn plain_cell(field: &[u8]) -> Option<Symbol> {
    let symbol = parse_cell(str::from_utf8(field).ok()?)?;
    (!matches!(symbol, Symbol::Char(' ' | '"' | '\''))).then_some(symbol)
}
