//! Giving each symbol its meaning, as it is painted: as `tiles`, or as `numbers`. `ambiguities` refuses
//! the tiles that may mean something else, and `unnamed` those that mean nothing.

mod ambiguities;
mod numbers;
mod plane;
mod tiles;
mod unnamed;

pub(super) use ambiguities::{SpaceAmbiguity, SymbolsSeen};
pub(super) use numbers::{Numbers, Values, cost_of};
pub(super) use tiles::{Layer, Tiles};

use super::options::ReadOptions;
use super::symbols::{Alphabet, Symbol};
use crate::solver::Result;
use crate::solver::grid::Size;

/// Takes a grid row by row.
pub(super) trait Canvas<'a>: Sized {
    /// A blank canvas, if `options` have room for it. `expected.rows` may be too low.
    fn new(alphabet: Alphabet<'a>, expected: Size, options: &ReadOptions) -> Result<Self>;

    /// Adds a row. A short one is padded with spaces.
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()>;

    /// As `push_symbols`, for a row with one ASCII byte in each cell.
    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()>;

    /// As `push_symbols`, for a whole row of numbers from 0 to 255.
    fn push_small_numbers(&mut self, numbers: &[u8]) -> Result<()> {
        if numbers.iter().copied().max() <= Some(9) {
            return self.push_ascii(&Vec::from_iter(numbers.iter().map(|number| b'0' + number)));
        }
        self.push_symbols(&Vec::from_iter(
            numbers.iter().map(|&number| Symbol::number(number.into())),
        ))
    }

    /// The size of what has been painted.
    fn size(&self) -> Size;
}
