//! The fast path for separated text: one pass over equally long rows with no empty cell.

use super::survey::trailing_separator_note;
use crate::input::grid::reading::Note;
use crate::input::grid::roles::Canvas;
use crate::input::grid::scan::Splitter;
use crate::input::grid::symbols::Symbol;
use crate::input::grid::text::{Context, Line, MAX_UNTRIMMED, Separator, parse_cell};
use crate::solver::grid::Size;

/// Returns `None` for anything else, mistakes included: a survey of the lines explains those.
pub(super) fn read<'a, C: Canvas<'a>>(
    lines: &[Line],
    separator: Separator,
    Context {
        alphabet, options, ..
    }: Context<'a, '_>,
    notes: &mut Vec<Note>,
) -> Option<C> {
    let mark = separator.mark.unwrap_or(' ');
    // An empty field may be a margin, and a lone quote may be the start of a quoted mark.
    let mut splitter = Splitter::new(mark as u8, |field| {
        let symbol = parse_cell(str::from_utf8(field).ok()?, alphabet)?;
        (!matches!(symbol, Symbol::Char(' ' | '"' | '\''))).then_some(symbol)
    });
    let mut painted: Option<C> = None;
    let mut has_trailing_marks = false;
    let mut symbols = Vec::new();
    for line in lines {
        let cells = line.trim_end_matches(' ').strip_suffix(mark);
        has_trailing_marks |= cells.is_some();
        symbols.clear();
        splitter.split(cells.unwrap_or(line).as_bytes(), |symbol| {
            symbols.push(symbol);
            (symbols.len() < MAX_UNTRIMMED).then_some(())
        })?;
        if painted.is_none() {
            let size = Size {
                rows: lines.len(),
                cols: symbols.len(),
            };
            options.limit.check(size).ok()?;
            painted = C::new(alphabet, size, options).ok();
        }
        let canvas = painted
            .as_mut()
            .filter(|canvas| canvas.size().cols == symbols.len())?;
        canvas.push_symbols(&symbols).ok()?;
    }
    notes.extend(has_trailing_marks.then(trailing_separator_note));
    painted
}
