//! How the cells of a row follow each other.

use super::fields::{Separator, parse_cell};
use super::line::{Line, MAX_UNTRIMMED};
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::solver::Result;
use crate::solver::grid::too_long_a_side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spacing {
    /// Each character is a cell.
    Adjacent,
    /// Every second character is, though some cells are blank.
    Joined,
    Separated(Separator),
}

impl Spacing {
    pub fn separator(self) -> Option<Separator> {
        match self {
            Self::Separated(separator) => Some(separator),
            _ => None,
        }
    }

    pub fn characters_a_cell(self) -> usize {
        if self == Self::Joined { 2 } else { 1 }
    }

    /// The rest of `line`, without its first `count` cells.
    pub fn skip(self, line: Line, count: usize) -> Line {
        if let Some(separator) = self.separator() {
            return line.part(separator.skip(line.text, count));
        }
        let start = line.char_indices().nth(count * self.characters_a_cell());
        line.after(start.map_or(line.len(), |(start, _)| start))
    }

    /// The rest of `line`, from the first character of its cell in column `col`.
    pub fn at(self, line: Line, col: usize) -> Line {
        let rest = self.skip(line, col);
        match self.separator() {
            Some(_) => rest.part(rest.text.trim_start_matches(' ')),
            None => rest,
        }
    }

    /// Replaces `symbols` with the cells of `line`. Returns the first field that is not one, with
    /// its column. Such a field only holds its place.
    pub fn read<'t>(
        self,
        line: &'t str,
        alphabet: Alphabet,
        symbols: &mut Vec<Symbol>,
    ) -> Result<Option<(usize, &'t str)>> {
        symbols.clear();
        let mut misfit = None;
        if let Some(separator) = self.separator() {
            for field in separator.fields(line).take(MAX_UNTRIMMED + 1) {
                let symbol = parse_cell(field, alphabet);
                if symbol.is_none() {
                    misfit.get_or_insert((symbols.len(), field));
                }
                symbols.push(symbol.unwrap_or(Symbol::NOT_A_CELL));
            }
        } else {
            let cells = line.chars().step_by(self.characters_a_cell());
            symbols.extend(cells.take(MAX_UNTRIMMED + 1).map(Symbol::Char));
        }
        if symbols.len() > MAX_UNTRIMMED {
            return Err(too_long_a_side("columns"));
        }
        Ok(misfit)
    }
}
