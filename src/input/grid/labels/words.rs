//! What makes a line look like prose, without regard to the lines around it.

use crate::input::grid::symbols::{Alphabet, Authority, Symbol};
use crate::solver::Role;

/// A long line is told by its start.
pub(super) fn start_of(line: &str) -> &str {
    &line[..line.floor_char_boundary(200)]
}

/// Whether a line has a word of three letters and no rogue, and is less than half floor and wall. A line
/// that has only the legend's own symbols is no prose.
pub(super) fn is_wordy(line: &str, alphabet: Alphabet) -> bool {
    let start = start_of(line);
    let role_of = |char| Some(alphabet.own_meaning(Symbol::Char(char))?.role);
    let is_rogue = |char: char| !char.is_alphanumeric() && role_of(char) == Some(Role::Rogue);
    let is_named = |char| {
        alphabet
            .own_meaning(Symbol::Char(char))
            .is_some_and(|meaning| meaning.authority == Authority::Named)
    };
    words(start).next().is_some()
        && !start.trim_ascii().chars().all(is_named)
        && (alphabet.is_numeric() || !is_half_ground(start, role_of) && !start.contains(is_rogue))
}

/// Those of three letters or more, but for the ones that stand for a value, such as `NULL`.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_word =
        |word: &&str| word.chars().nth(2).is_some() && Symbol::parse_with_decimals(word).is_none();
    line.split(|char: char| !char.is_alphabetic())
        .filter(is_word)
}

pub(super) fn is_half_ground(line: &str, role_of: impl Fn(char) -> Option<Role>) -> bool {
    let filled = line.chars().filter(|char| !char.is_whitespace());
    let ground = filled
        .clone()
        .filter(|&char| role_of(char).is_some_and(Role::is_ground));
    2 * ground.count() >= filled.count()
}

/// Whether a valid row has no space, and has a tile that is no letter, or one letter three times running.
pub(super) fn is_plainly_a_row(line: &str, alphabet: Alphabet) -> bool {
    let start = start_of(line.trim_ascii());
    let is_tile =
        |char: char| !char.is_alphabetic() && alphabet.own_meaning(Symbol::Char(char)).is_some();
    !start.contains([' ', '\t', ',', ';']) && (start.contains(is_tile) || has_triple_letter(start))
}

pub(super) fn has_triple_letter(line: &str) -> bool {
    let chars: Vec<char> = line.chars().collect();
    let is_triple = |&[first, second, third]: &[char; 3]| {
        first.is_alphabetic() && first == second && second == third
    };
    chars.array_windows().any(is_triple)
}
