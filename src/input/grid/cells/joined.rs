//! Cells that are joined by single spaces though some are blank, as `" ".join(row)` prints them.
//!
//! Such text is also a valid grid of pillars. What settles it is a wall around it:
//!
//! ```text
//! # # # # #       #####
//! # S     #   ->  #S  #
//! # # #   #       ### #
//! ```

use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{Context, Line};
use crate::solver::Role;

/// The cells of each line that is not blank. `None` unless every second column is blank.
pub(super) fn rows(lines: &[Line], context: Context) -> Option<Vec<String>> {
    if context.alphabet.is_numeric() {
        return None;
    }
    let filled = lines.iter().filter(|line| !line.is_blank());
    let indent = match context.is_list {
        true => 0,
        false => filled.clone().map(|line| line.indent()).min()?,
    };
    let cells = |line: &Line| {
        let chars = line
            .trim_end()
            .chars()
            .skip(indent + 2 * context.options.skipped_cols());
        let is_joined = chars.clone().skip(1).step_by(2).all(|joint| joint == ' ');
        is_joined.then(|| chars.step_by(2).collect())
    };
    let rows: Vec<String> = filled.map(cells).collect::<Option<_>>()?;
    // Naming the space keeps every column, unless it tells blank cells from a visible floor.
    let is_floor = |char| context.alphabet.is_visible_floor(Symbol::Char(char));
    (!context.alphabet.names(' ') || rows.iter().any(|row| row.contains(is_floor))).then_some(rows)
}

/// Whether more than half of each side, corners not counted, is wall.
pub(super) fn is_walled(rows: &[String], alphabet: Alphabet) -> bool {
    let ([top, middle @ .., bottom], cols @ 3..) = (rows, width(rows)) else {
        return false;
    };
    let is_wall = |char: char| is_wall(char, alphabet);
    let row_is_wall = |row: &String| {
        let inner = row.chars().skip(1).take(cols - 2);
        2 * inner.filter(|&char| is_wall(char)).count() > cols - 2
    };
    let column_is_wall = |col: usize| {
        let cells = middle.iter().filter_map(|row| row.chars().nth(col));
        2 * cells.filter(|&char| is_wall(char)).count() > middle.len()
    };
    row_is_wall(top) && row_is_wall(bottom) && column_is_wall(0) && column_is_wall(cols - 1)
}

/// Whether two walls would stand side by side, in a grid that is too large for that to be chance.
pub(super) fn has_joined_walls(rows: &[String], alphabet: Alphabet) -> bool {
    let has_pair = |row: &String| {
        let mut pairs = row.chars().zip(row.chars().skip(1));
        pairs.any(|(left, right)| is_wall(left, alphabet) && is_wall(right, alphabet))
    };
    rows.len() >= 3 && width(rows) >= 3 && rows.iter().any(has_pair)
}

fn width(rows: &[String]) -> usize {
    rows.iter()
        .map(|row| row.chars().count())
        .max()
        .unwrap_or(0)
}

fn is_wall(char: char, alphabet: Alphabet) -> bool {
    char != ' ' && alphabet.role(Symbol::Char(char)) == Some(Role::Wall)
}
