//! The route over heights with the least climbing, and of those the fewest steps: Dijkstra's search, a cost at a time.

use std::collections::VecDeque;

use crate::solver::grid::Route;
use crate::solver::grid::Size;
use crate::solver::{Cancel, Result};
use crate::solver::{Cell, Direction};

#[derive(Debug, PartialEq)]
pub(crate) struct Heights {
    pub size: Size,
    /// In reading order.
    pub values: Vec<i32>,
}

/// Returns the least sum of absolute height changes from `start` to `goal`, and a route that has it.
pub(crate) fn climb(
    heights: &Heights,
    start: Cell,
    goal: Cell,
    cancel: &Cancel,
) -> Result<(u64, Route)> {
    let size = heights.size;
    size.check_ends(start, goal)?;
    let mut search = Search {
        heights,
        labels: vec![0; size.cells()],
    };
    let mut later = RadixQueue::new();
    let (mut seeds, mut level_ground) = (Vec::new(), VecDeque::<Visit>::new());
    search.improve(size.index(start), label(0, 1));
    later.push(
        0,
        Visit {
            cells_on_route: 1,
            index: size.index(start) as u32,
        },
    );

    'search: while let Some(cost) = later.pop_cheapest(&mut seeds) {
        // Level steps are free, so all cells of one cost are searched breadth first, shortest routes first.
        seeds.retain(|visit| search.is_current(cost, *visit));
        seeds.sort_unstable_by(|a, b| b.cmp(a));
        while let Some(visit) = match (seeds.last(), level_ground.front()) {
            (Some(seed), Some(next)) if seed < next => seeds.pop(),
            _ => level_ground.pop_front().or_else(|| seeds.pop()),
        } {
            cancel.check()?;
            let index = visit.index as usize;
            if !search.is_current(cost, visit) {
                continue;
            }
            if index == size.index(goal) {
                break 'search;
            }
            for next in search.neighbours(index) {
                let rise = search.rise(index, next);
                let onward = Visit {
                    cells_on_route: visit.cells_on_route + 1,
                    index: next as u32,
                };
                match search.improve(next, label(cost + rise, onward.cells_on_route)) {
                    true if rise == 0 => level_ground.push_back(onward),
                    true => later.push(cost + rise, onward),
                    false => {}
                }
            }
        }
    }
    Ok((later.floor, search.trace_back(goal)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    cells_on_route: u32,
    index: u32,
}

/// The low half of a cost above the length of its route. Neighbours' costs are close, so that is enough to order them.
fn label(cost: u64, cells_on_route: u32) -> u64 {
    cost << 32 | u64::from(cells_on_route)
}

struct Search<'a> {
    heights: &'a Heights,
    /// 0 for a cell that has not been reached.
    labels: Vec<u64>,
}

impl Search<'_> {
    #[inline]
    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (cols, cells) = (self.heights.size.cols, self.labels.len());
        let col = (index as u32 % cols as u32) as usize;
        let beside = |exists: bool, index: usize| if exists { index } else { usize::MAX };
        [
            beside(col + 1 < cols, index + 1),
            index + cols,
            beside(col > 0, index.wrapping_sub(1)),
            index.wrapping_sub(cols),
        ]
        .into_iter()
        .filter(move |&next| next < cells)
    }

    #[inline]
    fn rise(&self, from: usize, to: usize) -> u64 {
        self.heights.values[from]
            .abs_diff(self.heights.values[to])
            .into()
    }

    #[inline]
    fn is_current(&self, cost: u64, visit: Visit) -> bool {
        self.labels[visit.index as usize] == label(cost, visit.cells_on_route)
    }

    #[inline]
    fn improve(&mut self, index: usize, label: u64) -> bool {
        let known = &mut self.labels[index];
        let better = *known == 0 || label.wrapping_sub(*known).cast_signed() < 0;
        if better {
            *known = label;
        }
        better
    }

    /// Steps back to the start, and turns only when it must.
    fn trace_back(&self, goal: Cell) -> Route {
        let size = self.heights.size;
        let leads_here = |at: Cell, direction: &Direction| {
            let from = at.step(*direction);
            size.contains(from) && {
                let (from, at) = (size.index(from), size.index(at));
                self.labels[from] != 0
                    && self.labels[from].wrapping_add(label(self.rise(from, at), 1))
                        == self.labels[at]
            }
        };
        let mut route = Route::starting_at(goal);
        let mut at = goal;
        while let Some(direction) = route
            .heading()
            .into_iter()
            .chain(Direction::CARDINAL)
            .find(|way| leads_here(at, way))
        {
            route.extend(direction, 1);
            at = at.step(direction);
        }
        route.reversed()
    }
}

/// A queue for costs that never fall. Each waits in the bucket of the highest bit in which it differs from `floor`.
struct RadixQueue {
    floor: u64,
    buckets: [Vec<(u64, Visit)>; 64],
    occupied: u64,
}

impl RadixQueue {
    fn new() -> Self {
        Self {
            floor: 0,
            buckets: std::array::from_fn(|_| Vec::new()),
            occupied: 0,
        }
    }

    #[inline]
    fn push(&mut self, cost: u64, visit: Visit) {
        let bucket = ((cost ^ self.floor) | 1).ilog2();
        self.buckets[bucket as usize].push((cost, visit));
        self.occupied |= 1 << bucket;
    }

    /// Moves all visits of the least cost into `cheapest`, and returns that cost.
    fn pop_cheapest(&mut self, cheapest: &mut Vec<Visit>) -> Option<u64> {
        let bucket = self.occupied.trailing_zeros() as usize;
        let mut waiting = std::mem::take(self.buckets.get_mut(bucket)?);
        self.occupied &= !(1 << bucket);
        self.floor = waiting.iter().map(|&(cost, _)| cost).min()?;
        for (cost, visit) in waiting.drain(..) {
            if cost == self.floor {
                cheapest.push(visit)
            } else {
                self.push(cost, visit)
            }
        }
        if self.buckets[bucket].is_empty() {
            self.buckets[bucket] = waiting;
        }
        Some(self.floor)
    }
}
