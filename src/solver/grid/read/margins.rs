//! Which of the blanks around a grid are cells, decided from the outline of each row.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Note;
use crate::solver::grid::Size;
use crate::solver::{Error, Result};

/// The outline of a row, in cells.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub len: usize,
    /// From the first cell that is not blank to the last. Empty for a blank row.
    pub content: Range<usize>,
}

impl Outline {
    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }
}

/// The part of the text that is the grid.
pub(super) struct Frame {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Frame {
    pub fn whole(outlines: &[Outline]) -> Self {
        Self {
            rows: 0..outlines.len(),
            cols: 0..outlines.iter().map(|row| row.len).max().unwrap_or(0),
        }
    }

    /// The smallest frame around all that is not blank.
    pub fn tight(outlines: &[Outline]) -> Self {
        let filled = || {
            outlines
                .iter()
                .enumerate()
                .filter(|(_, row)| !row.is_blank())
        };
        let span = |first: Option<usize>, end: Option<usize>| first.unwrap_or(0)..end.unwrap_or(0);
        Self {
            rows: span(
                filled().next().map(|(index, _)| index),
                filled().next_back().map(|(index, _)| index + 1),
            ),
            cols: span(
                filled().map(|(_, row)| row.content.start).min(),
                filled().map(|(_, row)| row.content.end).max(),
            ),
        }
    }

    pub fn size(&self) -> Size {
        Size {
            rows: self.rows.len(),
            cols: self.cols.len(),
        }
    }

    /// The columns of the frame that a row of `len` cells has.
    pub fn clip(&self, len: usize) -> Range<usize> {
        self.cols.start.min(len)..self.cols.end.min(len)
    }
}

/// For a grid that draws its floor with spaces: every blank is a cell.
pub(super) fn keep(outlines: &[Outline], notes: &mut Vec<Note>) -> Frame {
    let (frame, tight) = (Frame::whole(outlines), Frame::tight(outlines));
    let short = outlines
        .iter()
        .filter(|row| row.len < frame.cols.end)
        .count();
    if short > 0 {
        let message = format!(
            "Spaces are the floor here, so short rows ({short} of them) were padded to {} columns. \
             A title or an empty line inside would be read as a row too.",
            frame.cols.end
        );
        notes.push(Note::new("padded_rows", message));
    }
    if tight.size() != frame.size() {
        notes.push(Note::new(
            "blank_margin",
            "Spaces are the floor here, so the blank margin was kept as cells.",
        ));
    }
    frame
}

/// For a grid that has a visible floor: the blanks around it are layout.
pub(super) fn trim(outlines: &[Outline], notes: &mut Vec<Note>) -> Frame {
    let frame = Frame::tight(outlines);
    if frame.rows.len() < outlines.len() {
        notes.push(Note::new(
            "blank_lines",
            "Blank lines before or after the grid were dropped.",
        ));
    }
    if frame.cols.start > 0 {
        notes.push(indentation_note(frame.cols.start));
    }
    if outlines[frame.rows.clone()]
        .iter()
        .any(|row| row.len > frame.cols.end)
    {
        notes.push(Note::new(
            "trailing_blanks",
            "Blanks after the last column were dropped.",
        ));
    }
    frame
}

pub(super) fn indentation_note(width: usize) -> Note {
    Note::new(
        "indentation",
        format!("An indentation of {width}, shared by all rows, was dropped."),
    )
}

/// Refuses rows of different lengths. The odd row is the first whose length is not the most common one.
pub(super) fn check_even(lengths: impl Iterator<Item = usize> + Clone) -> Result<()> {
    let mut tallies = BTreeMap::new();
    for (row, length) in lengths.clone().enumerate() {
        tallies
            .entry(length)
            .or_insert((0, std::cmp::Reverse(row)))
            .0 += 1;
    }
    // Double spacing makes empty lines as common as rows, but they are never the usual length.
    let usual = tallies
        .into_iter()
        .max_by_key(|&(length, tally)| (length > 0, tally))
        .map_or(0, |(length, _)| length);
    match lengths.enumerate().find(|&(_, length)| length != usual) {
        Some((row, length)) => Err(uneven_row(row, length, usual)),
        None => Ok(()),
    }
}

pub(super) fn uneven_row(row: usize, length: usize, usual: usize) -> Error {
    Error::grid(format!(
        "Row {row} has {length} cells where other rows have {usual}. \
         Make the rows equally long, and remove any title, ruler or empty line."
    ))
    .at_row(row)
}
