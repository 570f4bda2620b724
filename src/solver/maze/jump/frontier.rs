//! The cells that a jump point search has yet to expand, most promising first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solver::Cell;

/// The estimated total, the estimated remainder, the row and the column, packed so that one
/// comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(u128);

impl Candidate {
    const SIDE_BITS: usize = 20;

    pub fn new(cell: Cell, cost: u64, remainder: u64) -> Self {
        // Even so coarse, remainders that are a step apart still differ.
        let tie_break = ((remainder >> 29) << Self::SIDE_BITS | cell.row as u64) << Self::SIDE_BITS
            | cell.col as u64;
        Self(u128::from(cost + remainder) << 64 | u128::from(tie_break))
    }

    pub fn total(self) -> u64 {
        (self.0 >> 64) as u64
    }

    /// Whether its cell, which now has this cost, has become cheaper since it was queued. A saving of
    /// less than a step may go unnoticed, which only repeats a little work.
    pub fn is_stale(self, cost: u64) -> bool {
        // If the cost has fallen, this is more than the remainder that was packed.
        let implied_remainder = self.total() - cost;
        self != Self::new(self.cell(), cost, implied_remainder)
    }

    pub fn cell(self) -> Cell {
        let side = |bits: u128| bits as usize % (1 << Self::SIDE_BITS);
        Cell::new(side(self.0 >> Self::SIDE_BITS), side(self.0))
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    heap: BinaryHeap<Reverse<Candidate>>,
    /// The best that came since the last pop. It is often the next to go, and so skips the heap.
    newcomer: Option<Candidate>,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, candidate: Candidate) {
        let Some(rival) = self.newcomer else {
            self.newcomer = Some(candidate);
            return;
        };
        self.newcomer = Some(candidate.min(rival));
        self.heap.push(Reverse(candidate.max(rival)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Candidate> {
        let Some(newcomer) = self.newcomer.take() else {
            return self.heap.pop().map(|Reverse(best)| best);
        };
        match self.heap.peek_mut() {
            Some(mut top) if top.0 < newcomer => Some(std::mem::replace(&mut top.0, newcomer)),
            _ => Some(newcomer),
        }
    }

    pub fn len(&self) -> usize {
        self.heap.len() + usize::from(self.newcomer.is_some())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::seeded;

    #[test]
    fn a_candidate_is_stale_once_its_cell_is_a_step_cheaper() {
        const STEP: u64 = 1_000_000_000;
        for remainder in [0, 1, 7 * STEP, 100_000_000 * STEP] {
            let candidate = Candidate::new(Cell::new(3, 4), 5 * STEP, remainder);
            assert!(!candidate.is_stale(5 * STEP));
            assert!(candidate.is_stale(4 * STEP));
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_pops_as_a_plain_heap_does(turns in prop::collection::vec(prop::option::weighted(0.6, 0..50u128), 0..100)) {
            let mut frontier = Frontier::default();
            let mut heap = BinaryHeap::new();
            for turn in turns {
                if let Some(key) = turn {
                    frontier.push(Candidate(key));
                    heap.push(Reverse(key));
                } else {
                    prop_assert_eq!(frontier.pop().map(|best| Reverse(best.0)), heap.pop());
                }
                prop_assert_eq!(frontier.len(), heap.len());
            }
        }
    }
}
