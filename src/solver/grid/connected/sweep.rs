//! Traces every contour at once, from the top row down, in memory for one row.
//!
//! Above the sweep line, each unfinished contour is a strand with two loose ends on vertical edges.
//! Only horizontal edges change the strands, so walls that merely continue downward cost nothing. A
//! cell is inside a contour if a ray from it crosses the contour an odd number of times. Each
//! strand therefore counts, modulo two, how often it crosses the rays that go west from the two
//! cells, and one that closes with an odd count separates them.
//!
//! ```text
//!    # # # # #        The contour round the pocket crosses the ray from B once, and the ray from A
//! ---#-B # . #        not at all. That is odd, so A and B are apart.
//!    # # # . #
//! ---#-.-.-A #        The other contour crosses only the ray from A, and says the same.
//!    # # # # #
//! ```

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use crate::solver::Cell;
use crate::solver::grid::BitGrid;
use crate::solver::grid::bits::ones;
use crate::solver::{Cancel, Result};

/// Marks a strand that has crossed the rays an odd number of times.
const ODD: u32 = 1 << 31;

/// About how many horizontal edges `sweep` would handle, from a sample of the rows.
pub(super) fn estimated_edges(open: &BitGrid) -> usize {
    // Odd, so that it meets both kinds of row in a maze with walls between its cells.
    const EVERY: usize = 61;
    let edges_under = |row: usize| {
        let changes = open
            .row(row)
            .iter()
            .zip(open.row(row + 1))
            .map(|(above, below)| above ^ below);
        changes
            .map(|changed| (changed & !(changed << 1)).count_ones() as usize)
            .sum::<usize>()
    };
    (0..open.size().rows)
        .step_by(EVERY)
        .map(edges_under)
        .sum::<usize>()
        * EVERY
}

pub(super) fn sweep(
    level: Level,
    open: &BitGrid,
    cells: [Cell; 2],
    diagonals: bool,
    cancel: &Cancel,
) -> Result<bool> {
    // The gain here is from the CPU's bit-counting instructions.
    dispatch!(level, _ => sweep_rows(open, cells, diagonals, cancel))
}

#[inline(always)]
fn sweep_rows(open: &BitGrid, cells: [Cell; 2], diagonals: bool, cancel: &Cancel) -> Result<bool> {
    let width = open.stride() * 64;
    let mut strands = Strands {
        other_end: (0..width as u32).collect(),
    };
    let mut stretches = vec![Stretch::default(); open.stride() + 1];
    for row in 0..=open.size().rows {
        cancel.check()?;
        let above = open.row(row.wrapping_sub(1));
        let below = open.row(row);
        // Where two open cells touch at a corner, the edge that is handled first takes the loose
        // end from above. That choice alone decides whether the contour parts the two cells or goes
        // round both.
        let passes = if diagonals {
            [(below, above), (above, below)]
        } else {
            [(above, below), (below, above)]
        };
        for (open_side, wall_side) in passes {
            if open_side
                .iter()
                .zip(wall_side)
                .fold(0, |edges, (open, wall)| edges | open & !wall)
                == 0
            {
                continue;
            }
            if strands.join_all(find_edges(open_side, wall_side, &mut stretches)) {
                return Ok(false);
            }
        }
        for cell in cells.into_iter().filter(|cell| cell.row == row) {
            strands.cross_ray(below, cell.col);
        }
    }
    Ok(true)
}

/// 64 columns between two rows. Each run of set bits is a horizontal edge, or a part of one.
#[derive(Clone, Copy, Default)]
struct Stretch {
    first_col: u32,
    edges: u64,
}

/// Lists the stretches where cells are open in one row and walls in the other, then one more that
/// means nothing.
#[inline(always)]
fn find_edges<'a>(
    open_side: &[u64],
    wall_side: &[u64],
    stretches: &'a mut [Stretch],
) -> &'a [Stretch] {
    let mut count = 0;
    for (index, (open, wall)) in open_side.iter().zip(wall_side).enumerate() {
        let edges = open & !wall;
        stretches[count] = Stretch {
            first_col: index as u32 * 64,
            edges,
        };
        count += usize::from(edges != 0);
    }
    &stretches[..=count]
}

struct Strands {
    /// For each column boundary with a loose end, the strand's other end and its `ODD` mark.
    /// Otherwise, itself.
    other_end: Vec<u32>,
}

impl Strands {
    /// Adds every edge, from west to east. Returns whether one closed an odd contour.
    #[inline(always)]
    fn join_all(&mut self, stretches: &[Stretch]) -> bool {
        let mut index = 0;
        let mut separated = false;
        let mut edges = stretches[0].edges;
        // One flat loop, since a loop for each stretch would end in a mispredicted branch.
        while let Some([stretch, next]) = stretches.get(index..index + 2) {
            // Adding the lowest bit clears the first run, and sets the bit after it:
            //     edges       0 1 1 1 0 0 1 1
            //     past_first  0 0 0 0 1 0 1 1
            let past_first = edges.wrapping_add(edges & edges.wrapping_neg());
            let [left, right] =
                [edges, past_first].map(|bits| stretch.first_col + bits.trailing_zeros());
            separated |= self.join(left, right);
            edges &= past_first;
            index += usize::from(edges == 0);
            edges = select_unpredictable(edges == 0, next.edges, edges);
        }
        separated
    }

    /// Adds an edge between two corners. Returns whether it closed an odd contour.
    ///
    /// A corner with no loose end starts one. As it is its own other end, a single rule starts,
    /// extends and joins strands.
    #[inline(always)]
    fn join(&mut self, left: u32, right: u32) -> bool {
        let ends = &mut self.other_end[..];
        let from_left = std::mem::replace(&mut ends[left as usize], left);
        let from_right = std::mem::replace(&mut ends[right as usize], right);
        let a = from_left & !ODD;
        let b = from_right & !ODD;
        let odd = (from_left ^ from_right) & ODD;
        let closed = a == right;
        ends[a as usize] = select_unpredictable(closed, a, b | odd);
        ends[b as usize] = select_unpredictable(closed, b, a | odd);
        from_left == right | ODD
    }

    /// Counts a crossing for each vertical edge of `row` that is west of the cell in column `col`.
    fn cross_ray(&mut self, row: &[u64], col: usize) {
        let mut carry = 0;
        for (index, &cells) in row.iter().enumerate() {
            for end in ones(cells ^ (cells << 1 | carry))
                .map(|bit| index * 64 + bit)
                .take_while(|&end| end <= col)
            {
                let other = (self.other_end[end] & !ODD) as usize;
                self.other_end[end] ^= ODD;
                self.other_end[other] ^= ODD;
            }
            carry = cells >> 63;
        }
    }
}
