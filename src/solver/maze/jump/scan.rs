//! One jump of a jump point search, 64 cells at a time.

use super::course::StopsAt;
use crate::solver::Cell;
use crate::solver::grid::BitGrid;

/// Long jumps pause at every so many words. Those along one row then meet, and the rest of it is
/// scanned only once.
const WORDS_BETWEEN_PAUSES: usize = 32;

/// The steps along a row to a stop, or the next place to turn or pause. `None` if a wall comes
/// first. Along a column, `open` and `from` are transposed.
#[inline(always)]
pub(super) fn scan<const EASTWARD: bool>(
    open: &BitGrid,
    from: Cell,
    stops: StopsAt,
    is_column: bool,
    passes_corners: bool,
) -> Option<usize> {
    let origin = open.bit_index(from);
    let stops_in = |at: usize| match stops {
        StopsAt::Only(_) => 0,
        StopsAt::AnyOf(grids) => grids[usize::from(is_column)].words()[at],
    };
    let stop = next_stop::<EASTWARD>(open, origin, passes_corners, stops_in);
    let steps = stop.abs_diff(origin);
    if let StopsAt::Only(goal) = stops {
        let goal = if is_column { goal.transposed() } else { goal };
        let to_goal = if EASTWARD {
            goal.col.wrapping_sub(from.col)
        } else {
            from.col.wrapping_sub(goal.col)
        };
        if goal.row == from.row && to_goal <= steps {
            return Some(to_goal);
        }
    }
    open.bit(stop).then_some(steps)
}

/// The bit of the first wall, turn, stop or pause past the bit `origin`.
#[inline(always)]
fn next_stop<const EASTWARD: bool>(
    open: &BitGrid,
    origin: usize,
    passes_corners: bool,
    stops_in: impl Fn(usize) -> u64,
) -> usize {
    let first_word = origin / 64;
    let mut at = first_word;
    let mut ahead: u64 = if EASTWARD {
        !1 << (origin % 64)
    } else {
        (1 << (origin % 64)) - 1
    };
    loop {
        let walls = !open.words()[at];
        let turns_up = turns::<EASTWARD>(open, at - open.stride(), passes_corners);
        let turns_down = turns::<EASTWARD>(open, at + open.stride(), passes_corners);
        let stops = (walls | turns_up | turns_down | stops_in(at)) & ahead;
        if stops != 0 {
            let nearest = if EASTWARD {
                stops.trailing_zeros()
            } else {
                stops.ilog2()
            };
            return at * 64 + nearest as usize;
        }
        at = if EASTWARD { at + 1 } else { at - 1 };
        ahead = u64::MAX;
        if at.is_multiple_of(WORDS_BETWEEN_PAUSES) && at.abs_diff(first_word) > WORDS_BETWEEN_PAUSES
        {
            return at * 64 + if EASTWARD { 0 } else { 63 };
        }
    }
}

/// Where the word at `side`, in the row beside a scan, offers a turn. Moves that pass corners, as a
/// king's do, turn just before the wall there ends, and other moves just after. Going east:
///
/// ```text
/// beside       . # # . .
/// west of it   . . # # .
/// others turn  0 0 0 1 0     open here, and a wall to the west
/// kings turn   0 0 1 0 0     a wall here, and open to the east
/// ```
#[inline(always)]
pub(super) fn turns<const EASTWARD: bool>(
    open: &BitGrid,
    side: usize,
    passes_corners: bool,
) -> u64 {
    let here = open.words()[side];
    let next = if passes_corners == EASTWARD {
        open.east_of(side)
    } else {
        open.west_of(side)
    };
    if passes_corners {
        !here & next
    } else {
        here & !next
    }
}
