//! One query on a hierarchy.
//!
//! Two A* searches take turns, one from each end. Each follows only the edges that lead up in rank,
//! and the cheapest route passes the node at which their weights add up to the least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Hierarchy, distance};
use super::legs::{backwards, legs_between};
use crate::solver::grid::Route;
use crate::solver::maze::data::Moves;
use crate::solver::maze::search::Labels;
use crate::solver::{Cell, Result, Work, WorkLimit};

const WORK_FOR_A_NODE: Work = Work(100);
const WORK_FOR_AN_EDGE: Work = Work(12);
/// Room for this many arrivals spares most queries from growing their lists, and is little enough for the
/// allocator's quickest path.
const USUAL_ARRIVALS: usize = 40;
const USUAL_LEGS: usize = 100;

impl Hierarchy {
    /// In the grid that it was made for, where both `start` and `goal` are open.
    pub fn cheapest(
        &self,
        start: Cell,
        goal: Cell,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let mut route = Route::starting_at(start);
        route.follow(legs_between(start, goal));
        if Moves::Octile.allows_legs(self.subgoals.open(), start, route.legs()) {
            return Ok(Some(route));
        }
        labels.wipe();
        let mut climbs = [Climb::new(self, 0, goal), Climb::new(self, 1, start)];
        climbs[0].begin(start, labels, work)?;
        climbs[1].begin(goal, labels, work)?;
        let Some(top) = meet(&mut climbs, labels, work)? else {
            return Ok(None);
        };

        // The nodes that are still ahead, with the next one last.
        let mut ahead = Vec::with_capacity(USUAL_ARRIVALS);
        ahead.extend(climbs[1].descent_from(top));
        ahead.reverse();
        ahead.extend(climbs[0].descent_from(top).skip(1));
        let mut here = ahead[ahead.len() - 1];
        ahead.pop();
        let mut route = Route::with_room(start, USUAL_LEGS);
        route.follow(legs_between(start, self.cell_of(here)));
        while let Some(&next) = ahead.last() {
            let edge = self.edge_between(here, next);
            match self.legs.of(edge) {
                [] => {
                    ahead.push(self.edges[edge].via);
                    continue;
                }
                legs if here < next => route.follow(legs.iter().copied()),
                legs => route.follow(backwards(legs)),
            }
            ahead.pop();
            here = next;
        }
        route.follow(legs_between(self.cell_of(here), goal));
        Ok(Some(route))
    }
}

/// Runs both climbs, and returns the highest node of a cheapest route.
fn meet(climbs: &mut [Climb; 2], labels: &mut Labels, work: &WorkLimit) -> Result<Option<u32>> {
    let (mut least, mut top) = (u64::MAX, None);
    while climbs.iter().any(|climb| !climb.queue.is_empty()) {
        for climb in climbs.iter_mut() {
            let Some((node, weight)) = climb.settle_next(least, labels, work)? else {
                continue;
            };
            let of_other_climb = labels.get(label_index(node, 1 - climb.side));
            if of_other_climb != 0 && weight + weight_of(of_other_climb) < least {
                (least, top) = (weight + weight_of(of_other_climb), Some(node));
            }
        }
    }
    Ok(top)
}

/// The search from one end.
struct Climb<'a> {
    hierarchy: &'a Hierarchy,
    /// Which of a node's two labels is this search's.
    side: usize,
    other_end: Cell,
    /// Each time that a node became cheaper. The last one for a node is its cheapest way.
    arrivals: Vec<Arrival>,
    /// Estimates of a whole route, each with the index of its arrival.
    queue: BinaryHeap<(Reverse<u64>, u32)>,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: u32,
    weight: u64,
    /// The index of the arrival before it, unless it came straight from the end.
    earlier: Option<u32>,
}

impl<'a> Climb<'a> {
    fn new(hierarchy: &'a Hierarchy, side: usize, other_end: Cell) -> Self {
        Self {
            hierarchy,
            side,
            other_end,
            arrivals: Vec::with_capacity(USUAL_ARRIVALS),
            queue: BinaryHeap::with_capacity(USUAL_ARRIVALS),
        }
    }

    fn begin(&mut self, end: Cell, labels: &mut Labels, work: &WorkLimit) -> Result<()> {
        let hierarchy = self.hierarchy;
        let mut arrive = |node: u32| {
            let weight = distance(end, hierarchy.cell_of(node));
            self.offer(
                Arrival {
                    node,
                    weight,
                    earlier: None,
                },
                u64::MAX,
                labels,
            );
        };
        let Some(sights) = &hierarchy.sights else {
            return hierarchy
                .subgoals
                .first_from(end, work, |number| arrive(hierarchy.ranks[number]));
        };
        let nodes = sights.of(end);
        nodes.iter().copied().for_each(arrive);
        work.spend(WORK_FOR_AN_EDGE * nodes.len())
    }

    /// Takes the most promising node from the queue, and follows its edges. Returns it with its
    /// weight, unless it cannot be on a route that weighs under `least`.
    #[inline]
    fn settle_next(
        &mut self,
        least: u64,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<(u32, u64)>> {
        let Some((_, index)) = self
            .queue
            .pop()
            .filter(|&(Reverse(estimate), _)| estimate < least)
        else {
            self.queue.clear();
            return Ok(None);
        };
        let Arrival { node, weight, .. } = self.arrivals[index as usize];
        let label_at = |node| labels.get(label_index(node, self.side));
        if label_at(node) != label_for(weight) {
            return Ok(None);
        }
        let edges = self.hierarchy.edges_up_from(node);
        work.spend(WORK_FOR_A_NODE + WORK_FOR_AN_EDGE * edges.len())?;
        // If it is cheaper to come down to this node, then no cheapest route climbs through it.
        if edges
            .iter()
            .any(|edge| label_at(edge.to) > label_for(weight) + edge.weight)
        {
            return Ok(None);
        }
        for edge in edges {
            let arrival = Arrival {
                node: edge.to,
                weight: weight + edge.weight,
                earlier: Some(index),
            };
            self.offer(arrival, least, labels);
        }
        Ok(Some((node, weight)))
    }

    #[inline(always)]
    fn offer(&mut self, arrival: Arrival, least: u64, labels: &mut Labels) {
        let index = label_index(arrival.node, self.side);
        if label_for(arrival.weight) <= labels.get(index) {
            return;
        }
        let estimate =
            arrival.weight + distance(self.hierarchy.cell_of(arrival.node), self.other_end);
        if estimate < least {
            labels.set(index, label_for(arrival.weight));
            self.queue
                .push((Reverse(estimate), self.arrivals.len() as u32));
            self.arrivals.push(arrival);
        }
    }

    /// The nodes from `top`, which it has reached, back down to its end.
    fn descent_from(&self, top: u32) -> impl Iterator<Item = u32> {
        let last = self.arrivals.iter().rfind(|arrival| arrival.node == top);
        let before = |arrival: &&Arrival| Some(&self.arrivals[arrival.earlier? as usize]);
        std::iter::successors(last, before).map(|arrival| arrival.node)
    }
}

#[inline(always)]
fn label_index(node: u32, side: usize) -> usize {
    2 * node as usize + side
}

/// A cheaper way has a greater label, and any label is greater than the 0 of a node that has none.
const LABEL_OF_AN_END: u64 = 1 << 63;

#[inline(always)]
fn label_for(weight: u64) -> u64 {
    LABEL_OF_AN_END - weight
}

#[inline(always)]
fn weight_of(label: u64) -> u64 {
    LABEL_OF_AN_END - label
}
