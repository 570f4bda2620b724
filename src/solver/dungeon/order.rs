//! The order in which to visit some stops, given the steps between each two.

use fearless_simd::{Level, dispatch};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::solver::grid::{MAX_CELLS, ones};
use crate::solver::{Result, Work, WorkLimit};

/// The work of finding the shortest order doubles with each stop.
pub(super) const MOST_STOPS: usize = 16;
/// A further leg cannot overflow it. No dungeon that fits in memory has a shortest walk so long.
const LONGEST_WALK: i32 = i32::MAX - MAX_CELLS as i32;

/// The steps to each stop.
type Row = [i32; MOST_STOPS];

/// How many changes of order `improved` may weigh up.
const BUDGET: usize = 8_000_000;
/// A few stops need far less than that.
const SHAKES_FOR_EACH_STOP: usize = 4;

/// The steps between each two places, the same both ways. Place 0 is the start, the last place is
/// the end, and the stops lie between them.
pub(super) struct DistanceTable(pub Vec<Vec<u32>>);

impl DistanceTable {
    fn end(&self) -> usize {
        self.0.len() - 1
    }

    #[inline]
    fn between(&self, from: usize, to: usize) -> i64 {
        self.0[from][to].into()
    }

    fn length(&self, order: &[usize]) -> i64 {
        order
            .windows(2)
            .map(|leg| self.between(leg[0], leg[1]))
            .sum()
    }

    /// The shortest order, from the start to the end, by Held and Karp's method: the best way to
    /// each stop through each set of stops. There are at most `MOST_STOPS`.
    pub fn shortest(&self, work: &WorkLimit) -> Result<Vec<usize>> {
        let stops = self.end() - 1;
        let all = (1 << stops) - 1;
        // Stop `n` is place `n + 1`. A row of a fixed length is worked on by the vector.
        let row_of = |from: usize| -> Row {
            std::array::from_fn(|stop| self.0[from].get(stop + 1).map_or(0, |&steps| steps as i32))
        };
        let from_stops: Vec<Row> = (1..=stops).map(row_of).collect();
        work.spend(Work(2) * stops * (all + 1))?;
        // For each set, the steps from the start through all of it, and then to each stop.
        let mut best = Vec::with_capacity(all + 1);
        best.push(row_of(0));
        dispatch!(Level::new(), _ => for set in 1..all {
            let mut least = [i32::MAX; MOST_STOPS];
            for last in ones(set as u64) {
                let so_far = best[set ^ 1 << last][last];
                for (least, onward) in least.iter_mut().zip(&from_stops[last]) {
                    *least = (so_far + onward).min(*least);
                }
            }
            best.push(least.map(|steps| steps.min(LONGEST_WALK)));
        });

        let (mut order, mut set) = (vec![self.end()], all);
        loop {
            let next = order[order.len() - 1];
            let total =
                |last: usize| i64::from(best[set ^ 1 << last][last]) + self.between(last + 1, next);
            let Some(last) = ones(set as u64).min_by_key(|&last| total(last)) else {
                break;
            };
            order.push(last + 1);
            set ^= 1 << last;
        }
        order.push(0);
        order.reverse();
        Ok(order)
    }

    /// An order that is no longer than that of the places themselves. It makes small changes while
    /// they help, then shakes the order and tries again.
    pub fn improved(&self, work: &WorkLimit) -> Result<Vec<usize>> {
        let mut random = Random::seed_from_u64(0);
        let mut best: Vec<usize> = (0..=self.end()).collect();
        let mut order = best.clone();
        let mut spent = 0;
        for _ in 0..SHAKES_FOR_EACH_STOP * self.end() {
            while spent < BUDGET {
                work.spend(Work(6) * order.len() * order.len())?;
                spent += 3 * order.len() * order.len();
                let has_reversed = self.reverse_stretches(&mut order);
                let has_moved = self.move_stretches(&mut order);
                if !has_reversed && !has_moved {
                    break;
                }
            }
            if self.length(&order) <= self.length(&best) {
                best.clone_from(&order);
            }
            if spent >= BUDGET {
                break;
            }
            order.clone_from(&best);
            // Two neighbouring stretches change places.
            let mut cuts = [(); 3].map(|()| random.random_range(1..=self.end() as u32) as usize);
            cuts.sort_unstable();
            order[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        }
        Ok(best)
    }

    /// Turns round each stretch that is better walked backwards. Returns whether there was one.
    fn reverse_stretches(&self, order: &mut [usize]) -> bool {
        let mut has_changed = false;
        for first in 1..order.len() - 1 {
            for last in first + 1..order.len() - 1 {
                let before = order[first - 1];
                let after = order[last + 1];
                let now = self.between(before, order[first]) + self.between(order[last], after);
                if self.between(before, order[last]) + self.between(order[first], after) < now {
                    order[first..=last].reverse();
                    has_changed = true;
                }
            }
        }
        has_changed
    }

    /// Moves each stretch of up to three stops that fits better elsewhere. Returns whether there
    /// was one.
    fn move_stretches(&self, order: &mut Vec<usize>) -> bool {
        let mut has_changed = false;
        for length in 1..=3 {
            for first in 1..order.len().saturating_sub(length) {
                let mut stretch: Vec<usize> = order.drain(first..first + length).collect();
                let ends = [stretch[0], stretch[length - 1]];
                let detour = |gap: usize, [entry, exit]: [usize; 2]| {
                    let before = order[gap - 1];
                    let after = order[gap];
                    self.between(entry, before) + self.between(exit, after)
                        - self.between(before, after)
                };
                let mut best = (detour(first, ends), first, false);
                for gap in 1..order.len() {
                    for (way, is_reversed) in [(ends, false), ([ends[1], ends[0]], true)] {
                        if detour(gap, way) < best.0 {
                            best = (detour(gap, way), gap, is_reversed);
                            has_changed = true;
                        }
                    }
                }
                let (_, gap, is_reversed) = best;
                if is_reversed {
                    stretch.reverse();
                }
                order.splice(gap..gap, stretch);
            }
        }
        has_changed
    }
}
