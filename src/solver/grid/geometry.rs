//! Cells, sizes and the eight directions.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

use crate::solver::{Error, Result};

/// The most rows, and the most columns, that a grid may have.
pub(crate) const MAX_SIDE: usize = 1_000_000;
/// The highest cell limit that may be set. Searches count cells in 30 bits.
pub(crate) const MAX_CELLS_CEILING: usize = 1_000_000_000;
pub(crate) const DEFAULT_MAX_CELLS: usize = 25_000_000;

/// A place in a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ToSchema)]
// Requests share this schema, and they refuse unknown fields.
#[serde(deny_unknown_fields)]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Wraps below zero, which a `BitGrid` reads as its closed border.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        self.advance(direction, 1)
    }

    #[inline]
    pub(crate) fn advance(self, direction: Direction, steps: usize) -> Self {
        let (down, right) = direction.offset();
        Self {
            row: self.row.wrapping_add_signed(down * steps as isize),
            col: self.col.wrapping_add_signed(right * steps as isize),
        }
    }

    pub(crate) fn squared_distance(self, other: Self) -> u64 {
        (self.row.abs_diff(other.row) as u64).pow(2) + (self.col.abs_diff(other.col) as u64).pow(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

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

    /// The cell at `row` and `col`, if it is in the grid. `name` is the field that asked for it.
    pub fn cell<N: TryInto<usize> + fmt::Display + Copy>(
        self,
        name: &str,
        row: N,
        col: N,
    ) -> Result<Cell> {
        let cell = row
            .try_into()
            .ok()
            .zip(col.try_into().ok())
            .map(|(row, col)| Cell::new(row, col));
        cell.filter(|&cell| self.contains(cell)).ok_or_else(|| {
            let Self { rows, cols } = self;
            let place = format!("The {name} at row {row}, column {col}");
            Error::request(
                name,
                format!("{place} is outside the grid of {rows} rows and {cols} columns. Both count from 0."),
            )
        })
    }

    /// Refuses a start or goal that lies outside the grid.
    pub fn check_ends(self, start: Cell, goal: Cell) -> Result<()> {
        self.cell("start", start.row, start.col)
            .and(self.cell("goal", goal.row, goal.col))
            .map(|_| ())
    }

    /// Refuses a grid that is, or has already grown, too large.
    pub fn check_limits(self, max_cells: usize) -> Result<()> {
        let Self { rows, cols } = self;
        if rows > MAX_SIDE {
            return Err(too_long_a_side("rows"));
        }
        if cols > MAX_SIDE {
            return Err(too_long_a_side("columns"));
        }
        if self.cells() > max_cells {
            return Err(Error::limit(format!(
                "The grid reaches {rows} rows of {cols} columns, over the limit of {max_cells} cells. \
                 Send a smaller one, or raise --max-cells."
            )));
        }
        Ok(())
    }
}

pub(super) fn too_long_a_side(side: &str) -> Error {
    Error::limit(format!(
        "The grid has more {side} than the limit of {MAX_SIDE}."
    ))
}

/// A compass direction, in eighths of a turn clockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const EAST: Self = Self(0);
    pub const SOUTH_EAST: Self = Self(1);
    pub const SOUTH: Self = Self(2);
    pub const SOUTH_WEST: Self = Self(3);
    pub const WEST: Self = Self(4);
    pub const NORTH: Self = Self(6);
    pub const CARDINAL: [Self; 4] = [Self::EAST, Self::SOUTH, Self::WEST, Self::NORTH];
    /// Straight directions come first, so that they win ties.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(2),
        Self(4),
        Self(6),
        Self(1),
        Self(3),
        Self(5),
        Self(7),
    ];

    #[inline]
    pub fn from_eighths(eighths: u8) -> Self {
        Self(eighths % 8)
    }

    #[inline]
    pub fn eighths(self) -> u8 {
        self.0 % 8
    }

    /// Turns clockwise, or anticlockwise for a negative count.
    #[inline]
    pub fn turn(self, eighths: i8) -> Self {
        Self::from_eighths(self.0.wrapping_add_signed(eighths))
    }

    #[inline]
    pub fn reverse(self) -> Self {
        self.turn(4)
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// One step as (rows down, columns right).
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 8] = [
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
            (-1, 0),
            (-1, 1),
        ];
        OFFSETS[usize::from(self.eighths())]
    }
}
