//! The very fewest removals that mend a tiny level, by branch and bound.
//!
//! Nothing more is reached unless some wall or monster next to the reached cells goes. So the
//! search tries each of those in turn. Once it has tried one, it leaves that one in place while it
//! tries the others, which keeps it from meeting the same set twice.

use super::draft::{Draft, Gap};
use crate::solver::grid::BitGrid;
use crate::solver::{Cell, Direction, Result, WorkLimit};

pub(super) const MOST_CELLS: usize = 100;
/// Trying this many sets of removals takes a few tenths of a second.
const MOST_TRIALS: usize = 200_000;

/// Improves on `best`, which mends the level, unless the trials run out first.
pub(super) fn fewest(draft: &mut Draft, best: Vec<Cell>, work: &WorkLimit) -> Result<Vec<Cell>> {
    draft.reset_to(&[]);
    let mut search = Search {
        tried: BitGrid::empty(draft.level.size()),
        draft,
        removals: Vec::new(),
        best,
        trials_left: MOST_TRIALS,
        work,
    };
    search.branch()?;
    Ok(search.best)
}

struct Search<'a, 'd> {
    draft: &'a mut Draft<'d>,
    removals: Vec<Cell>,
    /// The obstacles that stay in place on this branch.
    tried: BitGrid,
    best: Vec<Cell>,
    trials_left: usize,
    work: &'a WorkLimit,
}

impl Search<'_, '_> {
    fn branch(&mut self) -> Result<()> {
        if self.trials_left == 0 || self.draft.rank(&self.removals) >= self.draft.rank(&self.best) {
            return Ok(());
        }
        self.trials_left -= 1;
        let Some(gap) = self.draft.gap(self.work)? else {
            self.best.clone_from(&self.removals);
            return Ok(());
        };
        let candidates = self.obstacles_beside(&gap);
        for &cell in &candidates {
            self.draft.remove(cell);
            self.removals.push(cell);
            self.branch()?;
            self.removals.pop();
            self.draft.put_back(cell);
            self.tried.set(cell);
        }
        for cell in candidates {
            self.tried.clear(cell);
        }
        Ok(())
    }

    /// Outer walls come last.
    fn obstacles_beside(&self, gap: &Gap) -> Vec<Cell> {
        let level = &self.draft.level;
        let is_in_the_way = |&cell: &Cell| {
            let is_monster = level.monsters.get(cell);
            // A monster also bars the steps that pass it at a corner.
            let mut sides = Direction::ALL
                .into_iter()
                .filter(|side| is_monster || level.has_diagonals() || !side.is_diagonal());
            let is_obstacle = if is_monster {
                !gap.ignores_monsters
            } else {
                !level.open.get(cell)
            };
            is_obstacle
                && !self.tried.get(cell)
                && sides.any(|side| gap.reached.get(cell.step(side)))
        };
        let mut obstacles: Vec<Cell> = level.size().all_cells().filter(is_in_the_way).collect();
        obstacles.sort_by_key(|&cell| self.draft.breach(cell));
        obstacles
    }
}
