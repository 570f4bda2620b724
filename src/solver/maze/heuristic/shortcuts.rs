//! The ways that may lead to a goal sooner than the landmarks say that walking does.
//!
//! A bundle of links is one. So is each window around the cells that have been opened or made cheaper since the
//! landmarks were measured, which is taken to cost nothing to cross.

use super::walk::{Destination, Walks};
use crate::solver::grid::Window;
use crate::solver::maze::graph::MazeGraph;

pub(super) struct Shortcut {
    pub entrance: Destination,
    /// A lower bound on the weight from there to a goal, by this way.
    pub onward: u64,
    /// Whether it is such a window, within which the landmarks say nothing.
    pub is_opening: bool,
}

/// A shortcut whose `onward` is not final yet.
struct Pending {
    from: Window,
    to: Window,
    /// The least weight of crossing it, which is 0 only for an opening.
    toll: u64,
    /// A bound on the weight from its far end.
    beyond: u64,
}

/// They are in the order of `onward`.
pub(super) fn shortcuts(graph: &MazeGraph, walks: &Walks, goals: &Destination) -> Vec<Shortcut> {
    let maze = graph.maze;
    let may_be_open = |window: Window| window.only_cell().is_none_or(|cell| maze.is_open(cell));
    let bundles = graph.links.iter().flat_map(|links| &links.bundles);
    let by_links = bundles
        .filter(|bundle| may_be_open(bundle.from) && may_be_open(bundle.to))
        .map(|bundle| {
            let toll = graph.link_weight(bundle.least_length, maze.terrain.cheapest());
            (bundle.from, bundle.to, toll)
        });
    let openings = walks.openings().iter().map(|&window| (window, window, 0));
    let mut pending: Vec<_> = by_links
        .chain(openings)
        .map(|(from, to, toll)| Pending {
            from,
            to,
            toll,
            beyond: walks.bound_from_window(to, goals),
        })
        .collect();

    // Dijkstra's search over them, backwards from the goals.
    let mut shortcuts = Vec::new();
    let total = |way: &Pending| way.toll + way.beyond;
    while let Some(index) = (0..pending.len()).min_by_key(|&index| total(&pending[index])) {
        let settled = pending.swap_remove(index);
        let (window, onward, is_opening) = (settled.from, total(&settled), settled.toll == 0);
        // Leave out a link if walking from its start, to a goal or a better link, promises as much.
        let by_other =
            |other: &Shortcut| walks.bound_from_window(window, &other.entrance) + other.onward;
        let on_foot = || {
            let by_others = shortcuts.iter().map(by_other);
            by_others.fold(walks.bound_from_window(window, goals), u64::min)
        };
        if !is_opening
            && window.only_cell().is_some_and(|cell| walks.knows(cell))
            && onward >= on_foot()
        {
            continue;
        }
        let entrance = walks.anywhere_in(window);
        for other in &mut pending {
            other.beyond = other
                .beyond
                .min(walks.bound_from_window(other.to, &entrance) + onward);
        }
        shortcuts.push(Shortcut {
            entrance,
            onward,
            is_opening,
        });
    }
    shortcuts
}
