//! A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, WEA 2008).
//!
//! Nodes are taken out of the graph one at a time, the least important first. Where the cheapest way
//! between two neighbours led through that node, a shortcut takes its place.
//!
//! ```text
//! a --2-- n --3-- b     becomes     a --5-- b, via n
//! ```
//!
//! A witness is some other way between them that is as cheap, and makes the shortcut needless. The
//! search for one may give up early, since a needless shortcut does no harm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solver::{Error, Result, Work, WorkLimit};

const MOST_SETTLED_FOR_A_WITNESS: usize = 60;
const WORK_FOR_AN_EDGE: Work = Work(4);
const UNREACHED: u64 = u64::MAX;

/// One end's record of an edge. Every edge leads both ways.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    /// The node that a shortcut passes, or `DIRECT`.
    pub via: u32,
    pub weight: u64,
}

impl Edge {
    /// In place of `via`, for an edge between subgoals that see each other.
    pub const DIRECT: u32 = u32::MAX;
}

pub(super) struct Contracted {
    /// The nodes, from the lowest rank to the highest.
    pub order: Vec<u32>,
    /// For each node, its edges to those of a higher rank.
    pub upward: Vec<Vec<Edge>>,
}

/// `edges` has a list for each node. It is an error to need more than `most_edges`.
pub(super) fn contract(
    edges: Vec<Vec<Edge>>,
    most_edges: usize,
    work: &WorkLimit,
) -> Result<Contracted> {
    let count = edges.len();
    let mut edge_count = edges.iter().map(Vec::len).sum::<usize>() / 2;
    let mut graph = Remaining {
        edges,
        levels: vec![0; count],
        witnesses: WitnessSearch::new(count),
    };
    // Each priority starts too low, and is worked out when its node comes to the front.
    let mut queue: BinaryHeap<_> = (0..count as u32).map(|node| Reverse((0, node))).collect();
    let mut order = Vec::with_capacity(count);
    while let Some(Reverse((_, node))) = queue.pop() {
        let shortcuts = graph.shortcuts_around(node, work)?;
        let priority = graph.priority(node, shortcuts.len());
        if queue
            .peek()
            .is_some_and(|&Reverse((next, _))| next < priority)
        {
            queue.push(Reverse((priority, node)));
            continue;
        }
        edge_count += shortcuts.len();
        if edge_count > most_edges {
            return Err(Error::out_of_work());
        }
        graph.take_out(node, &shortcuts);
        order.push(node);
    }
    Ok(Contracted {
        order,
        upward: graph.edges,
    })
}

struct Remaining {
    /// A node that is taken out keeps its list, and is dropped from those of the others.
    edges: Vec<Vec<Edge>>,
    /// For each node, the length of the longest chain of lower nodes that leads up to it.
    levels: Vec<usize>,
    witnesses: WitnessSearch,
}

impl Remaining {
    /// Few shortcuts keep the graph sparse, and a low level keeps a query's climb short.
    fn priority(&self, node: u32, shortcuts: usize) -> usize {
        let removed = self.edges[node as usize].len().max(1);
        40 * shortcuts / removed + 10 * self.levels[node as usize]
    }

    /// The shortcuts that taking `node` out would need, each with the neighbour that it leaves.
    fn shortcuts_around(&mut self, node: u32, work: &WorkLimit) -> Result<Vec<(u32, Edge)>> {
        let neighbours = &self.edges[node as usize];
        let mut shortcuts = Vec::new();
        for (index, first) in neighbours.iter().enumerate() {
            let through_node = |second: &Edge| Edge {
                to: second.to,
                via: node,
                weight: first.weight + second.weight,
            };
            let mut needed = neighbours[index + 1..].iter().map(through_node).collect();
            self.witnesses
                .drop_needless(&self.edges, first.to, node, &mut needed, work)?;
            shortcuts.extend(needed.into_iter().map(|edge| (first.to, edge)));
        }
        Ok(shortcuts)
    }

    fn take_out(&mut self, node: u32, shortcuts: &[(u32, Edge)]) {
        let level = self.levels[node as usize];
        for index in 0..self.edges[node as usize].len() {
            let neighbour = self.edges[node as usize][index].to as usize;
            self.edges[neighbour].retain(|edge| edge.to != node);
            self.levels[neighbour] = self.levels[neighbour].max(level + 1);
        }
        for &(from, edge) in shortcuts {
            self.add(from, edge);
            self.add(edge.to, Edge { to: from, ..edge });
        }
    }

    /// Any edge that already joins the same nodes is costlier, or it would have been a witness.
    fn add(&mut self, from: u32, edge: Edge) {
        let edges = &mut self.edges[from as usize];
        edges.retain(|known| known.to != edge.to);
        edges.push(edge);
    }
}

/// A small Dijkstra search, whose memory is reused.
struct WitnessSearch {
    weights: Vec<u64>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl WitnessSearch {
    fn new(nodes: usize) -> Self {
        Self {
            weights: vec![UNREACHED; nodes],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Drops each of the `shortcuts` from `start` for which it finds a witness that keeps off `avoided`.
    fn drop_needless(
        &mut self,
        edges: &[Vec<Edge>],
        start: u32,
        avoided: u32,
        shortcuts: &mut Vec<Edge>,
        work: &WorkLimit,
    ) -> Result<()> {
        self.begin_at(start);
        let mut settled = 0;
        while settled < MOST_SETTLED_FOR_A_WITNESS
            && let Some(limit) = shortcuts.iter().map(|edge| edge.weight).max()
            && let Some(Reverse((weight, node))) = self.queue.pop()
            && weight < limit
        {
            if weight > self.weights[node as usize] {
                continue;
            }
            settled += 1;
            let edges = &edges[node as usize];
            work.spend(Work::CELL + WORK_FOR_AN_EDGE * (edges.len() + shortcuts.len()))?;
            for edge in edges {
                if edge.to != avoided && weight + edge.weight <= limit {
                    self.improve(edge.to, weight + edge.weight);
                }
            }
            shortcuts.retain(|edge| edge.weight < self.weights[edge.to as usize]);
        }
        Ok(())
    }

    fn begin_at(&mut self, start: u32) {
        for node in self.reached.drain(..) {
            self.weights[node as usize] = UNREACHED;
        }
        self.queue.clear();
        self.improve(start, 0);
    }

    #[inline]
    fn improve(&mut self, node: u32, weight: u64) {
        let known = &mut self.weights[node as usize];
        if weight < *known {
            *known = weight;
            self.reached.push(node);
            self.queue.push(Reverse((weight, node)));
        }
    }
}
