//! The outlines of a text's rows, and the rectangle of it that is the grid.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::input::grid::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::{Error, Result};

/// The outline of a row, in cells.
#[derive(Clone, Debug)]
pub(in crate::input::grid) struct Outline {
    pub len: usize,
    /// From the first cell that is not blank to the last. Empty for a blank row.
    pub content: Range<usize>,
}

impl Outline {
    pub fn of(symbols: &[Symbol]) -> Self {
        let is_filled = |symbol: &Symbol| *symbol != Symbol::SPACE;
        let first = symbols.iter().position(is_filled).unwrap_or(0);
        let end = symbols
            .iter()
            .rposition(is_filled)
            .map_or(0, |last| last + 1);
        Self {
            len: symbols.len(),
            content: first..end,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }
}

/// The part of the text that is the grid.
pub(in crate::input::grid) struct Crop {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Crop {
    pub fn whole(outlines: &[Outline]) -> Self {
        Self {
            rows: 0..outlines.len(),
            cols: 0..outlines.iter().map(|row| row.len).max().unwrap_or(0),
        }
    }

    /// The smallest crop around all that is not blank.
    pub fn tight(outlines: &[Outline]) -> Self {
        let is_filled = |row: &Outline| !row.is_blank();
        let top = outlines.iter().position(is_filled).unwrap_or(0);
        let bottom = outlines
            .iter()
            .rposition(is_filled)
            .map_or(0, |last| last + 1);
        let filled = outlines.iter().filter(|row| is_filled(row));
        let left = filled
            .clone()
            .map(|row| row.content.start)
            .min()
            .unwrap_or(0);
        let right = filled.map(|row| row.content.end).max().unwrap_or(0);
        Self {
            rows: top..bottom,
            cols: left..right,
        }
    }

    pub fn size(&self) -> Size {
        Size {
            rows: self.rows.len(),
            cols: self.cols.len(),
        }
    }

    /// The columns of the crop that a row of `len` cells has.
    pub fn clip(&self, len: usize) -> Range<usize> {
        self.cols.start.min(len)..self.cols.end.min(len)
    }
}

/// Refuses rows of different lengths. The odd row is the first that is not of the usual length.
pub(in crate::input::grid) fn check_even(lengths: &[usize]) -> Result<()> {
    let usual = usual_length(lengths);
    match lengths.iter().position(|&length| length != usual) {
        Some(row) => Err(uneven_row(row, lengths[row], usual)),
        None => Ok(()),
    }
}

/// The most common length, and of those that are equally common, the earliest.
fn usual_length(lengths: &[usize]) -> usize {
    let mut tallies = BTreeMap::new();
    // Double spacing makes empty lines as common as rows, but they are never the usual length.
    for (row, &length) in lengths
        .iter()
        .enumerate()
        .filter(|&(_, &length)| length > 0)
    {
        let (count, _first_row) = tallies.entry(length).or_insert((0, Reverse(row)));
        *count += 1;
    }
    let usual = tallies.into_iter().max_by_key(|&(_, tally)| tally);
    usual.map_or(0, |(length, _)| length)
}

pub(in crate::input::grid) fn uneven_row(row: usize, length: usize, usual: usize) -> Error {
    Error::grid(format!(
        "Row {row} has {length} cells where other rows have {usual}. \
         Make the rows equally long, and remove any title or empty line, or give `skip_rows`."
    ))
    .at_row(row)
}
