//! The code fence that comes along when a grid is copied from Markdown.

use crate::input::grid::reading::Note;
use crate::input::grid::symbols::Symbol;
use crate::input::grid::text::{Context, Line, trim_lines};

/// The fence must close the text, but a title may stand above it.
pub(super) fn drop(lines: &mut Vec<Line>, context: Context, notes: &mut Vec<Note>) {
    let alphabet = context.alphabet;
    let Some(closing) = lines.iter().rposition(|line| !line.is_blank()) else {
        return;
    };
    let (mark, fence) = match lines[closing].trim_ascii() {
        fence if fence.starts_with("```") && !alphabet.names('`') => ('`', fence),
        // Under `other`, tildes are more likely water.
        fence if fence.starts_with("~~~") && alphabet.role(Symbol::Char('~')).is_none() => {
            ('~', fence)
        }
        _ => return,
    };
    let opening = lines[..closing]
        .iter()
        .position(|line| line.trim_ascii().starts_with(fence));
    if let Some(opening) = opening.filter(|_| fence.chars().all(|char| char == mark)) {
        lines.truncate(closing);
        lines.remove(opening);
        trim_lines(lines, |line| !line.is_empty());
        notes.push(Note::new(
            "labels",
            "The code fence around the grid was dropped.",
        ));
    }
}
