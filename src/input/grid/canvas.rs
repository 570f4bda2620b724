//! What the formats need to know of a world: tiles, or numbers.

use super::alphabet::{Authority, Meaning};
use super::legend::Role;
use super::options::ReadOptions;
use super::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::{Result, Work};

/// A world's symbols, as far as they bear on how its text is laid out.
pub(super) trait Vocabulary: Sized {
    type Canvas: Canvas;

    /// Whether a space, or any single character, can be a cell. If not, cells are numbers.
    const HAS_CHARACTER_CELLS: bool;

    /// Whether a cell may be a number that is not whole.
    const HAS_DECIMALS: bool = false;

    /// What to add to the refusal of a number that cannot be a cell.
    fn advice_on_numbers(&self) -> &'static str {
        ""
    }

    /// What it takes to paint so many cells, once their symbols have been found.
    fn work_to_paint(&self, size: Size) -> Work;

    /// Counts that work, and that of keeping an echo.
    fn pay_to_paint(&self, size: Size, options: &ReadOptions) -> Result<()> {
        let echoed = if options.echo { size.cells() } else { 0 };
        let work = self.work_to_paint(size) + Work(100) * echoed;
        options.work.spend(work)
    }

    /// A blank canvas. `expected.rows` is only a hint.
    fn canvas(&self, expected: Size, options: &ReadOptions) -> Self::Canvas;

    /// `None` for a symbol that cannot be a cell.
    fn meaning(&self, symbol: Symbol) -> Option<Meaning>;

    fn role(&self, symbol: Symbol) -> Option<Role> {
        self.meaning(symbol).map(|meaning| meaning.role)
    }

    /// Whether the user named the symbol, which makes it a cell and not layout.
    fn names(&self, symbol: Symbol) -> bool {
        self.meaning(symbol)
            .is_some_and(|meaning| meaning.authority == Authority::Named)
    }

    /// A grid that has such a symbol does not draw its floor with spaces.
    fn is_visible_floor(&self, symbol: Symbol) -> bool;

    /// The symbols under a Moving AI header, in a world that may have one.
    fn for_moving_ai(&self) -> Option<Self>;
}

/// Takes a grid row by row.
pub(super) trait Canvas {
    /// Adds a row. A short one is padded with spaces.
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()>;

    /// As `push_symbols`, for a row with one ASCII byte in each cell.
    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()>;

    /// The size of what has been painted.
    fn size(&self) -> Size;
}
