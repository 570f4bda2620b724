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

    /// A square with its top left at `corner`, less whatever lies outside a grid of this `size`.
    pub fn square(corner: Cell, side: usize, size: Size) -> Self {
        Self {
            rows: side.min(size.rows - corner.row),
            cols: side.min(size.cols - corner.col),
            ..Self::of(corner)
        }
    }

    pub fn whole(size: Size) -> Self {
        Self::of(Cell::new(0, 0)).including(size.bottom_right())
    }

    /// The cell, if it has only one.
    pub fn only_cell(self) -> Option<Cell> {
        (self.size().cells() == 1).then_some(Cell::new(self.row, self.col))
    }

    /// The smallest that holds all of `cells`.
    pub fn around(cells: &[Cell]) -> Option<Self> {
        let first = Self::of(*cells.first()?);
        Some(cells.iter().copied().fold(first, Self::including))
    }

    /// `windows`, or the one around them all if that has fewer cells, as it does when they overlap
    /// much. Each counts with `margin` more rows and columns.
    pub fn covering(windows: impl Iterator<Item = Self>, margin: usize) -> Vec<Self> {
        let windows: Vec<Self> = windows.collect();
        let cells = |window: &Self| (window.rows + margin) * (window.cols + margin);
        match windows.iter().copied().reduce(Self::union) {
            Some(around) if cells(&around) < windows.iter().map(cells).sum() => vec![around],
            _ => windows,
        }
    }

    /// At most `most` windows that hold all of `cells`, each within one block of the grid. The blocks are the smallest
    /// that give so few.
    pub fn clusters(cells: &[Cell], most: usize) -> Vec<Self> {
        let by_blocks = |bits: u32| {
            let block = |row: usize, col: usize| (row >> bits, col >> bits);
            let mut windows: Vec<Self> = Vec::new();
            for &cell in cells {
                let is_near =
                    |window: &&mut Self| block(window.row, window.col) == block(cell.row, cell.col);
                match windows.iter_mut().find(is_near) {
                    Some(window) => *window = window.including(cell),
                    None => windows.push(Self::of(cell)),
                }
                if windows.len() > most {
                    return None;
                }
            }
            Some(windows)
        };
        (2..).find_map(by_blocks).expect("one block holds any grid")
    }

    /// Whether it overlaps the rectangle with these opposite corners.
    #[inline]
    pub fn may_meet_line(self, one: Cell, other: Cell) -> bool {
        let overlaps = |range: Range<usize>, one: usize, other: usize| {
            (one.min(other) < range.end) & (range.start <= one.max(other))
        };
        overlaps(self.row_range(), one.row, other.row)
            & overlaps(self.col_range(), one.col, other.col)
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        let last = Cell::new(other.row_range().end - 1, other.col_range().end - 1);
        self.including(Cell::new(other.row, other.col))
            .including(last)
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

    /// It with so many more rows and columns above and to the left, as far as the grid goes.
    pub fn extended_up_and_left(self, cells: usize) -> Self {
        self.including(Cell::new(
            self.row.saturating_sub(cells),
            self.col.saturating_sub(cells),
        ))
    }

    /// It with one more cell on each side, as far as a grid of this `size` goes.
    pub fn with_border(self, size: Size) -> Self {
        let row = self.row_range().end.min(size.rows - 1);
        let col = self.col_range().end.min(size.cols - 1);
        self.extended_up_and_left(1).including(Cell::new(row, col))
    }

    /// How many rows, and how many columns, part the nearest cells of the two.
    pub fn gap_between(self, other: Self) -> (usize, usize) {
        let gap = |ours: Range<usize>, theirs: Range<usize>| {
            (ours.start + 1).saturating_sub(theirs.end)
                + (theirs.start + 1).saturating_sub(ours.end)
        };
        (
            gap(self.row_range(), other.row_range()),
            gap(self.col_range(), other.col_range()),
        )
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
