//! The size of a grid, and its limits.

use std::fmt;

use crate::solver::{Cell, Error, Refusal, Result};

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

    pub fn is_on_edge(self, cell: Cell) -> bool {
        [0, self.rows - 1].contains(&cell.row) || [0, self.cols - 1].contains(&cell.col)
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

    /// The cells on its edge, in reading order.
    pub fn edge(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| {
            let is_whole = row == 0 || row + 1 == self.rows;
            let step = if is_whole { 1 } else { (self.cols - 1).max(1) };
            (0..self.cols)
                .step_by(step)
                .map(move |col| Cell::new(row, col))
        })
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

    /// Refuses any of `cells` that lies outside the grid.
    pub fn check_inside(self, name: &str, cells: &[Cell]) -> Result<()> {
        let check = |cell: &Cell| self.checked_cell(name, cell.row, cell.col).map(|_| ());
        cells.iter().try_for_each(check)
    }

    /// The size of a grid that a library user is about to fill.
    pub fn checked(rows: usize, cols: usize) -> Result<Self> {
        let size = Self { rows, cols };
        size.check_sides()?;
        if size.cells() == 0 {
            return Err(Error::refused(
                Refusal::EmptyGrid,
                "A grid needs at least one row and one column.",
            ));
        }
        if size.cells() > MAX_CELLS {
            return Err(Error::limit(format!(
                "The grid has more cells than the limit of {MAX_CELLS}."
            )));
        }
        Ok(size)
    }

    /// The size of a table whose rows are all as long as the first.
    pub fn of_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
            let length = rows[row].as_ref().len();
            let message = format!("The row has {length} cells, but the first row has {cols}.");
            return Err(Error::refused(Refusal::UnevenRows, message).at_row(row));
        }
        Self::checked(rows.len(), cols)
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
