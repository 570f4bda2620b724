//! Symbols as the heights of a climb.

use super::alphabet::{Authority, Meaning};
use super::canvas::{Canvas, Vocabulary};
use super::legend::Role;
use super::options::ReadOptions;
use super::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::maze::Heights;
use crate::solver::{Cell, Error, Result, Work};

const LARGEST: u64 = 1_000_000;

/// The vocabulary of heights: whole numbers, and nothing else.
pub(super) struct Numbers;

impl Vocabulary for Numbers {
    type Canvas = Heights;

    const HAS_CHARACTER_CELLS: bool = false;

    fn work_to_paint(&self, size: Size) -> Work {
        Work(4) * size.cells()
    }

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
