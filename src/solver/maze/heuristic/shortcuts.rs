//! Which links may lead to a goal sooner than walking does.

use super::walk::{Destination, Walks};
use crate::solver::grid::Window;
use crate::solver::maze::data::Bundle;
use crate::solver::maze::graph::MazeGraph;

pub(super) struct Shortcut {
    /// Where a bundle of links starts.
    pub entrance: Destination,
    /// A lower bound on the weight from there to a goal, across one of those links.
    pub onward: u64,
}

/// They are in the order of `onward`.
pub(super) fn shortcuts(graph: &MazeGraph, walks: &Walks, goals: &Destination) -> Vec<Shortcut> {
    let Some(links) = graph.links else {
        return Vec::new();
    };
    let maze = graph.maze;
    let may_be_open = |window: Window| window.only_cell().is_none_or(|cell| maze.is_open(cell));
    let usable = links
        .bundles
        .iter()
        .filter(|bundle| may_be_open(bundle.from) && may_be_open(bundle.to));
    // Each bundle, with a bound on the weight from its far end.
    let mut pending: Vec<_> = usable
        .map(|bundle| (bundle, walks.bound_from_window(bundle.to, goals)))
        .collect();
    let total = |&(bundle, beyond): &(&Bundle, u64)| {
        graph.link_weight(bundle.least_length, maze.terrain.cheapest()) + beyond
    };

    // Dijkstra's search over the bundles, backwards from the goals.
    let mut shortcuts = Vec::new();
    while let Some(index) = (0..pending.len()).min_by_key(|&index| total(&pending[index])) {
        let settled = pending.swap_remove(index);
        let (window, onward) = (settled.0.from, total(&settled));
        // Leave out a link if walking from its start, to a goal or a better link, promises as much.
        let by_link =
            |other: &Shortcut| walks.bound_from_window(window, &other.entrance) + other.onward;
        let on_foot = shortcuts
            .iter()
            .map(by_link)
            .fold(walks.bound_from_window(window, goals), u64::min);
        if window.only_cell().is_some() && onward >= on_foot {
            continue;
        }
        let entrance = walks.anywhere_in(window);
        for (other, beyond) in &mut pending {
            *beyond = (*beyond).min(walks.bound_from_window(other.to, &entrance) + onward);
        }
        shortcuts.push(Shortcut { entrance, onward });
    }
    shortcuts
}
