//! What a reader is given.

use crate::solver::grid::Size;
use crate::solver::maze::DefaultEnds;
use crate::solver::{Cancel, Error, Refusal, Result, Setting};

/// A grid's bytes, not yet known to be valid.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Text(&'a [u8]),
    /// A JSON string or list.
    Json(&'a [u8]),
}

#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    /// The length of a row. A flat list or a single line is cut by it, and any other must agree.
    pub cols: Option<usize>,
    /// If it is given, even as 0, no title is looked for.
    pub skip_rows: Option<usize>,
    /// If it is given, even as 0, no row labels are looked for.
    pub skip_cols: Option<usize>,
    /// Whether each number of a maze is its cell's cost.
    pub numbers_are_costs: bool,
    /// Whether the text came in a way that may have removed its line ends.
    pub may_lack_line_ends: bool,
    /// Whether a dungeon that is valid by the original puzzle is read as that puzzle reads it.
    pub expects_puzzle: bool,
    /// Whether to keep each cell's own symbol.
    pub echo: bool,
    /// Whether to remember where in the text each cell stands.
    pub locate: bool,
    pub limit: CellLimit,
    pub room: Room,
    pub cancel: Cancel,
}

/// The largest grid that a caller in a hurry will read. A larger one is `Error::out_of_work`.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// For a grid that is not clean, and so goes through the stages.
    pub bytes: usize,
    /// Each row counts for at least 64.
    pub cells: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            bytes: usize::MAX,
            cells: usize::MAX,
        }
    }
}

impl ReadOptions {
    pub(super) fn admit(&self, bytes: usize, size: Size) -> Result<()> {
        if bytes > self.room.bytes || size.rows.saturating_mul(size.cols.max(64)) > self.room.cells
        {
            return Err(Error::out_of_work());
        }
        self.cancel.check()
    }

    pub(super) fn skipped_cols(&self) -> usize {
        self.skip_cols.unwrap_or(0)
    }

    pub(super) fn empty_grid(&self) -> Error {
        let empty = |message| Error::refused(Refusal::EmptyGrid, message);
        let all_skipped = || empty("The grid is empty after what is skipped.");
        match (self.skip_rows, self.skip_cols) {
            (Some(1..), _) => all_skipped().remedy("To keep every line", Setting::SkipRows(0)),
            (_, Some(1..)) => all_skipped().remedy("To keep every cell", Setting::SkipCols(0)),
            _ => empty("The grid is empty. It needs at least one cell."),
        }
    }
}

/// How a grid will be used, since an ambiguity that cannot change the answer is no reason to refuse.
#[derive(Clone, Default)]
pub(crate) struct Purpose {
    /// The row and column of each cell that the request names. A dungeon's is its rogue's.
    pub cells: Vec<[i64; 2]>,
    pub default_ends: DefaultEnds,
    /// Whether every diagonal step needs a way around its corner.
    pub avoids_corners: bool,
    /// Whether a profile lets the unit pass walls.
    pub digs: bool,
}

/// What will be asked of a dungeon. Checking a level needs more of it to be certain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Gold,
    Level,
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
