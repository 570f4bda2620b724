//! One query on a hierarchy.
//!
//! Unless it has `sights`, two A* searches take turns, one from each end. Each follows only the edges that lead up in rank,
//! and the cheapest route passes the node at which their weights add up to the least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Hierarchy, UNREACHED, distance};
use super::legs::{backwards, legs_between};
use crate::solver::grid::{Route, Window};
use crate::solver::maze::data::Moves;
use crate::solver::maze::heuristic::open_ground_weight;
use crate::solver::maze::search::Labels;
use crate::solver::maze::weights::OCTILE_WEIGHTS;
use crate::solver::{Cell, Result, Work, WorkLimit};

const WORK_FOR_A_NODE: Work = Work(100);
const WORK_FOR_AN_EDGE: Work = Work(12);
/// Room for this many arrivals spares most queries from growing their lists, and is little enough for the
/// allocator's quickest path.
const USUAL_ARRIVALS: usize = 40;
const USUAL_LEGS: usize = 100;

/// A way to a goal that passes at least one node.
pub(super) struct Meeting {
    pub weight: u64,
    pub goal: Cell,
    /// From the last to the first.
    pub nodes: Vec<u32>,
}

impl Meeting {
    pub const USUAL_NODES: usize = 40;
}

impl Hierarchy {
    /// A cheapest route to any of `goals`, with its weight. They and `start` are open in its grid.
    pub(super) fn cheapest(
        &self,
        start: Cell,
        goals: &[Cell],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<(Route, u64)>> {
        let from_start = |&goal: &Cell| (distance(start, goal), goal);
        let straight_to = |(weight, goal)| {
            let mut route = Route::starting_at(start);
            route.follow(legs_between(start, goal));
            (route, weight)
        };
        let Some(nearest) = goals.iter().map(from_start).min() else {
            return Ok(None);
        };
        if self.has_straight_way(start, nearest.1) {
            return Ok(Some(straight_to(nearest)));
        }
        let meeting = match &self.sights {
            Some(sights) => sights.meet(start, goals, labels, work)?,
            None => self.meet_by_climbing(start, goals, labels, work)?,
        };
        let mut least = meeting.as_ref().map_or(UNREACHED, |meeting| meeting.weight);
        let mut straight = None;
        for other in goals.iter().map(from_start) {
            if other != nearest && other.0 < least && self.has_straight_way(start, other.1) {
                (least, straight) = (other.0, Some(other));
            }
        }
        let by_nodes = || Some((self.route_through(start, meeting?), least));
        Ok(straight.map(straight_to).or_else(by_nodes))
    }

    /// Whether a way that would be cheapest on open ground is open. If none is, each passes a node.
    #[inline]
    pub(super) fn has_straight_way(&self, mut from: Cell, to: Cell) -> bool {
        legs_between(from, to).all(|leg| {
            let is_open = Moves::Octile.allows_legs(self.open(), from, &[leg]);
            from = from.advance(leg.direction, leg.steps as usize);
            is_open
        })
    }

    /// The nodes at which a cheapest route from any of `cells` may stop climbing, each with a weight.
    pub(super) fn nodes_above(
        &self,
        cells: &[Cell],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Vec<(u32, u64)>> {
        let mut nodes = Vec::with_capacity(USUAL_ARRIVALS);
        if let Some(sights) = &self.sights {
            for &cell in cells {
                let ascents = sights.of(cell).map(|(_, ascent)| ascent);
                nodes.extend(ascents.map(|ascent| (ascent.hub, ascent.weight_from(cell))));
            }
            work.spend(WORK_FOR_AN_EDGE * nodes.len())?;
            keep_the_least_of_each(&mut nodes, labels.untracked());
            return Ok(nodes);
        }
        labels.wipe();
        let mut climb = Climb::new(self, 0, Window::whole(self.open().size()));
        climb.begin(cells, labels, work)?;
        while !climb.queue.is_empty() {
            nodes.extend(climb.settle_next(UNREACHED, labels, work)?);
        }
        Ok(nodes)
    }

    fn meet_by_climbing(
        &self,
        start: Cell,
        goals: &[Cell],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<Meeting>> {
        labels.wipe();
        let around_goals = Window::around(goals).expect("there is a goal");
        let mut climbs = [
            Climb::new(self, 0, around_goals),
            Climb::new(self, 1, Window::of(start)),
        ];
        climbs[0].begin(&[start], labels, work)?;
        climbs[1].begin(goals, labels, work)?;
        let Some((top, weight)) = meet(&mut climbs, labels, work)? else {
            return Ok(None);
        };
        let mut nodes = Vec::with_capacity(Meeting::USUAL_NODES);
        let mut goal = start;
        for arrival in climbs[1].descent_from(top) {
            nodes.push(arrival.node);
            if let Before::End(index) = arrival.before {
                goal = goals[index as usize];
            }
        }
        nodes.reverse();
        nodes.extend(
            climbs[0]
                .descent_from(top)
                .skip(1)
                .map(|arrival| arrival.node),
        );
        Ok(Some(Meeting {
            weight,
            goal,
            nodes,
        }))
    }

    fn route_through(&self, start: Cell, meeting: Meeting) -> Route {
        let mut ahead = meeting.nodes;
        let mut here = ahead.pop().expect("a meeting has a node");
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
        route.follow(legs_between(self.cell_of(here), meeting.goal));
        route
    }
}

/// `by_node` is all zeros, before and after.
fn keep_the_least_of_each(nodes: &mut Vec<(u32, u64)>, by_node: &mut [u64]) {
    for &(node, weight) in nodes.iter() {
        by_node[node as usize] = label_for(weight).max(by_node[node as usize]);
    }
    nodes.retain_mut(|(node, weight)| {
        let label = std::mem::take(&mut by_node[*node as usize]);
        *weight = weight_of(label);
        label != 0
    });
}

/// Runs both climbs, and returns the highest node of a cheapest route, and that route's weight.
fn meet(
    climbs: &mut [Climb; 2],
    labels: &mut Labels,
    work: &WorkLimit,
) -> Result<Option<(u32, u64)>> {
    let (mut least, mut top) = (UNREACHED, None);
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
    Ok(top.map(|top| (top, least)))
}

/// The search from one end.
struct Climb<'a> {
    hierarchy: &'a Hierarchy,
    /// Which of a node's two labels is this search's.
    side: usize,
    other_end: Window,
    /// Each time that a node became cheaper. The last one for a node is its cheapest way.
    arrivals: Vec<Arrival>,
    /// Estimates of a whole route, each with the index of its arrival.
    queue: BinaryHeap<(Reverse<u64>, u32)>,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: u32,
    weight: u64,
    before: Before,
}

/// The index of what an arrival came from.
#[derive(Clone, Copy)]
enum Before {
    End(u32),
    Arrival(u32),
}

impl<'a> Climb<'a> {
    fn new(hierarchy: &'a Hierarchy, side: usize, other_end: Window) -> Self {
        Self {
            hierarchy,
            side,
            other_end,
            arrivals: Vec::with_capacity(USUAL_ARRIVALS),
            queue: BinaryHeap::with_capacity(USUAL_ARRIVALS),
        }
    }

    fn begin(&mut self, ends: &[Cell], labels: &mut Labels, work: &WorkLimit) -> Result<()> {
        let hierarchy = self.hierarchy;
        for (&end, index) in ends.iter().zip(0..) {
            hierarchy.first_nodes(end, work, |node| {
                let arrival = Arrival {
                    node,
                    weight: distance(end, hierarchy.cell_of(node)),
                    before: Before::End(index),
                };
                self.offer(arrival, UNREACHED, labels);
            })?;
        }
        Ok(())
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
                before: Before::Arrival(index),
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
        let gap = self.other_end.gap_to(self.hierarchy.cell_of(arrival.node));
        let estimate = arrival.weight + open_ground_weight(gap, OCTILE_WEIGHTS);
        if estimate < least {
            labels.set(index, label_for(arrival.weight));
            self.queue
                .push((Reverse(estimate), self.arrivals.len() as u32));
            self.arrivals.push(arrival);
        }
    }

    /// The arrivals from `top`, which it has reached, back down to an end.
    fn descent_from(&self, top: u32) -> impl Iterator<Item = &Arrival> {
        let last = self.arrivals.iter().rfind(|arrival| arrival.node == top);
        std::iter::successors(last, |arrival| match arrival.before {
            Before::End(_) => None,
            Before::Arrival(index) => Some(&self.arrivals[index as usize]),
        })
    }
}

#[inline(always)]
fn label_index(node: u32, side: usize) -> usize {
    2 * node as usize + side
}

/// A cheaper way has a greater label, and any label is greater than the 0 of a node that has none.
const LABEL_OF_AN_END: u64 = 1 << 63;

#[inline(always)]
pub(super) fn label_for(weight: u64) -> u64 {
    LABEL_OF_AN_END - weight
}

#[inline(always)]
pub(super) fn weight_of(label: u64) -> u64 {
    LABEL_OF_AN_END - label
}
