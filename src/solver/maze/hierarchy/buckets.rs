//! The weights from one place to each of many (Knopp, Sanders, Schultes, Schulz and Wagner, ALENEX 2007).
//!
//! Each target is climbed from once, and leaves its weight in a bucket at each node that it reaches. A climb
//! from any origin then reads the buckets that it passes.

use super::graph::{Hierarchy, UNREACHED, distance};
use crate::solver::maze::search::Labels;
use crate::solver::{Cell, Result, Work, WorkLimit};

const WORK_FOR_AN_ENTRY: Work = Work(2);
/// Trying the straight way between two cells, which mostly meets a wall soon.
pub(super) const WORK_FOR_A_PAIR: Work = Work(40);

pub(super) struct Buckets {
    /// Each is reached at any of its cells.
    targets: Vec<Vec<Cell>>,
    /// For each node, and one past the last, where its bucket starts.
    starts: Vec<u32>,
    /// Each is the index of a target, and its weight from the node.
    entries: Vec<(u32, u64)>,
}

impl Buckets {
    /// Cells that are walls to the hierarchy are left out.
    pub fn new(
        hierarchy: &Hierarchy,
        mut targets: Vec<Vec<Cell>>,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Self> {
        work.spend(Work(1) * hierarchy.node_count())?;
        let mut starts = vec![0; hierarchy.node_count() + 1];
        let mut found = Vec::new();
        for (target, cells) in targets.iter_mut().enumerate() {
            cells.retain(|&cell| hierarchy.open().get(cell));
            for (node, weight) in hierarchy.nodes_above(cells, labels, work)? {
                starts[node as usize] += 1;
                found.push((node, target as u32, weight));
            }
        }
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut entries = vec![(0, 0); found.len()];
        for (node, target, weight) in found {
            starts[node as usize] -= 1;
            entries[starts[node as usize] as usize] = (target, weight);
        }
        Ok(Self {
            targets,
            starts,
            entries,
        })
    }

    /// For each target, its weight from the nearest of `origins`, or `UNREACHED`.
    pub fn weights_from(
        &self,
        hierarchy: &Hierarchy,
        origins: &[Cell],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Vec<u64>> {
        let mut origins = origins.to_vec();
        origins.retain(|&cell| hierarchy.open().get(cell));
        let mut weights = vec![UNREACHED; self.targets.len()];
        for (node, climbed) in hierarchy.nodes_above(&origins, labels, work)? {
            let [start, end] = [node, node + 1].map(|at| self.starts[at as usize] as usize);
            work.spend(WORK_FOR_AN_ENTRY * (end - start))?;
            for &(target, weight) in &self.entries[start..end] {
                let least = &mut weights[target as usize];
                *least = (climbed + weight).min(*least);
            }
        }
        // A straight way may pass no node.
        for (cells, least) in self.targets.iter().zip(&mut weights) {
            work.spend(WORK_FOR_A_PAIR * cells.len() * origins.len())?;
            for &origin in &origins {
                for &cell in cells {
                    if distance(origin, cell) < *least && hierarchy.has_straight_way(origin, cell) {
                        *least = distance(origin, cell);
                    }
                }
            }
        }
        Ok(weights)
    }
}
