//! The finished hierarchy, and the bounds on making it.

use std::ops::Range;

use super::contract::{Contracted, Edge, contract};
use super::legs::EdgeLegs;
use super::sights::Sights;
use super::subgoals::Subgoals;
use crate::solver::grid::BitGrid;
use crate::solver::maze::heuristic::open_ground_weight;
use crate::solver::maze::weights::OCTILE_WEIGHTS;
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

/// With the shortcuts. No maze gets more than two for each of its cells, either.
const MOST_EDGES: usize = 1 << 20;
/// Making it may take this much for each cell, and no more than `MOST_WORK` in all.
const MOST_WORK_FOR_A_CELL: Work = Work(6_000);
const MOST_WORK: Work = Work(4_000_000_000);

/// Its nodes are the subgoals, numbered by rank, so that those that most queries reach lie together.
pub(in crate::solver::maze) struct Hierarchy {
    pub(super) subgoals: Subgoals,
    /// By the subgoal's number.
    pub(super) ranks: Vec<u32>,
    /// By rank, and one more that only ends the last one's edges.
    nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) legs: EdgeLegs,
    pub(super) sights: Option<Sights>,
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
    /// `None` if it would take too much time or memory.
    pub fn new(open: &BitGrid, work: &WorkLimit) -> Result<Option<Self>> {
        let hierarchy = within_budget(open, work, |budget| {
            Self::build(open, most_edges(open), budget)
        })?;
        let Some(mut hierarchy) = hierarchy else {
            return Ok(None);
        };
        if Sights::would_help(&hierarchy.subgoals) {
            hierarchy.sights = within_budget(open, work, |budget| {
                Sights::new(
                    &hierarchy.subgoals,
                    &hierarchy.ranks,
                    4 * most_edges(open),
                    budget,
                )
            })?;
        }
        Ok(Some(hierarchy))
    }

    /// The most memory that it takes, which is while it is made. Each edge is then in two lists that
    /// may be half empty, and each node has a list and some numbers. Afterwards the edges, their legs and
    /// the sights take no more than that.
    pub fn most_bytes(open: &BitGrid) -> usize {
        5 * size_of::<Edge>() * most_edges(open) + 100 * most_nodes(open) + 5 * open.byte_count()
    }

    pub fn byte_count(&self) -> usize {
        self.subgoals.byte_count()
            + size_of_val(&self.ranks[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.edges[..])
            + self.legs.byte_count()
            + self.sights.as_ref().map_or(0, Sights::byte_count)
    }

    pub(super) fn build(open: &BitGrid, most_edges: usize, work: &WorkLimit) -> Result<Self> {
        let subgoals = Subgoals::find(open, work)?;
        if subgoals.count() > most_nodes(open) {
            return Err(Error::out_of_work());
        }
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
        let mut hierarchy = Self::by_rank(subgoals, &cells, contracted);
        hierarchy.add_legs();
        Ok(hierarchy)
    }

    fn by_rank(subgoals: Subgoals, cells: &[Cell], contracted: Contracted) -> Self {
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
            legs: EdgeLegs::new(most_edges(subgoals.open())),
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

fn most_edges(open: &BitGrid) -> usize {
    MOST_EDGES.min(2 * open.size().cells())
}

/// A query keeps two labels for each node, in the labels that a router has for its cells.
fn most_nodes(open: &BitGrid) -> usize {
    (MOST_EDGES / 4).min(open.size().cells() / 2)
}
