//! Cells that are joined by single spaces though some are blank, as `" ".join(row)` prints them.
//!
//! Such text is also a valid grid of pillars. What gives it away is a wall around it:
//!
//! ```text
//! # # # # #       #####
//! # S     #   ->  #S  #
//! # # #   #       ### #
//! ```

use super::margins::{blank_lines_note, indentation_note};
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::layout::lines::Line;
use crate::input::grid::legend::Role;
use crate::input::grid::note::Note;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Work, WorkLimit};

/// The rows without their joining spaces, and how they were found.
pub(in crate::input::grid) struct Unjoined<'l> {
    rows: Vec<String>,
    /// Each row as it stands in the text, from its first cell on.
    originals: Vec<Line<'l>>,
    pub notes: Vec<Note>,
}

impl Unjoined<'_> {
    /// Each row, at the position of its first cell.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let rows = self.rows.iter().zip(&self.originals);
        rows.map(|(text, original)| Line {
            text,
            position: original.position,
        })
        .collect()
    }
}

/// `None` unless the lines are joined cells. With `may_trim`, they may have a blank margin.
/// It is `None` too if the work runs out, which the next step of reading then finds.
pub(in crate::input::grid) fn unjoin<'l>(
    lines: &[Line<'l>],
    skipped: usize,
    may_trim: bool,
    vocabulary: &impl Vocabulary,
    work: &WorkLimit,
) -> Option<Unjoined<'l>> {
    if vocabulary.names(Symbol::SPACE) {
        return None;
    }
    let mut notes = vec![Note::new(
        "separator",
        "Cells were separated by single spaces, so every other column was dropped. Name the space \
         in `legend` to keep them all.",
    )];
    let mut inside = lines;
    let mut indent = 0;
    if may_trim {
        let is_filled = |line: &Line| !line.trim_ascii().is_empty();
        inside = &lines[lines.iter().position(is_filled)?..=lines.iter().rposition(is_filled)?];
        let indents = inside
            .iter()
            .filter(|line| is_filled(line))
            .map(|line| line.len() - line.trim_ascii_start().len());
        indent = indents.min()?;
    }
    if inside.len() < lines.len() {
        notes.push(blank_lines_note());
    }
    if indent > 0 {
        notes.push(indentation_note(indent));
    }

    let mut rows = Vec::new();
    let mut originals = Vec::new();
    for line in inside {
        let original = line.after_characters(indent + 2 * skipped);
        if !has_blank_second_column(&original) {
            return None;
        }
        work.spend(Work(100) + Work(8) * original.len()).ok()?;
        rows.push(even_columns(original.chars())?);
        originals.push(original);
    }
    let cols = rows
        .iter()
        .map(|row| row.trim_end_matches(' ').chars().count())
        .max()?;
    for row in &mut rows {
        if let Some((end, _)) = row.char_indices().nth(cols) {
            row.truncate(end);
        }
    }
    is_walled(&rows, cols, vocabulary).then_some(Unjoined {
        rows,
        originals,
        notes,
    })
}

/// A quick test that nearly every other text fails on its first line.
fn has_blank_second_column(line: &str) -> bool {
    line.chars().nth(1).is_none_or(|joint| joint == ' ')
}

/// `None` unless every odd column is blank.
fn even_columns(mut chars: impl Iterator<Item = char>) -> Option<String> {
    let mut cells = String::new();
    while let Some(cell) = chars.next() {
        cells.push(cell);
        if chars.next().is_some_and(|joint| joint != ' ') {
            return None;
        }
    }
    Some(cells)
}

/// Whether more than half of each side, corners not counted, is wall.
fn is_walled(rows: &[String], cols: usize, vocabulary: &impl Vocabulary) -> bool {
    let [top, middle @ .., bottom] = rows else {
        return false;
    };
    if middle.is_empty() || cols < 3 {
        return false;
    }
    let is_wall = |char: char| vocabulary.role(Symbol::Char(char)) == Some(Role::Wall);
    let row_is_wall = |row: &String| {
        let walls = row
            .chars()
            .skip(1)
            .take(cols - 2)
            .filter(|&char| is_wall(char));
        2 * walls.count() > cols - 2
    };
    let column_is_wall = |col: usize| {
        let walls = middle
            .iter()
            .filter(|row| row.chars().nth(col).is_some_and(is_wall));
        2 * walls.count() > middle.len()
    };
    row_is_wall(top) && row_is_wall(bottom) && column_is_wall(0) && column_is_wall(cols - 1)
}
