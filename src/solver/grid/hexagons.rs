//! Hexagons in rows and columns, as Red Blob Games lays them out.
//!
//! A hexagon has the four straight neighbours of a square, and two of its four diagonal ones.
//!
//! ```text
//! odd rows      axial         odd columns
//! a b c         a b c         a   c
//!  d e f         d e f          b
//! g h i           g h i       d   f
//! ```

use crate::solver::{Cell, Direction, Directions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hexagons {
    /// The rows of this parity lie half a cell to the right.
    Rows(usize),
    /// The columns of this parity lie half a cell lower.
    Columns(usize),
    Axial,
}

impl Hexagons {
    #[inline(always)]
    pub fn steps_from(self, cell: Cell) -> Directions {
        let [one, other] = match self {
            Self::Rows(parity) if cell.row % 2 == parity => {
                [Direction::NORTH_EAST, Direction::SOUTH_EAST]
            }
            Self::Rows(_) => [Direction::NORTH_WEST, Direction::SOUTH_WEST],
            Self::Columns(parity) if cell.col % 2 == parity => {
                [Direction::SOUTH_WEST, Direction::SOUTH_EAST]
            }
            Self::Columns(_) => [Direction::NORTH_WEST, Direction::NORTH_EAST],
            Self::Axial => [Direction::NORTH_EAST, Direction::SOUTH_WEST],
        };
        Directions::STRAIGHT.with(one).with(other)
    }

    /// A cell's row and column in the axial layout.
    #[inline(always)]
    fn axial(self, Cell { row, col }: Cell) -> [i64; 2] {
        let shift = |line: usize, parity: usize| ((line + 1 - parity) / 2) as i64;
        match self {
            Self::Rows(parity) => [row as i64, col as i64 - shift(row, parity)],
            Self::Columns(parity) => [row as i64 - shift(col, parity), col as i64],
            Self::Axial => [row as i64, col as i64],
        }
    }

    #[inline(always)]
    fn axial_gap(self, one: Cell, other: Cell) -> [i64; 2] {
        let (one, other) = (self.axial(one), self.axial(other));
        [one[0] - other[0], one[1] - other[1]]
    }

    #[inline(always)]
    pub fn steps_between(self, one: Cell, other: Cell) -> usize {
        let [down, across] = self.axial_gap(one, other);
        down.abs().max(across.abs()).max((down + across).abs()) as usize
    }

    /// Between their centres, where a step has a length of 1.
    pub fn squared_distance(self, one: Cell, other: Cell) -> u64 {
        let [down, across] = self.axial_gap(one, other);
        (down * down + down * across + across * across) as u64
    }

    /// Its x and y, from the centre of the first cell.
    #[cfg(feature = "server")]
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let [row, col] = self.axial(cell).map(|line| line as f64);
        let between_lines = 3_f64.sqrt() / 2.0;
        match self {
            Self::Columns(_) => (col * between_lines, row + col / 2.0),
            _ => (col + row / 2.0, row * between_lines),
        }
    }
}
