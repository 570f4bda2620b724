//! The finished hierarchy, and the bounds on making it.

use std::ops::Range;

use super::contract::{Contracted, Edge, contract};
use super::legs::EdgeLegs;
use super::sights::Sights;
use super::subgoals::Subgoals;
use crate::solver::grid::BitGrid;
use crate::solver::maze::heuristic::open_ground_weight;
use crate::solver::maze::search::Labels;
use crate::solver::maze::weights::OCTILE_WEIGHTS;
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

pub(super) const UNREACHED: u64 = u64::MAX;

const MOST_BYTES_FOR_A_CELL: usize = 640;
const MOST_BYTES: usize = 112 << 20;
const MOST_BYTES_OF_SIGHTS: usize = 32 << 20;
/// While it is made, each edge is in two lists that may be half empty, and each node has a list and some numbers.
const BYTES_FOR_AN_EDGE: usize = 5 * size_of::<Edge>();
const BYTES_FOR_A_NODE: usize = 100;
/// Making it may take this much for each cell, and no more than `MOST_WORK` in all.
const MOST_WORK_FOR_A_CELL: Work = Work(20_000);
const MOST_WORK: Work = Work(4_000_000_000);

/// Its nodes are the subgoals, numbered by rank, so that those that most queries reach lie together.
pub(in crate::solver::maze) struct Hierarchy {
    subgoals: Subgoals,
    /// By the subgoal's number.
    ranks: Vec<u32>,
    /// By rank, and one more that only ends the last one's edges.
    nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) legs: EdgeLegs,
    pub(super) sights: Option<Sights>,
    /// About what `nodes_above` takes for one cell.
    pub(super) work_for_an_end: Work,
}

struct Node {
    row: u32,
    col: u32,
    first_edge: u32,
}

/// The weight of a cheapest route between two cells on open ground.
#[inline(always)]
pub(super) fn distance(one: Cell, other: Cell) -> u64 {
    let gap = (one.row.abs_diff(other.row), one.col.abs_diff(other.col));
    open_ground_weight(gap, OCTILE_WEIGHTS)
}

impl Hierarchy {
    /// `None` if it would take too much time, or over `room` bytes even while it is made.
    pub fn new(open: &BitGrid, room: usize, work: &WorkLimit) -> Result<Option<Self>> {
        let room = room.min(Self::most_bytes(open));
        let hierarchy = within_budget(open, work, |budget| Self::build(open, room, budget))?;
        let Some(mut hierarchy) = hierarchy else {
            return Ok(None);
        };
        // Making them takes as much again.
        let for_sights =
            (room.saturating_sub(hierarchy.byte_count()) / 2).min(MOST_BYTES_OF_SIGHTS);
        hierarchy.sights = within_budget(open, work, |budget| {
            Sights::new(&hierarchy, for_sights, budget)
        })?;
        hierarchy.work_for_an_end = hierarchy.sample_work(work)?;
        Ok(Some(hierarchy))
    }

    /// The most memory that it takes, which is while it is made.
    pub fn most_bytes(open: &BitGrid) -> usize {
        (MOST_BYTES_FOR_A_CELL * open.size().cells()).min(MOST_BYTES)
    }

    /// The mean work of climbing from a few of its cells.
    fn sample_work(&self, work: &WorkLimit) -> Result<Work> {
        const SAMPLES: usize = 16;
        let mut labels = Labels::new(self.open().size().cells());
        let spent_before = work.spent();
        for cell in self
            .open()
            .cells()
            .step_by(self.open().count() / SAMPLES + 1)
        {
            self.nodes_above(&[cell], &mut labels, work)?;
        }
        Ok((work.spent() - spent_before) / SAMPLES)
    }

    /// The grid that it was made for.
    #[inline]
    pub(super) fn open(&self) -> &BitGrid {
        self.subgoals.open()
    }

    pub(super) fn node_count(&self) -> usize {
        self.ranks.len()
    }

    /// Shows `found` each node that a route from `end` may come to first.
    #[inline]
    pub(super) fn first_nodes(
        &self,
        end: Cell,
        work: &WorkLimit,
        mut found: impl FnMut(u32),
    ) -> Result<()> {
        self.subgoals
            .first_from(end, work, |number| found(self.ranks[number]))
    }

