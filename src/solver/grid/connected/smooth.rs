//! Irons the bumps out of the walls, hundreds of cells at a time, so that the sweep has fewer edges
//! to handle.
//!
//! A cell is made to match the one in the row before it if that neither joins nor parts any other
//! open cells. As each row is compared with one that is already smooth, whole dead ends melt away
//! in one pass. Cardinal moves only.

use fearless_simd::{Level, dispatch};

use crate::solver::Cell;
use crate::solver::grid::BitGrid;

/// The first and last cells of a word never change, so words are independent and the loop over them
/// vectorises.
const INNER: u64 = u64::MAX >> 2 << 1;

/// Makes one pass down and one up. The rows of the cells in `kept` stay as they are.
pub(super) fn smooth(level: Level, open: &mut BitGrid, kept: [Cell; 2]) {
    dispatch!(level, _ => smooth_both_ways(open, kept));
}

#[inline(always)]
fn smooth_both_ways(open: &mut BitGrid, kept: [Cell; 2]) {
    let rows = open.size().rows;
    let stride = open.stride();
    let used = open.size().cols.div_ceil(64);
    let downward = (0..rows).map(|row| (row, true));
    let upward = (0..rows).rev().map(|row| (row, false));
    for (row, is_downward) in downward.chain(upward) {
        if kept.iter().any(|cell| cell.row == row) {
            continue;
        }
        let start = open.row_start(row);
        let (above, rest) = open.words_mut()[start - stride..].split_at_mut(stride);
        let (words, below) = rest.split_at_mut(stride);
        let (before, after) = if is_downward {
            (above, below)
        } else {
            (below, above)
        };
        smooth_row(before, &mut words[..used], after);
    }
}

#[inline(always)]
fn smooth_row(before: &[u64], words: &mut [u64], after: &[u64]) {
    for ((word, &before), &after) in words.iter_mut().zip(before).zip(after) {
        *word &= !(needless_floor(before, *word, after) & INNER);
        *word |= needless_walls(before, *word, after) & INNER;
    }
}

/// An open cell with a wall before it can go if it leads one way only, or if the row after has each
/// of its links.
///
/// ```text
///          bypassed    dead end    needed
/// before    ? # ?       ? # ?       ? # ?
/// row       . x .       # x .       . x .
/// after     . . .       ? # ?       # . .
/// ```
#[inline(always)]
fn needless_floor(before: u64, row: u64, after: u64) -> u64 {
    let only_link = row & !after;
    let bypassed = after & !(only_link << 1 | only_link >> 1);
    let dead_end = !after & !(row << 1 & row >> 1);
    !before & (bypassed | dead_end)
}

/// A wall with an open cell before it can go if all its open neighbours are already joined to that
/// cell.
///
/// ```text
///          needless    needless    needed
/// before    . . .       . . ?       # . ?
/// row       . x .       . x #       . x #
/// after     ? # ?       . . ?       ? # ?
/// ```
#[inline(always)]
fn needless_walls(before: u64, row: u64, after: u64) -> u64 {
    let unjoined = row & !before;
    let joined_after = row & after;
    before & !(unjoined << 1 | unjoined >> 1) & (!after | joined_after << 1 | joined_after >> 1)
}
