//! Whether two open cells are connected, decided from the outlines of the walls alone.
//!
//! The edges between open cells and walls form closed contours. Two open cells are connected
//! exactly when no contour has one of them inside and the other outside.

mod follow;
mod smooth;
mod sweep;

use std::borrow::Cow;

use fearless_simd::Level;

use super::{BitGrid, Size};
use crate::solver::Cell;
use crate::solver::{Result, Work, WorkLimit};

/// The most that `connected` takes, which is in a true maze.
pub(crate) fn work_to_connect(size: Size) -> Work {
    Work(100) * size.words()
}

/// With `diagonals`, open cells that touch only at a corner are neighbours too.
pub(crate) fn connected(
    open: &BitGrid,
    start: Cell,
    goal: Cell,
    diagonals: bool,
    work: &WorkLimit,
) -> Result<bool> {
    work.spend(work_to_connect(open.size()))?;
    let level = Level::new();
    let words = open.words().len();
    let mut edges = sweep::estimated_edges(open);

    // Following walls settles most grids at once, but can take long in a true maze. So it gets a
    // small share of the time that the sweep would need.
    let step_limit = (edges / 64).max(2 * (open.size().rows + open.size().cols));
    if let Some(answer) = follow::follow_walls(open, start, goal, diagonals, step_limit) {
        return Ok(answer);
    }
    // Smoothing two words costs about as much as sweeping one edge, so it goes on while it saves
    // more than that.
    let mut open = Cow::Borrowed(open);
    let mut saved = usize::MAX;
    while !diagonals && edges > words && saved > words / 2 {
        work.cancel().check()?;
        smooth::smooth(level, open.to_mut(), [start, goal]);
        let left = sweep::estimated_edges(&open);
        saved = edges.saturating_sub(left);
        edges = left;
    }
    sweep::sweep(level, &open, [start, goal], diagonals, work.cancel())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::grid::{Adjacency, Size};
    use crate::solver::maze::Moves;
    use crate::solver::testing::{NaiveMaze, maze_with_ends, random_rows, seeded, vector_levels};

    /// Near 40% walls the outlines are too long to follow, so these are smoothed and swept.
    #[test]
    fn large_tangled_mazes_agree_with_a_flood() {
        let work = WorkLimit::default();
        let mut answers = [0; 2];
        for seed in 0..40 {
            let size = Size {
                rows: 200,
                cols: 254 + seed % 4,
            };
            let open = NaiveMaze(random_rows(size, &[('W', 40), ('.', 60)], seed as u64)).bits();
            let cells: Vec<_> = open.cells().step_by(3001).collect();
            let region = Adjacency::between(&open, false, &work)
                .unwrap()
                .flood(cells[5], &work)
                .unwrap();
            for &goal in &cells {
                assert_eq!(
                    connected(&open, cells[5], goal, false, &work),
                    Ok(region.get(goal)),
                    "seed {seed}"
                );
                answers[usize::from(region.get(goal))] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn each_method_agrees_with_a_naive_search((maze, start, goal) in maze_with_ends(), diagonals: bool) {
            let moves = if diagonals { Moves::King } else { Moves::Cardinal };
            let costs = maze.costs_from(start, moves);
            let expected = costs.contains_key(&goal);
            let open = NaiveMaze::bits(&maze);
            let work = WorkLimit::default();

            prop_assert_eq!(follow::follow_walls(&open, start, goal, diagonals, usize::MAX), Some(expected));
            for level in vector_levels() {
                prop_assert_eq!(sweep::sweep(level, &open, [start, goal], diagonals, work.cancel()), Ok(expected));
            }
            for level in vector_levels() {
                let mut smoothed = open.clone();
                smooth::smooth(level, &mut smoothed, [start, goal]);
                let region = Adjacency::between(&smoothed, false, &work).unwrap().flood(start, &work).unwrap();
                prop_assert!(diagonals || region.get(goal) == expected && smoothed.get(start) && smoothed.get(goal));
            }
            let flooded = Adjacency::between(&open, diagonals, &work).unwrap().flood(start, &work).unwrap();
            prop_assert!(flooded.cells().eq(costs.into_keys()));
        }
    }
}
