//! Keeping a lower bound true where there are links.
//!
//! A route either takes no link, and then the usual bound holds, or it first walks to some link. So
//! the bound for a cell is the least of the usual one and, for each link, the walk to it over open
//! ground plus a bound for all that follows. Landmarks thus need to know nothing of links, and still
//! serve a request that brings its own.

use super::open_ground::open_ground_weight;
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::data::Bundle;
use crate::solver::maze::graph::MazeGraph;

#[derive(Default)]
pub(super) struct Shortcuts {
    /// Where some links start, and a bound on the weight from there to a goal, least first.
    entrances: Vec<(Window, u64)>,
}

impl Shortcuts {
    /// `without_links` bounds the weight from any open cell of a window to a goal.
    pub fn new(graph: &MazeGraph, without_links: impl Fn(Window) -> u64) -> Self {
        let Some(links) = graph.links else {
            return Self::default();
        };
        let maze = graph.maze;
        let may_be_open = |window: Window| window.only_cell().is_none_or(|cell| maze.is_open(cell));
        let usable = links
            .bundles
            .iter()
            .filter(|bundle| may_be_open(bundle.from) && may_be_open(bundle.to));
        // Each bundle, with a bound on the weight from its far end.
        let mut pending: Vec<_> = usable
            .map(|bundle| (bundle, without_links(bundle.to)))
            .collect();
        let total = |&(bundle, onward): &(&Bundle, u64)| {
            graph.link_weight(bundle.least_length, maze.terrain.cheapest()) + onward
        };

        // Dijkstra's search over the bundles, backwards from the goal.
        let mut entrances = Vec::new();
        while let Some(index) = (0..pending.len()).min_by_key(|&index| total(&pending[index])) {
            let settled = pending.swap_remove(index);
            let (entrance, bound) = (settled.0.from, total(&settled));
            // A link that promises no more than walking from its start does changes no bound.
            if entrance.only_cell().is_some() && bound >= without_links(entrance) {
                continue;
            }
            entrances.push((entrance, bound));
            for (other, onward) in &mut pending {
                let walk = open_ground_weight(other.to.gap_between(entrance), graph.cheapest);
                *onward = (*onward).min(walk + bound);
            }
        }
        Self { entrances }
    }

    /// Lowers `bound`, which holds for the routes from `cell` that take no link.
    #[inline(always)]
    pub fn lower(&self, mut bound: u64, cell: Cell, cheapest: [u64; 2]) -> u64 {
        for &(entrance, onward) in &self.entrances {
            if onward >= bound {
                break;
            }
            bound = bound.min(onward + open_ground_weight(entrance.gap_to(cell), cheapest));
        }
        bound
    }
}
