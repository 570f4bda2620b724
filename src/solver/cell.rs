//! Cells, and the eight directions between them.

use std::fmt;

use serde::Serialize;

/// A place in a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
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

    /// The same cell in a grid whose rows and columns are swapped.
    #[inline]
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }

    /// Between their centres.
    pub(crate) fn distance(self, other: Self) -> f64 {
        (self.squared_distance(other) as f64).sqrt()
    }

    pub(crate) fn squared_distance(self, other: Self) -> u64 {
        let down = self.row.abs_diff(other.row) as u64;
        let across = self.col.abs_diff(other.col) as u64;
        down * down + across * across
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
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
    pub const NORTH_WEST: Self = Self(5);
    pub const NORTH: Self = Self(6);
    pub const NORTH_EAST: Self = Self(7);
    /// Straight directions come first, so that they win ties.
    pub const ALL: [Self; 8] = [
        Self::EAST,
        Self::SOUTH,
        Self::WEST,
        Self::NORTH,
        Self::SOUTH_EAST,
        Self::SOUTH_WEST,
        Self::NORTH_WEST,
        Self::NORTH_EAST,
    ];

    #[inline]
    pub fn from_eighths(eighths: u8) -> Self {
        Self(eighths % 8)
    }

    #[inline]
    pub fn eighths(self) -> u8 {
        self.0 % 8
    }

    /// Its place in `ALL`.
    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.eighths() / 2 + self.0 % 2 * 4)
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

    /// The key of a number pad that points this way.
    pub fn keypad_digit(self) -> char {
        ['6', '3', '2', '1', '4', '7', '8', '9'][usize::from(self.eighths())]
    }

    pub fn of_keypad_digit(digit: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|way| way.keypad_digit() == digit)
    }

    /// One step as (rows down, columns right).
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        const DOWN: [isize; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const RIGHT: [isize; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
        let index = usize::from(self.eighths());
        (DOWN[index], RIGHT[index])
    }
}

/// A set of directions, with a bit for each side. A side is a direction's place in `Direction::ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Directions(u8);

impl Directions {
    pub const STRAIGHT: Self = Self(0b1111);

    #[inline(always)]
    pub fn of_bits(sides: u8) -> Self {
        Self(sides)
    }

    #[inline]
    pub fn of(contains: impl Fn(Direction) -> bool) -> Self {
        Self::of_sides(true, |side| contains(Direction::ALL[side]))
    }

    /// It has no branch on what `contains` says, which the CPU could not predict in a search.
    #[inline(always)]
    pub fn of_sides(with_diagonals: bool, contains: impl Fn(usize) -> bool) -> Self {
        let bit = |side: usize| u8::from(contains(side)) << side;
        let mut bits = bit(0) | bit(1) | bit(2) | bit(3);
        if with_diagonals {
            bits |= bit(4) | bit(5) | bit(6) | bit(7);
        }
        Self(bits)
    }

    #[inline]
    pub fn sides_backwards(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let side = self.0.checked_ilog2()?;
            self.0 ^= 1 << side;
            Some(side as usize)
        })
    }

    /// The same from the first side to the last.
    #[inline(always)]
    pub fn sides(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let side = (bits != 0).then(|| bits.trailing_zeros() as usize % 8);
            bits &= bits.wrapping_sub(1);
            side
        })
    }

    /// A bit for each side.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.side() & 1 == 1
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction.side())
    }

    #[inline]
    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction.side()))
    }

    #[inline]
    pub fn first(mut self) -> Option<Direction> {
        self.next()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.is_empty() {
            return None;
        }
        let first = Direction::ALL[self.0.trailing_zeros() as usize];
        // Subtracting 1 flips the lowest set bit and all below it: 0110 & 0101 = 0100.
        self.0 &= self.0 - 1;
        Some(first)
    }
}
