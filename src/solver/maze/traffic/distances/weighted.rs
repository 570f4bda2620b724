//! Distances in any maze, by an A* search that can be resumed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pages::Pages;
use super::{Move, Shared, WAIT};
use crate::solver::maze::heuristic::open_ground_weight;
use crate::solver::maze::search::Graph;
use crate::solver::maze::traffic::roads::Node;
use crate::solver::{Cell, Direction, Directions, Result, Work};

/// A longer delay counts as this.
const LONGEST_DELAY: u64 = u16::MAX as u64;
/// A label is this less twice the weight, and one more once it is final. A cell that has none has 0.
const LABEL_OF_THE_GOAL: u64 = 3 << 62;

type Queued = Reverse<(u64, Node)>;

pub(in crate::solver::maze::traffic) struct Table {
    start: Cell,
    labels: Pages<u64, 16>,
    queue: BinaryHeap<Queued>,
}

impl Table {
    pub fn new(shared: &Shared, start: Cell, goal: Cell) -> Result<Option<(Self, u64)>> {
        let graph = &shared.roads.graph;
        let mut table = Self {
            start,
            labels: Pages::new(graph.size().rows, graph.size().cols, shared.memory)?,
            queue: BinaryHeap::new(),
        };
        table.offer(shared, goal, 0)?;
        let weight = table.weight_from(shared, start)?;
        Ok(weight.map(|weight| (table, weight / graph.cheapest[0] * u64::from(WAIT))))
    }

    pub fn least_bytes(shared: &Shared, (down, across): (usize, usize)) -> usize {
        let graph = &shared.roads.graph;
        let length = graph.links.map_or(down.max(across), |_| 0);
        Pages::<u64, 16>::least_bytes(graph.size().rows, graph.size().cols, length)
    }

    #[inline]
    fn offer(&mut self, shared: &Shared, cell: Cell, weight: u64) -> Result<()> {
        let label = LABEL_OF_THE_GOAL - 2 * weight;
        if label <= self.labels.get(cell.row, cell.col) {
            return Ok(());
        }
        *self.labels.get_mut(cell.row, cell.col, shared.memory)? = label;
        if self.queue.len() == self.queue.capacity() {
            let more = self.queue.len() / 2 + 16;
            shared.memory.take(more * size_of::<Queued>())?;
            self.queue.reserve_exact(more);
        }
        let graph = &shared.roads.graph;
        let gap = (
            cell.row.abs_diff(self.start.row),
            cell.col.abs_diff(self.start.col),
        );
        let remainder = graph
            .links
            .map_or(open_ground_weight(gap, graph.cheapest), |_| 0);
        self.queue
            .push(Reverse((weight + remainder, shared.roads.node(cell))));
        Ok(())
    }

    /// `None` if the goal cannot be reached.
    #[inline]
    fn weight_from(&mut self, shared: &Shared, cell: Cell) -> Result<Option<u64>> {
        loop {
            let label = self.labels.get(cell.row, cell.col);
            if label % 2 == 1 {
                return Ok(Some(LABEL_OF_THE_GOAL / 2 - label / 2));
            }
            let Some(Reverse((_, node))) = self.queue.pop() else {
                return Ok(None);
            };
            self.settle(shared, shared.roads.cell(node))?;
        }
    }

    #[inline(never)]
    fn settle(&mut self, shared: &Shared, cell: Cell) -> Result<()> {
        let label = self.labels.get_mut(cell.row, cell.col, shared.memory)?;
        if *label % 2 == 1 {
            return Ok(());
        }
        let weight = (LABEL_OF_THE_GOAL - *label) / 2;
        *label += 1;
        shared.work.spend(Work(120))?;
        let graph = &shared.roads.graph;
        let index = graph.size().index(cell);
        let entry_weights = graph.entry_weights(index);
        for side in graph.steps.at(cell, true).sides() {
            self.offer(
                shared,
                cell.step(Direction::ALL[side]),
                weight + entry_weights[side / 4],
            )?;
        }
        graph
            .links_into(index)
            .try_for_each(|link| self.offer(shared, link.far_end, weight + link.weight))
    }

    /// How much more than a cheapest route one weighs that starts with a move of this weight. `None` if there is no such route.
    #[inline]
    fn excess(
        &mut self,
        shared: &Shared,
        from: Cell,
        to: Cell,
        weight: u64,
    ) -> Result<Option<u64>> {
        let least = self.weight_from(shared, from)?.unwrap_or(0);
        Ok(self
            .weight_from(shared, to)?
            .map(|onward| weight + onward - least))
    }

    pub fn closer(&mut self, shared: &Shared, from: Node) -> Result<Directions> {
        let (graph, cell) = (&shared.roads.graph, shared.roads.cell(from));
        let weights = graph.weights_from(graph.size().index(cell));
        let mut closer = Directions::default();
        for way in shared.roads.steps_from(from) {
            if self.excess(shared, cell, cell.step(way), weights[way.side()])? == Some(0) {
                closer = closer.with(way);
            }
        }
        Ok(closer)
    }

    pub fn list_moves(&mut self, shared: &Shared, from: Node, moves: &mut Vec<Move>) -> Result<()> {
        let roads = shared.roads;
        let (graph, cell, first) = (&roads.graph, roads.cell(from), moves.len());
        let weights = graph.weights_from(graph.size().index(cell));
        let steps = roads
            .steps_from(from)
            .map(|way| (cell.step(way), weights[way.side()]));
        let links = roads
            .links_from(from)
            .map(|link| (link.far_end, link.weight));
        for (to, weight) in steps.chain(links.filter(|&(to, _)| to != cell)) {
            if let Some(excess) = self.excess(shared, cell, to, weight)? {
                let delay = excess
                    .div_ceil(graph.cheapest[0] / u64::from(WAIT))
                    .min(LONGEST_DELAY);
                moves.push(Move {
                    to: roads.node(to),
                    delay: delay as u32,
                });
            }
        }
        shared.work.spend(Work(10) * (moves.len() - first))
    }
}
