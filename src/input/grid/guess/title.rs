//! Telling a title from a grid's first row.

use std::collections::BTreeSet;

use super::separator;
use crate::input::grid::alphabet::Authority;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::separators::{Separator, parse_cell};
use crate::input::grid::legend::Role;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Result, WorkLimit};

/// How much of the grid is looked at to learn what its rows are like.
const SAMPLE_LINES: usize = 8;
const SAMPLE_CHARS: usize = 4096;

/// Whether a line has three letters in a row.
pub(super) fn has_word(line: &str) -> bool {
    let mut words = line.split(|char: char| !char.is_alphabetic());
    words.any(|word| word.chars().nth(2).is_some())
}

/// A title has a word, is less than half floor and wall, and is not a row that is slightly wrong.
pub(super) fn is_title<V: Vocabulary>(
    line: &str,
    below: &[Line],
    vocabulary: &V,
    work: &WorkLimit,
) -> Result<bool> {
    if !has_word(line) {
        return Ok(false);
    }
    let sample: Vec<Line> = below
        .iter()
        .copied()
        .filter(|line| !line.trim_ascii().is_empty())
        .take(SAMPLE_LINES)
        .collect();
    let Some(next) = sample.first() else {
        return Ok(false);
    };
    // `other` gives every letter a role, so there it counts only if the grid has it too.
    let seen: BTreeSet<char> = sample
        .iter()
        .flat_map(|line| line.chars())
        .take(SAMPLE_CHARS)
        .collect();
    let role_of = |symbol: Symbol| {
        let meaning = vocabulary.meaning(symbol)?;
        let is_stranger =
            matches!(symbol, Symbol::Char(char) if !char.is_ascii_digit() && !seen.contains(&char));
        (meaning.authority != Authority::Other || !is_stranger).then_some(meaning.role)
    };
    if V::HAS_CHARACTER_CELLS && is_half_ground(line, role_of) {
        return Ok(false);
    }
    let separator = separator::detect(&sample, 0, vocabulary, work)?;
    Ok(!is_damaged_row::<V>(line, next, separator, role_of))
}

/// Whether a line that reads as a title is still more likely a row of symbols that the legend lacks.
///
/// It is as wide as the rows and has no space. It also holds a marker that they lack, a letter
/// that they have too, or one letter three times running.
pub(super) fn is_row_of_letters(line: &str, below: &[Line], vocabulary: &impl Vocabulary) -> bool {
    let chars: Vec<char> = line.trim_ascii().chars().collect();
    let next = below
        .iter()
        .map(|row| row.trim_ascii())
        .find(|row| !row.is_empty());
    if chars.contains(&' ') || next.is_none_or(|next| next.chars().count() != chars.len()) {
        return false;
    }
    let mut in_rows = BTreeSet::new();
    // Collecting would hold every cell at once, to sort them.
    in_rows.extend(below.iter().flat_map(|row| row.chars()));
    let is_marker = |char| {
        vocabulary
            .role(Symbol::Char(char))
            .is_some_and(Role::is_marker)
    };
    let belongs = |&char: &char| {
        if in_rows.contains(&char) {
            char.is_alphabetic()
        } else {
            is_marker(char)
        }
    };
    let is_triple = |&[first, second, third]: &[char; 3]| {
        first.is_alphabetic() && first == second && second == third
    };
    chars.iter().any(belongs) || chars.array_windows().any(is_triple)
}

pub(super) fn is_half_ground(line: &str, role_of: impl Fn(Symbol) -> Option<Role>) -> bool {
    let filled = line.chars().filter(|char| !char.is_whitespace());
    let is_ground =
        |&char: &char| matches!(role_of(Symbol::Char(char)), Some(Role::Floor | Role::Wall));
    2 * filled.clone().filter(is_ground).count() >= filled.count()
}

/// Whether `line` is a row like `next`, but for typos or a lost cell.
fn is_damaged_row<V: Vocabulary>(
    line: &str,
    next: &str,
    separator: Option<Separator>,
    role_of: impl Fn(Symbol) -> Option<Role>,
) -> bool {
    let Some(separator) = separator else {
        let cells = line
            .trim_ascii()
            .chars()
            .map(|char| Some(Symbol::Char(char)));
        let width = next.trim_ascii().chars().count();
        return !line.trim_ascii().contains(' ') && Tally::of(cells, role_of).is_row_of(width);
    };
    let tally = Tally::of(separator.fields(line).map(parse_cell::<V>), role_of);
    tally.unknown == 0 || tally.is_row_of(separator.fields(next).count())
}

#[derive(Default)]
struct Tally {
    all: usize,
    known: usize,
    unknown: usize,
    /// In a dungeon every letter is a monster, so letters alone prove nothing.
    has_more_than_letters: bool,
}

impl Tally {
    fn of(
        cells: impl Iterator<Item = Option<Symbol>>,
        role_of: impl Fn(Symbol) -> Option<Role>,
    ) -> Self {
        let mut tally = Self::default();
        for cell in cells {
            tally.all += 1;
            match cell {
                Some(Symbol::SPACE) => {}
                Some(symbol) if role_of(symbol).is_some() => {
                    tally.known += 1;
                    tally.has_more_than_letters |=
                        !matches!(symbol, Symbol::Char(char) if char.is_alphabetic());
                }
                _ => tally.unknown += 1,
            }
        }
        tally
    }

    fn is_row_of(&self, width: usize) -> bool {
        let has_typos = self.all == width && self.unknown <= self.known;
        let has_lost_a_cell = self.all.abs_diff(width) == 1 && self.unknown == 0;
        self.has_more_than_letters && (has_typos || has_lost_a_cell)
    }
}
