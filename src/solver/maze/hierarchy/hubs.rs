//! Each node's hubs, worked out beforehand (Abraham, Delling, Goldberg and Werneck, ESA 2012).
//!
//! A node's hubs are the nodes at which a cheapest route from it may stop climbing. So the cheapest route
//! between two nodes passes a hub of both, and is found with no search.

use std::ops::Range;

use super::graph::{Hierarchy, UNREACHED, distance};
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

const WORK_FOR_AN_ASCENT: Work = Work(2);

/// The cheapest way from a node up to one of its hubs.
#[derive(Clone, Copy)]
pub(super) struct Ascent {
    weight: u64,
    pub hub: u32,
    /// The row and the column of the node that it starts at.
    foot: [u16; 2],
}

impl Ascent {
    /// The weight of the way to its hub from a cell that sees its foot.
    #[inline(always)]
    pub fn weight_from(&self, cell: Cell) -> u64 {
        let [row, col] = self.foot.map(usize::from);
        distance(cell, Cell::new(row, col)) + self.weight
    }
}

pub(super) struct Hubs {
    /// Those of the highest node come first.
    pub ascents: Vec<Ascent>,
    /// For each of those, its first node, and the index of the ascent that goes on from its second.
    onward: Vec<(u32, u32)>,
    /// By node.
    ranges: Vec<Range<u32>>,
}

impl Hubs {
    /// It runs out of work if it would take over `most_bytes`.
    pub fn new(hierarchy: &Hierarchy, most_bytes: usize, work: &WorkLimit) -> Result<Self> {
        let count = hierarchy.node_count();
        let mut hubs = Self {
            ascents: Vec::new(),
            onward: Vec::new(),
            ranges: vec![0..0; count],
        };
        let mut candidates = Candidates::new(count);
        for node in (0..count as u32).rev() {
            let Cell { row, col } = hierarchy.cell_of(node);
            let (Ok(row), Ok(col)) = (row.try_into(), col.try_into()) else {
                return Err(Error::out_of_work());
            };
            let above = hierarchy
                .edges_up_from(node)
                .iter()
                .map(|edge| (edge.to, edge.weight));
            let needed = candidates.needed(&hubs, above, work)?;
            let (first, foot) = (hubs.ascents.len() as u32, [row, col]);
            hubs.ascents.push(Ascent {
                weight: 0,
                hub: node,
                foot,
            });
            hubs.onward.push((node, first));
            for &(weight, rest) in needed {
                let hub = hubs.ascents[rest as usize].hub;
                hubs.ascents.push(Ascent { weight, hub, foot });
                hubs.onward.push((node, rest));
            }
            hubs.ranges[node as usize] = first..hubs.ascents.len() as u32;
            if hubs.byte_count() > most_bytes {
                return Err(Error::out_of_work());
            }
        }
        hubs.ascents.shrink_to_fit();
        hubs.onward.shrink_to_fit();
        Ok(hubs)
    }

    /// The indices of a node's ascents.
    #[inline]
    pub fn of(&self, node: u32) -> Range<u32> {
        self.ranges[node as usize].clone()
    }

    /// The nodes of an ascent, from its foot to its hub.
    #[inline]
    pub fn nodes_along(&self, ascent: u32) -> impl Iterator<Item = u32> {
        let next = |&index: &u32| Some(self.onward[index as usize].1).filter(|&rest| rest != index);
        std::iter::successors(Some(ascent), next).map(|index| self.onward[index as usize].0)
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(&self.ascents[..])
            + size_of_val(&self.onward[..])
            + size_of_val(&self.ranges[..])
    }
}

/// Scratch space for finding the hubs of a node or a cell, from those of the nodes that it leads to.
pub(super) struct Candidates {
    /// For each hub, the least weight, and the ascent that gives it.
    best: Vec<(u64, u32)>,
    hubs: Vec<u32>,
    needed: Vec<(u64, u32)>,
}

impl Candidates {
    pub fn new(nodes: usize) -> Self {
        Self {
            best: vec![(UNREACHED, 0); nodes],
            hubs: Vec::new(),
            needed: Vec::new(),
        }
    }

    /// `above` has those nodes, each with the weight to it. Returns the weight to each hub, with the ascent that ends the
    /// way. It leaves out a hub that is as cheap to reach by a higher one.
    pub fn needed(
        &mut self,
        hubs: &Hubs,
        above: impl Iterator<Item = (u32, u64)>,
        work: &WorkLimit,
    ) -> Result<&[(u64, u32)]> {
        let mut looked_at = 0;
        for (node, to_node) in above {
            looked_at += hubs.of(node).len();
            for index in hubs.of(node) {
                let Ascent { weight, hub, .. } = hubs.ascents[index as usize];
                let known = &mut self.best[hub as usize];
                if known.0 == UNREACHED {
                    self.hubs.push(hub);
                }
                *known = (to_node + weight, index).min(*known);
            }
        }
        self.needed.clear();
        for &hub in &self.hubs {
            let best = self.best[hub as usize];
            let is_as_cheap_by = |index: u32| {
                looked_at += 1;
                let higher = hubs.ascents[index as usize];
                self.best[higher.hub as usize]
                    .0
                    .saturating_add(higher.weight)
                    <= best.0
            };
            // A hub's first ascent is to itself.
            if !hubs.of(hub).skip(1).any(is_as_cheap_by) {
                self.needed.push(best);
            }
        }
        for hub in self.hubs.drain(..) {
            self.best[hub as usize].0 = UNREACHED;
        }
        work.spend(WORK_FOR_AN_ASCENT * looked_at)?;
        Ok(&self.needed)
    }
}
