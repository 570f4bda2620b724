//! A maze's cells as numbered nodes, with the moves between them.

use super::memory::Memory;
use crate::solver::grid::{Around, strides};
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::search::{Graph, LinkStep};
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

/// A cell's row, above its column in the low bits.
pub(super) type Node = u32;

pub(super) struct Roads<'a> {
    pub graph: MazeGraph<'a>,
    /// How many bits a column has.
    shift: u32,
    strides: Around<u32>,
    /// For each node, the bits of its `Directions`.
    steps: Vec<u8>,
    /// Whether two moves may cross on the diagonals of a square.
    may_cross: bool,
}

impl<'a> Roads<'a> {
    pub fn new(network: Network<'a>, memory: &Memory, work: &WorkLimit) -> Result<Self> {
        let (graph, size) = (MazeGraph::new(network), network.maze.size());
        let shift = size.cols.next_power_of_two().ilog2();
        // The planner keeps a few more numbers for each node.
        memory.take(12 * (size.rows << shift))?;
        let mut steps = vec![0; size.rows << shift];
        for row in 0..size.rows {
            work.spend(Work(4) * size.cols)?;
            for cell in network.maze.open.cells_in_row(row) {
                steps[row << shift | cell.col] = graph.successors(cell).bits();
            }
        }
        Ok(Self {
            may_cross: graph.has_diagonals() || graph.links.is_some(),
            graph,
            shift,
            strides: strides(1 << shift).map(|stride| stride as u32),
            steps,
        })
    }

    /// One more than the last node.
    pub fn node_count(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    pub fn node(&self, cell: Cell) -> Node {
        (cell.row << self.shift | cell.col) as Node
    }

    #[inline(always)]
    pub fn cell(&self, node: Node) -> Cell {
        Cell::new(
            (node >> self.shift) as usize,
            (node & ((1 << self.shift) - 1)) as usize,
        )
    }

    #[inline(always)]
    pub fn steps_from(&self, node: Node) -> Directions {
        Directions::of_bits(self.steps[node as usize])
    }

    /// Whether it has three steps that plainly lead on, as most nodes do. It saves looking for niches.
    #[inline(always)]
    pub fn has_room_at(&self, node: Node) -> bool {
        let leads_on = |side: usize| {
            let onward = self.steps[self.beside(node, side) as usize];
            u32::from(onward & onward.wrapping_sub(1) != 0)
        };
        self.steps_from(node).sides().map(leads_on).sum::<u32>() >= 3
    }

    /// `side` is a direction's.
    #[inline(always)]
    pub fn beside(&self, node: Node, side: usize) -> Node {
        node.wrapping_add(self.strides[side])
    }

    #[inline]
    pub fn links_from(&self, node: Node) -> impl Iterator<Item = LinkStep> {
        self.graph
            .links_from(self.graph.size().index(self.cell(node)))
    }

    /// Where one move leads, by a step or a link. A node may come twice.
    #[inline]
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        let by_steps = self
            .steps_from(node)
            .sides()
            .map(move |side| self.beside(node, side));
        let by_links = self.links_from(node).map(|link| self.node(link.far_end));
        by_steps.chain(by_links.filter(move |&other| other != node))
    }

    /// The same, and the nodes that lead to it. Each comes once.
    pub fn list_either_way(&self, node: Node, neighbours: &mut Vec<Node>) {
        let cell = self.cell(node);
        neighbours.clear();
        neighbours.extend(
            self.graph
                .steps
                .either_way(cell)
                .sides()
                .map(|side| self.beside(node, side)),
        );
        if self.graph.links.is_some() {
            let links = self
                .links_from(node)
                .chain(self.graph.links_into(self.graph.size().index(cell)));
            neighbours.extend(
                links
                    .map(|link| self.node(link.far_end))
                    .filter(|&other| other != node),
            );
            neighbours.sort_unstable();
            neighbours.dedup();
        }
    }

    /// The ends of the other diagonal, if a move runs along the diagonal of one square.
    #[inline(always)]
    pub fn crossing(&self, from: Node, to: Node) -> Option<[Node; 2]> {
        if !self.may_cross {
            return None;
        }
        let (from, to) = (self.cell(from), self.cell(to));
        let is_diagonal = from.row.abs_diff(to.row) == 1 && from.col.abs_diff(to.col) == 1;
        is_diagonal.then(|| {
            [
                self.node(Cell::new(from.row, to.col)),
                self.node(Cell::new(to.row, from.col)),
            ]
        })
    }

    /// The direction of a move, unless a link makes it or is cheaper.
    #[inline]
    pub fn direction(&self, from: Node, to: Node) -> Option<Direction> {
        let side = self
            .steps_from(from)
            .sides()
            .find(|&side| self.beside(from, side) == to)?;
        let end = self.cell(to);
        let on_foot = || self.graph.entry_weights(self.graph.size().index(end))[side / 4];
        let is_cheaper = |link: LinkStep| link.far_end == end && link.weight < on_foot();
        (!self.links_from(from).any(is_cheaper)).then_some(Direction::ALL[side])
    }
}
