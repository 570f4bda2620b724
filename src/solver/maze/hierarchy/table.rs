//! The weights from a source to many targets, by a lookup.
//!
//! It finds no routes, so it cannot follow them to see whether they still hold. Instead, the cells around each
//! that has got harder are made portals too. A weight holds if every way through one of those weighs more.

use super::buckets::{Buckets, WORK_FOR_A_PAIR};
use super::graph::UNREACHED;
use super::lookup::{LookedUp, Lookup};
use super::portals::{Portals, portal_cells};
use crate::solver::grid::Window;
use crate::solver::maze::data::Maze;
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::search::Labels;
use crate::solver::{Cell, Result, Work, WorkLimit};

/// It looks at no more cells than this for those that have got harder.
const MOST_DIFFERENT_CELLS: usize = 1 << 14;

pub(in crate::solver::maze) struct Table<'a> {
    lookup: Lookup,
    targets: &'a [GoalSet],
    buckets: Buckets,
    portals: Portals,
    /// For each portal, whether it is at or beside a cell that has got harder.
    is_suspect: Vec<bool>,
    /// For each target, the weight to it from each portal.
    from_portals: Vec<Vec<u64>>,
}

impl Lookup {
    /// About what a table takes, whose targets have so many cells on their rims in all.
    pub fn work_for_table(&self, sources: usize, rim_cells: usize) -> Work {
        self.hierarchy.work_for_an_end * (sources + rim_cells)
            + WORK_FOR_A_PAIR * sources * rim_cells
    }

    /// `None` if the maze differs too much from the hierarchy's.
    pub fn table<'a>(
        &self,
        network: Network,
        targets: &'a [GoalSet],
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Option<Table<'a>>> {
        let Some(suspects) = self.around_harder_cells(network.maze) else {
            return Ok(None);
        };
        let Some(cells) = portal_cells(self, network, suspects.clone()) else {
            return Ok(None);
        };
        let is_suspect = cells.iter().map(|cell| suspects.contains(cell)).collect();
        let portals = Portals::join(self, &MazeGraph::new(network), cells, labels, work)?;
        let rims: Vec<Vec<Cell>> = targets
            .iter()
            .map(|target| target.rim(network.maze).collect())
            .collect();
        let mut from_portals = Vec::new();
        for (target, rim) in targets.iter().zip(&rims) {
            let is_end = |cell| target.contains(cell) && network.maze.is_open(cell);
            let mut weights = portals.walks(self, rim, is_end, labels, work)?;
            portals.spread(&mut weights, true, work)?;
            from_portals.push(weights);
        }
        Ok(Some(Table {
            lookup: self.clone(),
            targets,
            buckets: Buckets::new(&self.hierarchy, rims, labels, work)?,
            portals,
            is_suspect,
            from_portals,
        }))
    }

    /// Each step of the hierarchy that is now blocked or costlier ends at one of these.
    fn around_harder_cells(&self, maze: &Maze) -> Option<Vec<Cell>> {
        let area: usize = self
            .differences
            .iter()
            .map(|window| window.size().cells())
            .sum();
        if area > MOST_DIFFERENT_CELLS {
            return None;
        }
        let was_open = |cell: &Cell| self.hierarchy.open().get(*cell);
        let mut around = Vec::new();
        for cell in self
            .differences
            .iter()
            .flat_map(|window| window.cells())
            .filter(was_open)
        {
            match maze.cost_at(cell) {
                None => around.extend(
                    Window::of(cell)
                        .with_border(maze.size())
                        .cells()
                        .filter(was_open),
                ),
                Some(cost) if cost > self.ground || maze.has_edges_at(cell) => around.push(cell),
                Some(_) => {}
            }
        }
        Some(around)
    }
}

impl Table<'_> {
    /// For each target, its weight from `source`, which is open, in the maze's graph.
    pub fn row(
        &self,
        source: Cell,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Vec<LookedUp<u64>>> {
        let Self {
            lookup, portals, ..
        } = self;
        let direct = self
            .buckets
            .weights_from(&lookup.hierarchy, &[source], labels, work)?;
        let mut to_portals =
            portals.walks(lookup, &[source], |cell| cell == source, labels, work)?;
        portals.spread(&mut to_portals, false, work)?;
        work.spend(Work(2) * to_portals.len() * direct.len())?;
        let look_up = |(target, direct): (usize, u64)| {
            if self.targets[target].contains(source) {
                return LookedUp::Found(0);
            }
            let (mut least, mut least_suspect) = (portals.converted(direct), UNREACHED);
            for (portal, onward) in self.from_portals[target].iter().enumerate() {
                let total = to_portals[portal].saturating_add(*onward);
                least = least.min(total);
                if self.is_suspect[portal] {
                    least_suspect = least_suspect.min(total);
                }
            }
            match least {
                UNREACHED => LookedUp::Unreachable,
                _ if least == least_suspect => LookedUp::Unknown,
                _ => LookedUp::Found(least),
            }
        };
        Ok(direct.into_iter().enumerate().map(look_up).collect())
    }
}
