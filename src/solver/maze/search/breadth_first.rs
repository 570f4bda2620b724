//! Dijkstra's labels, filled breadth first. It shows no cell to its caller, which would take most of its time.

use super::dijkstra::{Dijkstra, SOURCE, WORK_FOR_A_SOURCE};
use crate::solver::grid::{BitGrid, strides};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

const WORK_FOR_A_CELL: Work = Work(6);
/// It pauses after so many cells, and then after ever more, up to the second number.
const FIRST_ROUND: usize = 256;
const LONGEST_ROUND: usize = 1 << 11;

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
        let size = steps.open.size();
        let mut front = Front {
            unseen: steps.open.clone(),
            queue: Vec::new(),
            length: 0,
        };
        self.0.wipe();
        for &source in sources {
            if front.unseen.get(source) {
                front.unseen.clear(source);
                self.0.set(size.index(source), SOURCE + 1);
                front.queue.push([
                    size.index(source) as u32,
                    front.unseen.bit_index(source) as u32,
                ]);
                front.length += 1;
            }
        }
        let least_label = (SOURCE + 1).saturating_sub(max_weight.saturating_mul(2));
        let mut round = FIRST_ROUND;
        while let Some(&[index, _]) = front.queued().first()
            && let Some(weight) = self
                .cost(index as usize)
                .filter(|&weight| weight <= max_weight)
            && !has_enough(self, weight)
        {
            let (queued, labels) = (front.length, self.0.values_mut());
            let done = match steps.has_diagonals {
                false => front.expand::<4>(round.max(queued), steps.weight, least_label, labels),
                true => front.expand::<8>(round.max(queued), steps.weight, least_label, labels),
            };
            self.0
                .note_written(front.queued()[queued..].iter().map(|&[index, _]| index));
            front.queue.copy_within(done..front.length, 0);
            front.length -= done;
            work.spend(WORK_FOR_A_CELL * done)?;
            round = LONGEST_ROUND.min(2 * round);
        }
        for &[_, bit] in &front.queue[..front.length] {
            front.unseen.words_mut()[bit as usize / 64] |= 1 << (bit % 64);
        }
        Ok(steps.open.without(&front.unseen))
    }
}

struct Front {
    unseen: BitGrid,
    /// The cells that it has yet to take steps from, and then room for more. So the inner loop never has to grow it.
    queue: Vec<Queued>,
    length: usize,
}

impl Front {
    fn queued(&self) -> &[Queued] {
        &self.queue[..self.length]
    }

    /// Takes the steps from about `most` cells of the queue, and returns how many that was.
    #[inline(never)]
    fn expand<const SIDES: usize>(
        &mut self,
        most: usize,
        weight: u64,
        least_label: u64,
        labels: &mut [u64],
    ) -> usize {
        let full = self.length + most;
        self.queue
            .resize(self.queue.len().max(full + SIDES), [0; 2]);
        let by_index = strides(self.unseen.size().cols).map(|stride| stride as u32);
        let by_bit = Direction::ALL.map(|way| self.unseen.bit_stride(way) as u32);
        let (unseen, queue) = (self.unseen.words_mut(), &mut self.queue[..]);
        let (mut done, mut length) = (0, self.length);
        while done < length && length < full {
            let [index, bit] = queue[done];
            let label = labels[index as usize];
            if label < least_label {
                break;
            }
            done += 1;
            for side in 0..SIDES {
                let next_bit = bit.wrapping_add(by_bit[side]);
                let word = &mut unseen[next_bit as usize / 64];
                if *word >> (next_bit % 64) & 1 == 1 {
                    *word ^= 1 << (next_bit % 64);
                    let next = index.wrapping_add(by_index[side]);
                    labels[next as usize] = label - 2 * weight;
                    queue[length] = [next, next_bit];
                    length += 1;
                }
            }
        }
        self.length = length;
        done
    }
}
