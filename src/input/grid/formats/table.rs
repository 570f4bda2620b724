//! The fast path for separated text: one pass over equally long rows with no empty cell.

use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::guess::separator::trailing_note;
use crate::input::grid::layout::lines::{Line, MAX_UNTRIMMED};
use crate::input::grid::layout::separators::parse_cell;
use crate::input::grid::note::Note;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::splitter::{self, Splitter};
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::Size;

/// Returns `None` for anything else, mistakes included: a survey of the lines explains those.
pub(super) fn read<V: Vocabulary>(
    lines: &[Line],
    mark: char,
    vocabulary: &V,
    options: &ReadOptions,
) -> Option<(V::Canvas, Option<Note>)> {
    let bytes: usize = lines.iter().map(|line| line.len()).sum();
    options.work.spend(splitter::WORK_FOR_A_BYTE * bytes).ok()?;
    let mut splitter = Splitter::new(mark as u8, plain_cell::<V>);
    let mut painted = None;
    let mut note = None;
    let mut symbols = Vec::new();
    for line in lines {
        let cells = line.trim_end_matches(' ').strip_suffix(mark);
        if cells.is_some() {
            note.get_or_insert_with(trailing_note);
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
        vocabulary
            .pay_to_paint(Size { rows: 1, ..size }, options)
            .ok()?;
        let canvas = painted.get_or_insert_with(|| vocabulary.canvas(size, options));
        if canvas.size().cols != size.cols {
            return None;
        }
        canvas.push_symbols(&symbols).ok()?;
    }
    Some((painted?, note))
}

/// An empty field may be a margin, and a lone quote may be the start of a quoted mark.
fn plain_cell<V: Vocabulary>(field: &[u8]) -> Option<Symbol> {
    let symbol = parse_cell::<V>(str::from_utf8(field).ok()?)?;
    (!matches!(symbol, Symbol::Char(' ' | '"' | '\''))).then_some(symbol)
}
