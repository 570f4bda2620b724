//! Symbols as the heights of a climb.

use super::alphabet::{Authority, Meaning};
use super::canvas::{Canvas, Vocabulary};
use super::legend::Role;
use super::note::Note;
use super::options::ReadOptions;
use super::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::maze::Heights;
use crate::solver::{Cell, Error, Result};

const LARGEST: u64 = 1_000_000;

/// The vocabulary of heights: whole numbers, and nothing else.
pub(super) struct Numbers;

impl Vocabulary for Numbers {
    type Canvas = Heights;

    const HAS_CHARACTER_CELLS: bool = false;

    fn canvas(&self, expected: Size, _: &ReadOptions) -> Heights {
        Heights {
            size: Size {
                rows: 0,
                ..expected
            },
            values: Vec::with_capacity(expected.cells()),
        }
    }

    fn meaning(&self, tile: Symbol) -> Option<Meaning> {
        tile.as_number()?;
        Some(Meaning {
            tile,
            role: Role::Floor,
            authority: Authority::BuiltIn,
        })
    }

    fn is_visible_floor(&self, _: Symbol) -> bool {
        true
    }

    fn for_moving_ai(&self) -> Option<Self> {
        None
    }
}

impl Canvas for Heights {
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        push_row(self, symbols.iter().copied())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        push_row(self, bytes.iter().copied().map(Symbol::ascii))
    }

    fn size(&self) -> Size {
        self.size
    }
}

fn push_row(heights: &mut Heights, symbols: impl Iterator<Item = Symbol>) -> Result<()> {
    for (col, symbol) in symbols.enumerate() {
        match symbol.as_number() {
            Some(height) if height.unsigned_abs() <= LARGEST => heights.values.push(height as i32),
            _ => return Err(not_a_height(symbol, Cell::new(heights.size.rows, col))),
        }
    }
    heights.size.rows += 1;
    Ok(())
}

#[cold]
fn not_a_height(symbol: Symbol, cell: Cell) -> Error {
    let found = match symbol {
        Symbol::SPACE => "An empty cell".to_owned(),
        _ => symbol.to_string(),
    };
    let message = format!(
        "{found} at {cell} is not a height. Use digits, or whole numbers within ±{LARGEST} in a \
         matrix or separated text."
    );
    Error::grid(message).at(cell)
}

/// Any number can be a height, so labels in separated text can only be suspected.
pub(super) fn possible_labels(heights: &Heights) -> Option<Note> {
    let Size { rows, cols } = heights.size;
    let first_row = &heights.values[..cols];
    let rest = [rows as i32 - 1, cols as i32];
    let mut doubts = Vec::new();
    if counts_up(first_row.iter()) {
        doubts
            .push("The first row counts up, as a header would. Give `skip_rows` as 1 to drop it.");
    }
    if first_row == rest || first_row == [rest[1], rest[0]] {
        doubts.push("The first row is the size of the rest. Give `skip_rows` as 1 to drop it.");
    }
    if counts_up(heights.values.iter().step_by(cols)) {
        doubts
            .push("The first column counts up, as labels would. Give `skip_cols` as 1 to drop it.");
    }
    let message = format!(
        "{} Every cell was read as a height, which a skip of 0 confirms.",
        doubts.join(" ")
    );
    (!doubts.is_empty()).then(|| Note::new("possible_labels", message))
}

fn counts_up<'a>(values: impl ExactSizeIterator<Item = &'a i32> + Clone) -> bool {
    let is_from = |first: i32| {
        values
            .clone()
            .zip(first..)
            .all(|(&value, count)| value == count)
    };
    values.len() >= 3 && (is_from(0) || is_from(1))
}
