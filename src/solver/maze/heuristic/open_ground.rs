//! The simplest lower bound: the straight way, over the cheapest floor.

/// The weight of crossing so many rows and columns, if nothing were in the way.
#[inline(always)]
pub(in crate::solver::maze) fn open_ground_weight(
    (down, across): (usize, usize),
    [straight, diagonal]: [u64; 2],
) -> u64 {
    down.abs_diff(across) as u64 * straight + down.min(across) as u64 * diagonal
}
