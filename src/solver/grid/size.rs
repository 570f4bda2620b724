//! The size of a grid, and its limits.

use std::fmt;

use crate::solver::{Cell, Error, Result};

/// The most rows, and the most columns, that a grid may have.
pub(crate) const MAX_SIDE: usize = 1_000_000;
/// The most cells that a grid may have. Searches count cells in 30 bits.
pub(crate) const MAX_CELLS: usize = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// How many words its rows take as bits. Even the shortest row takes one.
    pub fn words(self) -> usize {
        self.rows.saturating_mul(self.cols / 64 + 1)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    pub fn bottom_right(self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    /// The cell's place in reading order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at a place in reading order.
    #[inline]
    pub fn cell_at(self, index: u32) -> Cell {
        let cols = self.cols as u32;
        Cell::new((index / cols) as usize, (index % cols) as usize)
    }

    /// Every cell, in reading order.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The cell at `row` and `col`, if it is in the grid. `name` says what it is, as in "start".
    pub fn checked_cell<N>(self, name: &str, row: N, col: N) -> Result<Cell>
    where
        N: TryInto<usize> + fmt::Display + Copy,
    {
        if let (Ok(row), Ok(col)) = (row.try_into(), col.try_into())
            && self.contains(Cell { row, col })
        {
            return Ok(Cell { row, col });
        }
        let Self { rows, cols } = self;
        let message = format!(
            "The {name} at row {row}, column {col} is outside the grid of {rows} rows and \
             {cols} columns. Both count from 0."
        );
        Err(Error::request(name, message))
    }

    /// Refuses a start or goal that lies outside the grid.
    pub fn check_ends(self, start: Cell, goal: Cell) -> Result<()> {
        self.checked_cell("start", start.row, start.col)?;
        self.checked_cell("goal", goal.row, goal.col)?;
        Ok(())
    }

    /// Refuses a grid that is too tall or too wide.
    pub fn check_sides(self) -> Result<()> {
        if self.rows > MAX_SIDE {
            return Err(too_long_a_side("rows"));
        }
        if self.cols > MAX_SIDE {
            return Err(too_long_a_side("columns"));
        }
        Ok(())
    }
}

pub(crate) fn too_long_a_side(side: &str) -> Error {
    Error::limit(format!(
        "The grid has more {side} than the limit of {MAX_SIDE}."
    ))
}
