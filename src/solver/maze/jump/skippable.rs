//! The cells that a diagonal scan can pass without a look: no wall is next to them, and no jump from them
//! finds a place to turn.
//!
//! Most of an open map is like that. All its cells are sorted out at once, 64 at a time.

use super::scan::turns;
use crate::solver::grid::BitGrid;
use crate::solver::maze::data::Moves;
use crate::solver::maze::pruning::Pruning;
use crate::solver::{Direction, Result, Work, WorkLimit};

/// A `BitGrid::neighbourhood` with no wall in it.
const ALL_OPEN: usize = 511;

/// A set of cells for each side of a diagonal scan.
#[derive(Debug)]
pub(in crate::solver::maze) struct Skippable([Option<BitGrid>; 8]);

impl Skippable {
    /// `columns` is `rows`, transposed.
    pub fn find(rows: &BitGrid, columns: &BitGrid, moves: Moves, work: &WorkLimit) -> Result<Self> {
        work.spend(Self::work(rows))?;
        let pruning = Pruning::of(moves);
        let passes_corners = moves.passes_corners();
        let clear = rows.interior();
        let mut skippable = [const { None }; 8];
        for diagonal_scan in pruning.diagonal_scans {
            skippable[diagonal_scan.side()] = Some(clear.clone());
        }
        for jump in pruning.jumps.and(pruning.legal[ALL_OPEN]) {
            let finds_turn = match jump {
                Direction::EAST => finds_a_turn::<true>(rows, passes_corners),
                Direction::WEST => finds_a_turn::<false>(rows, passes_corners),
                Direction::SOUTH => finds_a_turn::<true>(columns, passes_corners).transposed(),
                _ => finds_a_turn::<false>(columns, passes_corners).transposed(),
            };
            for (diagonal_scan, cells) in Direction::ALL.into_iter().zip(&mut skippable) {
                let branches = pruning.onward[usize::from(diagonal_scan.eighths())][ALL_OPEN];
                if let Some(cells) = cells
                    && branches.contains(jump)
                {
                    *cells = cells.without(&finds_turn);
                }
            }
        }
        Ok(Self(skippable))
    }

    /// About what `find` takes.
    pub fn work(open: &BitGrid) -> Work {
        Work(120) * open.words().len()
    }

    /// No kind of move has more than four diagonal scans.
    pub fn most_bytes(open: &BitGrid) -> usize {
        4 * open.byte_count()
    }

    #[inline]
    pub fn along(&self, diagonal_scan: Direction) -> Option<&BitGrid> {
        self.0[diagonal_scan.side()].as_ref()
    }
}

/// The cells from which a jump along the row meets a turn before a wall.
fn finds_a_turn<const EASTWARD: bool>(open: &BitGrid, passes_corners: bool) -> BitGrid {
    let inside = open.row_start(0)..open.row_start(open.size().rows);
    let mut finders = BitGrid::empty(open.size());
    // Each turn spreads against the jump, so the words are taken in that order too. `carried` is the
    // cell of this word that touches the last one, if a turn has spread that far.
    let mut carried = 0;
    for step in 0..inside.len() {
        let at = if EASTWARD {
            inside.end - 1 - step
        } else {
            inside.start + step
        };
        let floor = open.words()[at];
        let turns_up = turns::<EASTWARD>(open, at - open.stride(), passes_corners);
        let turns_down = turns::<EASTWARD>(open, at + open.stride(), passes_corners);
        let leads_to_turn = spread_back::<EASTWARD>(turns_up | turns_down | carried, floor);
        // A jump starts one cell before the first that it looks at.
        finders.words_mut()[at] = (back::<EASTWARD>(leads_to_turn, 1) | carried) & floor;
        carried = if EASTWARD {
            leads_to_turn << 63
        } else {
            leads_to_turn >> 63
        };
    }
    finders
}

/// Spreads `turns` against the jump, as far as the `floor` is unbroken. The reach doubles at each
/// step. Going east:
///
/// ```text
/// floor    1 0 1 1 1 1 1
/// turns    0 0 0 0 0 1 0
/// spread   0 0 1 1 1 1 0
/// ```
#[inline]
fn spread_back<const EASTWARD: bool>(turns: u64, floor: u64) -> u64 {
    let mut spread = turns & floor;
    let mut unbroken = floor;
    for reach in [1, 2, 4, 8, 16, 32] {
        spread |= back::<EASTWARD>(spread, reach) & unbroken;
        unbroken &= back::<EASTWARD>(unbroken, reach);
    }
    spread
}

/// Moves a word's cells against the jump.
#[inline]
fn back<const EASTWARD: bool>(cells: u64, steps: u32) -> u64 {
    if EASTWARD {
        cells >> steps
    } else {
        cells << steps
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::Cell;
    use crate::solver::testing::*;

    /// Walks a jump cell by cell.
    fn meets_a_turn(open: &BitGrid, mut at: Cell, jump: Direction, moves: Moves) -> bool {
        let onward = &Pruning::of(moves).onward[usize::from(jump.eighths())];
        loop {
            at = at.step(jump);
            if !open.get(at) {
                return false;
            }
            if !onward[open.neighbourhood(at)].without(jump).is_empty() {
                return true;
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_cell_is_skippable_exactly_when_its_jumps_find_nothing(size in sizes(), walls in 0..40u32, seed: u64) {
            let open = NaiveMaze(random_rows(size, &[('W', walls), ('.', 1000)], seed)).bits();
            for moves in Moves::ON_SQUARES {
                let pruning = Pruning::of(moves);
                let skippable = Skippable::find(&open, &open.transposed(), moves, &WorkLimit::default()).unwrap();
                for diagonal_scan in pruning.diagonal_scans {
                    let jumps = pruning.onward[usize::from(diagonal_scan.eighths())][ALL_OPEN].and(pruning.jumps);
                    let expected = BitGrid::from_fn(size, |cell| {
                        open.neighbourhood(cell) == ALL_OPEN
                            && !{ jumps }.any(|jump| meets_a_turn(&open, cell, jump, moves))
                    });
                    prop_assert_eq!(skippable.along(diagonal_scan), Some(&expected), "{:?} {:?}", moves, diagonal_scan);
                }
            }
        }
    }
}
