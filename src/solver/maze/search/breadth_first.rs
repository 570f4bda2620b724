//! Dijkstra's labels, filled breadth first. It shows no cell to its caller, which would take most of its time.

use super::dijkstra::{Dijkstra, SOURCE, WORK_FOR_A_SOURCE};
use crate::solver::grid::{BitGrid, strides};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

const WORK_FOR_A_CELL: Work = Work(6);
/// It pauses after so many cells, and then after ever more, up to the second number.
const FIRST_ROUND: usize = 256;
const LONGEST_ROUND: usize = 1 << 14;

/// Open cells, each of which is one step from its open neighbours.
#[derive(Clone, Copy)]
pub(in crate::solver::maze) struct EqualSteps<'a> {
    pub open: &'a BitGrid,
    pub has_diagonals: bool,
    pub weight: u64,
}

/// A cell's place in reading order, and its bit in a `BitGrid`.
type Queued = [u32; 2];

impl Dijkstra {
    /// Labels the cells within `max_weight` of the open `sources`, and those one step further. At each pause it gives
    /// `has_enough` a weight up to which every cell has its label. Returns the cells that it has taken steps from.
    pub fn breadth_first(
        &mut self,
        steps: EqualSteps,
        sources: &[Cell],
        max_weight: u64,
        work: &WorkLimit,
        mut has_enough: impl FnMut(&Self, u64) -> bool,
    ) -> Result<BitGrid> {
        work.spend(Work::copying(steps.open.byte_count()) + WORK_FOR_A_SOURCE * sources.len())?;
        let (size, mut unseen) = (steps.open.size(), steps.open.clone());
        let mut queue: Vec<Queued> = Vec::new();
        self.0.wipe();
        for &source in sources {
            if unseen.get(source) {
                unseen.clear(source);
                self.0.set(size.index(source), SOURCE + 1);
                queue.push([size.index(source) as u32, unseen.bit_index(source) as u32]);
            }
        }
        let least_label = (SOURCE + 1).saturating_sub(max_weight.saturating_mul(2));
        let mut round = FIRST_ROUND;
        while let Some(&[index, _]) = queue.first()
            && let Some(weight) = self
                .cost(index as usize)
                .filter(|&weight| weight <= max_weight)
            && !has_enough(self, weight)
        {
            let (queued, labels) = (queue.len(), self.0.values_mut());
            let done = match steps.has_diagonals {
                false => expand::<4>(
                    steps,
                    &mut queue,
                    round.max(queued),
                    least_label,
                    &mut unseen,
                    labels,
                ),
                true => expand::<8>(
                    steps,
                    &mut queue,
                    round.max(queued),
                    least_label,
                    &mut unseen,
                    labels,
                ),
            };
            self.0
                .note_written(queue[queued..].iter().map(|&[index, _]| index));
            queue.drain(..done);
            work.spend(WORK_FOR_A_CELL * done)?;
            round = LONGEST_ROUND.min(2 * round);
        }
        for [_, bit] in queue {
            unseen.words_mut()[bit as usize / 64] |= 1 << (bit % 64);
        }
        Ok(steps.open.without(&unseen))
    }
}

/// Takes the steps from up to `most` cells of the queue, and returns how many that was.
fn expand<const SIDES: usize>(
    steps: EqualSteps,
    queue: &mut Vec<Queued>,
    most: usize,
    least_label: u64,
    unseen: &mut BitGrid,
    labels: &mut [u64],
) -> usize {
    let by_index = strides(unseen.size().cols).map(|stride| stride as u32);
    let by_bit = Direction::ALL.map(|way| unseen.bit_stride(way) as u32);
    let (unseen, mut local) = (unseen.words_mut(), std::mem::take(queue));
    let mut done = 0;
    while done < most
        && let Some(&[index, bit]) = local.get(done)
        && labels[index as usize] >= least_label
    {
        done += 1;
        let onward = labels[index as usize] - 2 * steps.weight;
        for side in 0..SIDES {
            let next_bit = bit.wrapping_add(by_bit[side]);
            let (word, mask) = (&mut unseen[next_bit as usize / 64], 1 << (next_bit % 64));
            if *word & mask != 0 {
                *word ^= mask;
                let next = index.wrapping_add(by_index[side]);
                labels[next as usize] = onward;
                local.push([next, next_bit]);
            }
        }
    }
    *queue = local;
    done
}
