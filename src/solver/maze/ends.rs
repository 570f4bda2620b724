//! The cells that each search of a table looks for.
//!
//! With a range, a cell may be in reach of many ends. So the grid is cut into square tiles, each of
//! which lists the ends that it may reach. Without one, a tile is a single cell.

use std::collections::HashMap;

use super::goals::{GoalRange, GoalSet};
use super::graph::MazeGraph;
use super::search::{Dijkstra, EqualSteps, Graph, Visit};
use crate::solver::grid::SparseSet;
use crate::solver::{Cell, Result, Work, WorkLimit};

const NOT_FOUND: u64 = u64::MAX;

pub(super) struct Ends<'a> {
    cells: &'a [Cell],
    range: Option<GoalRange>,
    /// If the range needs sight, the places of each end that has an open one.
    in_sight: HashMap<usize, GoalSet>,
    max_weight: u64,
    /// The indices of the ends that have an open place.
    open: Vec<usize>,
    tiling: Tiling,
    tiles: SparseSet,
    /// For each of `tiles`, the indices of its ends.
    listed: Vec<Vec<u32>>,
    /// For each end, during a search.
    weights: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Tiling {
    side_bits: u32,
    cols: usize,
}

impl Tiling {
    #[inline]
    fn index(self, cell: Cell) -> usize {
        (cell.row >> self.side_bits) * self.cols + (cell.col >> self.side_bits)
    }
}

impl<'a> Ends<'a> {
    pub fn new(
        graph: &MazeGraph,
        cells: &'a [Cell],
        range: Option<GoalRange>,
        max_cost: Option<f64>,
        places_of: impl Fn(Cell) -> Result<GoalSet>,
    ) -> Result<Self> {
        let size = graph.size();
        let reach = range.map_or(1, |range| range.within + range.unit.size);
        let tiling = Tiling {
            side_bits: reach.ilog2().min(4),
            cols: size.cols,
        };
        let (mut open, mut entries, mut in_sight) = (Vec::new(), Vec::new(), HashMap::new());
        for (end, &cell) in cells.iter().enumerate() {
            let places = places_of(cell)?;
            if places.open_cells(graph.maze).next().is_none() {
                continue;
            }
            open.push(end);
            let (window, bits) = (places.window(), tiling.side_bits);
            for row in window.row >> bits..=(window.row_range().end - 1) >> bits {
                for col in window.col >> bits..=(window.col_range().end - 1) >> bits {
                    entries.push(((row * size.cols + col) as u32, end as u32));
                }
            }
            if range.is_some_and(|range| range.needs_sight) {
                in_sight.insert(end, places);
            }
        }
        entries.sort_unstable();
        let by_tile = entries.chunk_by(|one, other| one.0 == other.0);
        Ok(Self {
            cells,
            range,
            in_sight,
            max_weight: max_cost.map_or(u64::MAX, |cost| graph.weight_within(cost)),
            open,
            tiling,
            tiles: SparseSet::new(by_tile.clone().map(|group| group[0].0).collect()),
            listed: by_tile
                .map(|group| group.iter().map(|&(_, end)| end).collect())
                .collect(),
            weights: vec![NOT_FOUND; cells.len()],
        })
    }

    /// How many ends a search can hope to find, up to `most`.
    pub fn count(&self, most: usize, may_be_reached: impl Fn(Cell) -> bool) -> usize {
        let is_possible = |&&end: &&usize| self.range.is_some() || may_be_reached(self.cells[end]);
        self.open.iter().filter(is_possible).take(most).count()
    }

    /// The index and the cost of the `wanted` ends that are nearest to `origins`, and perhaps of a few
    /// more, in no order.
    pub fn search(
        &mut self,
        dijkstra: &mut Dijkstra,
        graph: &MazeGraph,
        origins: &[Cell],
        wanted: usize,
        work: &WorkLimit,
    ) -> Result<Vec<(usize, f64)>> {
        let cells = graph
            .maze
            .cells_within(Some(graph.cost_of(self.max_weight)))
            * wanted
            / self.cells.len().max(1);
        if let Some(steps) = graph
            .equal_steps(cells)
            .filter(|_| self.range.is_none() && cells > self.cells.len())
        {
            return self
                .search_breadth_first(dijkstra, steps, origins, wanted, work)
                .map(|found| {
                    found
                        .into_iter()
                        .map(|(end, weight)| (end, graph.cost_of(weight)))
                        .collect()
                });
        }
        // Cells come in order of weight only to within this.
        let slack = graph.weight_range().slack;
        let mut found = Vec::new();
        let mut last_weight = if wanted == 0 { 0 } else { u64::MAX };
        dijkstra.search(graph, origins, work, |cell, weight| {
            if weight > last_weight {
                return Visit::Stop;
            }
            if weight > self.max_weight {
                return Visit::Skip;
            }
            let Some(tile) = self.tiles.position(self.tiling.index(cell)) else {
                return Visit::Expand;
            };
            // If the work has run out, the search finds that at its next cell.
            _ = work.spend(Work(4) * self.listed[tile].len());
            for end in self.listed[tile].iter().map(|&end| end as usize) {
                let covers = |range: GoalRange| {
                    range.covers(self.cells[end], cell)
                        && (!range.needs_sight || self.in_sight[&end].contains(cell))
                };
                if weight >= self.weights[end] || !self.range.is_none_or(covers) {
                    continue;
                }
                if std::mem::replace(&mut self.weights[end], weight) == NOT_FOUND {
                    found.push(end);
                    if found.len() == wanted {
                        last_weight = weight + 2 * slack;
                    }
                }
            }
            Visit::Expand
        })?;
        let with_cost = |end: usize| {
            let weight = std::mem::replace(&mut self.weights[end], NOT_FOUND);
            (end, graph.cost_of(weight))
        };
        Ok(found.into_iter().map(with_cost).collect())
    }

    /// As `search`, for ends with no range. It gives their weights.
    fn search_breadth_first(
        &self,
        dijkstra: &mut Dijkstra,
        steps: EqualSteps,
        origins: &[Cell],
        wanted: usize,
        work: &WorkLimit,
    ) -> Result<Vec<(usize, u64)>> {
        let size = steps.open.size();
        let found_within = |dijkstra: &Dijkstra, most: u64| -> Vec<(usize, u64)> {
            let weighed = |&end: &usize| Some((end, dijkstra.cost(size.index(self.cells[end]))?));
            self.open
                .iter()
                .filter_map(weighed)
                .filter(|&(_, weight)| weight <= most)
                .collect()
        };
        // Every end that ties with one of those has been found too.
        let mut settled = self.max_weight;
        dijkstra.breadth_first(steps, origins, self.max_weight, work, |dijkstra, weight| {
            let has_enough = found_within(dijkstra, weight).len() >= wanted;
            if has_enough {
                settled = weight;
            }
            has_enough
        })?;
        Ok(found_within(dijkstra, settled))
    }
}
