//! A rectangle of a grid's cells.

use std::ops::Range;

use serde::Serialize;

use super::size::Size;
use crate::solver::Cell;

/// A rectangle of cells, by its top left and its size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Window {
    pub row: usize,
    pub col: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    pub fn of(Cell { row, col }: Cell) -> Self {
        Self {
            row,
            col,
            rows: 1,
            cols: 1,
        }
    }

    /// The smallest that holds all of `cells`.
    pub fn around(cells: &[Cell]) -> Option<Self> {
        let first = Self::of(*cells.first()?);
        Some(cells.iter().copied().fold(first, Self::including))
    }

    #[inline]
    pub fn including(self, cell: Cell) -> Self {
        let row = self.row.min(cell.row);
        let col = self.col.min(cell.col);
        Self {
            row,
            col,
            rows: self.row_range().end.max(cell.row + 1) - row,
            cols: self.col_range().end.max(cell.col + 1) - col,
        }
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.row) < self.rows && cell.col.wrapping_sub(self.col) < self.cols
    }

    pub fn size(self) -> Size {
        Size {
            rows: self.rows,
            cols: self.cols,
        }
    }

    #[inline]
    pub fn row_range(self) -> Range<usize> {
        self.row..self.row + self.rows
    }

    #[inline]
    pub fn col_range(self) -> Range<usize> {
        self.col..self.col + self.cols
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.row_range()
            .flat_map(move |row| self.col_range().map(move |col| Cell::new(row, col)))
    }

    pub fn transposed(self) -> Self {
        Self {
            row: self.col,
            col: self.row,
            rows: self.cols,
            cols: self.rows,
        }
    }

    /// How many rows, and how many columns, part `cell` from the nearest cell of the window.
    #[inline]
    pub fn gap_to(self, cell: Cell) -> (usize, usize) {
        let gap = |range: Range<usize>, at: usize| {
            range.start.saturating_sub(at) + (at + 1).saturating_sub(range.end)
        };
        (
            gap(self.row_range(), cell.row),
            gap(self.col_range(), cell.col),
        )
    }
}
