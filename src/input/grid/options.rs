//! What a reader is given.

use crate::solver::grid::Size;
use crate::solver::{Error, Result, WorkLimit};

/// A grid's bytes, not yet known to be valid.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Text(&'a [u8]),
    /// A JSON string or list.
    #[cfg_attr(
        not(feature = "server"),
        expect(dead_code, reason = "only requests have JSON")
    )]
    Json(&'a [u8]),
}

impl<'a> Source<'a> {
    pub fn bytes(self) -> &'a [u8] {
        let (Self::Text(bytes) | Self::Json(bytes)) = self;
        bytes
    }
}

#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    /// The length of a row. A flat list needs it, and any other shape must agree with it.
    pub cols: Option<usize>,
    /// If it is given, even as nothing, labels are not looked for.
    pub skip: Option<Skip>,
    /// Whether to keep each cell's own symbol.
    pub echo: bool,
    /// The row and column of a dungeon's rogue, if it is not in the grid. Any that is, is then
    /// floor.
    pub rogue: Option<[i64; 2]>,
    /// Whether a dungeon is a level to check, which earns a note if it has no gold or no exit.
    pub is_level: bool,
    /// Whether to remember where in the text each cell stands.
    pub locate: bool,
    pub limit: CellLimit,
    pub work: WorkLimit,
}

/// How many rows to drop, and then how many cells of each row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skip {
    pub rows: usize,
    pub cols: usize,
}

/// The most cells that a grid may have.
#[derive(Clone, Copy)]
pub(crate) struct CellLimit {
    pub cells: usize,
    /// What the caller's user can do about a grid that is too large.
    pub advice: &'static str,
}

impl Default for CellLimit {
    fn default() -> Self {
        Self {
            cells: Self::USUAL_CELLS,
            advice: "Use a smaller one.",
        }
    }
}

impl CellLimit {
    pub const USUAL_CELLS: usize = 25_000_000;

    /// Refuses a grid that is, or has already grown, too large.
    pub fn check(self, size: Size) -> Result<()> {
        size.check_sides()?;
        if size.cells() <= self.cells {
            return Ok(());
        }
        Err(Error::limit(format!(
            "The grid reaches {} rows of {} columns, over the limit of {} cells. {}",
            size.rows, size.cols, self.cells, self.advice
        )))
    }
}

impl ReadOptions {
    pub(super) fn empty_grid(&self) -> Error {
        match self.skip {
            Some(Skip { rows: 1.., .. } | Skip { cols: 1.., .. }) => {
                Error::grid("The grid is empty after `skip_rows` and `skip_cols`. Skip less.")
            }
            _ => Error::grid("The grid is empty. It needs at least one cell."),
        }
    }
}