    pub fn byte_count(&self) -> usize {
        self.subgoals.byte_count()
            + size_of_val(&self.ranks[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.edges[..])
            + self.legs.byte_count()
            + self.sights.as_ref().map_or(0, Sights::byte_count)
    }

    pub(super) fn build(open: &BitGrid, room: usize, work: &WorkLimit) -> Result<Self> {
        let subgoals = Subgoals::find(open, work)?;
        let without_edges = subgoals.byte_count() + BYTES_FOR_A_NODE * subgoals.count();
        // A query keeps two labels for each node, in the labels that a router has for its cells.
        if without_edges > room || 2 * subgoals.count() > open.size().cells() {
            return Err(Error::out_of_work());
        }
        let most_edges = (room - without_edges) / BYTES_FOR_AN_EDGE;
        let cells: Vec<Cell> = subgoals.cells().collect();
        let mut edges = vec![Vec::new(); cells.len()];
        let mut edge_count = 0;
        for (from, &cell) in cells.iter().enumerate() {
            subgoals.in_sight(cell, work, |to, seen| {
                // Each sees the other, and only the earlier one adds the edge.
                if from < to {
                    let edge_to = |node: usize| Edge {
                        to: node as u32,
                        via: Edge::DIRECT,
                        weight: distance(cell, seen),
                    };
                    edges[from].push(edge_to(to));
                    edges[to].push(edge_to(from));
                    edge_count += 1;
                }
            })?;
            if edge_count > most_edges {
                return Err(Error::out_of_work());
            }
        }
        let contracted = contract(edges, most_edges, work)?;
        let mut hierarchy = Self::by_rank(subgoals, &cells, contracted, most_edges);
        hierarchy.add_legs();
        Ok(hierarchy)
    }

    fn by_rank(
        subgoals: Subgoals,
        cells: &[Cell],
        contracted: Contracted,
        most_legs: usize,
    ) -> Self {
        let mut ranks = vec![0; cells.len()];
        for (rank, &number) in contracted.order.iter().enumerate() {
            ranks[number as usize] = rank as u32;
        }
        let renumbered = |edge: &Edge| Edge {
            to: ranks[edge.to as usize],
            via: match edge.via {
                Edge::DIRECT => Edge::DIRECT,
                number => ranks[number as usize],
            },
            weight: edge.weight,
        };
        let node_at = |cell: Cell, first_edge: usize| Node {
            row: cell.row as u32,
            col: cell.col as u32,
            first_edge: first_edge as u32,
        };
        let mut nodes = Vec::with_capacity(cells.len() + 1);
        let mut edges = Vec::with_capacity(contracted.upward.iter().map(Vec::len).sum());
        for &number in &contracted.order {
            nodes.push(node_at(cells[number as usize], edges.len()));
            edges.extend(contracted.upward[number as usize].iter().map(renumbered));
        }
        nodes.push(node_at(Cell::new(0, 0), edges.len()));
        Self {
            legs: EdgeLegs::new(most_legs),
            work_for_an_end: Work::NONE,
            sights: None,
            subgoals,
            ranks,
            nodes,
            edges,
        }
    }

    /// It goes up by rank, since a shortcut is made of the edges of a lower node.
    fn add_legs(&mut self) {
        for node in 0..self.ranks.len() as u32 {
            for index in self.edge_indices(node) {
                let Edge { to, via, .. } = self.edges[index];
                if via == Edge::DIRECT {
                    self.legs.push_direct(self.cell_of(node), self.cell_of(to));
                } else {
                    let (down, up) = (self.edge_between(via, node), self.edge_between(via, to));
                    self.legs.push_shortcut(down, up);
                }
            }
        }
    }

    #[inline]
    pub(super) fn cell_of(&self, node: u32) -> Cell {
        let Node { row, col, .. } = self.nodes[node as usize];
        Cell::new(row as usize, col as usize)
    }

    /// Those that lead to a higher rank.
    #[inline]
    pub(super) fn edges_up_from(&self, node: u32) -> &[Edge] {
        &self.edges[self.edge_indices(node)]
    }

    #[inline]
    fn edge_indices(&self, node: u32) -> Range<usize> {
        let first_of = |node: u32| self.nodes[node as usize].first_edge as usize;
        first_of(node)..first_of(node + 1)
    }

    /// The index of the edge that joins two nodes.
    #[inline]
    pub(super) fn edge_between(&self, one: u32, other: u32) -> usize {
        let (lower, higher) = (one.min(other), one.max(other));
        let mut indices = self.edge_indices(lower);
        let found = indices.find(|&index| self.edges[index].to == higher);
        found.expect("a search and a shortcut only follow edges")
    }
}

/// `None` if `make` runs out of work.
fn within_budget<T>(
    open: &BitGrid,
    work: &WorkLimit,
    make: impl FnOnce(&WorkLimit) -> Result<T>,
) -> Result<Option<T>> {
    let budget = WorkLimit::new(
        MOST_WORK.min(MOST_WORK_FOR_A_CELL * open.size().cells()),
        work.cancel(),
    );
    let made = make(&budget);
    work.spend(budget.spent())?;
    match made {
        Err(error) if error.is_out_of_work() => Ok(None),
        made => made.map(Some),
    }
}
