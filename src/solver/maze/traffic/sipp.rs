//! One unit's best path around the reservations of the others: safe interval path planning (Phillips and Likhachev, ICRA 2011).
//!
//! It is A* over the intervals in which each node is free, so a wait of any length is one move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::distances::{Move, WAIT};
use super::fleet::{Fleet, Path, UnitId};
use super::reservations::{NEVER, Reservations};
use super::roads::Node;
use crate::solver::{Result, Work};

const WORK_FOR_A_STATE: Work = Work(190);
/// A delay counts for so many times the distance left, which breaks ties towards the goal.
const FOR_A_DELAY: i64 = 1 << 10;
/// A search that takes more states is given up. They are held in memory.
const MOST_STATES: usize = 200_000;

#[derive(Clone, Copy)]
struct State {
    node: Node,
    /// The index of the stay that ends its interval.
    interval: u32,
    tick: u32,
    delay: u32,
    parent: u32,
}

#[derive(Default)]
pub(super) struct Sipp {
    searches: u32,
    states: Vec<State>,
    /// Each is an estimate, and the index of its state.
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    moves: Vec<Move>,
}

impl Sipp {
    /// A path with its delay, if there is one with at most `most_delay`. A unit with no goal waits for free, and ends
    /// wherever it can stay.
    pub fn plan(
        &mut self,
        fleet: &mut Fleet,
        reservations: &mut Reservations,
        unit: UnitId,
        most_delay: u32,
    ) -> Result<Option<(Path, u32)>> {
        let (start, goal) = (fleet.member(unit).start, fleet.goal(unit));
        let free_from = goal.map_or(0, |goal| reservations.free_from(goal));
        let least_delay =
            (u64::from(free_from) * u64::from(WAIT)).saturating_sub(fleet.member(unit).distance);
        if free_from == NEVER || least_delay > most_delay.into() {
            return Ok(None);
        }
        let wait = goal.map_or(0, |_| WAIT);
        self.searches += 1;
        self.queue.clear();
        self.states.clear();
        self.states.push(State {
            node: start,
            interval: 0,
            tick: 0,
            delay: 0,
            parent: 0,
        });
        self.queue.push(Reverse((0, 0)));

        while let Some(Reverse((_, index))) =
            self.queue.pop().filter(|_| self.states.len() < MOST_STATES)
        {
            let state = self.states[index as usize];
            let ahead = reservations.at(state.node)[state.interval as usize];
            if ahead.search == self.searches && ahead.earliest < state.tick {
                continue;
            }
            if ahead.first == NEVER && fleet.is_content_at(unit, state.node) {
                return Ok(Some((self.path_to(index), state.delay)));
            }
            fleet.work.spend(WORK_FOR_A_STATE)?;
            self.moves.clear();
            fleet.list_moves(unit, state.node, &mut self.moves)?;
            for &Move { to, delay } in &self.moves[1..] {
                let Some(spare) = most_delay.checked_sub(state.delay.saturating_add(delay)) else {
                    continue;
                };
                let soonest = state.tick + 1;
                let latest = ahead
                    .first
                    .min(soonest.saturating_add(spare.checked_div(wait).unwrap_or(NEVER)));
                let crossing = fleet.roads.crossing(state.node, to);
                for interval in
                    Reservations::index_at(reservations.at(to), soonest)..reservations.at(to).len()
                {
                    let stays = reservations.at(to);
                    let before = interval.checked_sub(1).map(|index| stays[index]);
                    let mut tick = before
                        .map_or(0, |stay| stay.last.saturating_add(1))
                        .max(soonest);
                    if tick > latest || tick == NEVER {
                        break;
                    }
                    let is_swap = tick == ahead.first
                        && before
                            .is_some_and(|stay| stay.unit == ahead.unit && stay.last + 1 == tick);
                    while crossing.is_some_and(|ends| reservations.is_crossed(ends, tick)) {
                        tick += 1;
                    }
                    let ending = stays[interval];
                    let is_known = ending.search == self.searches && ending.earliest <= tick;
                    if is_swap || is_known || tick > latest || tick >= ending.first {
                        continue;
                    }
                    let ending = &mut reservations.at_mut(to)[interval];
                    (ending.search, ending.earliest) = (self.searches, tick);
                    let delay = state.delay + delay + (tick - soonest) * wait;
                    // Where all steps are alike, this differs from the distance left by a constant.
                    let left = i64::from(delay) - i64::from(tick) * i64::from(wait);
                    let estimate = i64::from(delay).max(least_delay as i64) * FOR_A_DELAY + left;
                    self.queue
                        .push(Reverse((estimate, self.states.len() as u32)));
                    self.states.push(State {
                        node: to,
                        interval: interval as u32,
                        tick,
                        delay,
                        parent: index,
                    });
                }
            }
        }
        Ok(None)
    }

    fn path_to(&self, last: u32) -> Path {
        let mut state = self.states[last as usize];
        let mut path = vec![state.node; state.tick as usize + 1];
        while state.tick > 0 {
            let parent = self.states[state.parent as usize];
            path[parent.tick as usize..state.tick as usize].fill(parent.node);
            state = parent;
        }
        path
    }
}
