//! Which nodes each cell sees, worked out beforehand.
//!
//! In a wide room, looking around takes most of a query's time. But there the cells of a large area all see
//! the same few nodes, so one list serves them all.

use std::collections::HashMap;

use super::subgoals::Subgoals;
use crate::solver::{Cell, Error, Result, WorkLimit};

/// Among denser subgoals, a look is as quick as a look-up.
const FEWEST_CELLS_A_SUBGOAL: usize = 16;

pub(super) struct Sights {
    cols: usize,
    /// For each cell, where its list starts.
    starts: Vec<u32>,
    /// Each list is its length, and then its nodes.
    lists: Vec<u32>,
}

impl Sights {
    pub fn would_help(subgoals: &Subgoals) -> bool {
        subgoals.count() * FEWEST_CELLS_A_SUBGOAL <= subgoals.open().count()
    }

    /// It runs out of work if the cells, or the lists in all, are more than `most_entries`.
    pub fn new(
        subgoals: &Subgoals,
        ranks: &[u32],
        most_entries: usize,
        work: &WorkLimit,
    ) -> Result<Self> {
        let size = subgoals.open().size();
        if size.cells() > most_entries {
            return Err(Error::out_of_work());
        }
        let (mut starts, mut lists) = (vec![0; size.cells()], Vec::new());
        let mut known: HashMap<Box<[u32]>, u32> = HashMap::new();
        let mut seen = Vec::new();
        for cell in subgoals.open().cells() {
            seen.clear();
            subgoals.first_from(cell, work, |number| seen.push(ranks[number]))?;
            seen.sort_unstable();
            starts[size.index(cell)] = known.get(&seen[..]).copied().unwrap_or_else(|| {
                let start = lists.len() as u32;
                lists.push(seen.len() as u32);
                lists.extend(&seen);
                known.insert(seen[..].into(), start);
                start
            });
            if lists.len() > most_entries {
                return Err(Error::out_of_work());
            }
        }
        lists.shrink_to_fit();
        Ok(Self {
            cols: size.cols,
            starts,
            lists,
        })
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> &[u32] {
        let start = self.starts[cell.row * self.cols + cell.col] as usize;
        &self.lists[start + 1..][..self.lists[start] as usize]
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.lists[..])
    }
}
