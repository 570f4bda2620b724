//! Routes that take steps which the hierarchy does not know: across links, or into, out of or past eased cells.
//!
//! The ends of those steps are the portals. A cheapest route is made of such steps, and of the hierarchy's
//! routes between them. So it is found by a search over the portals alone.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::buckets::Buckets;
use super::graph::{Hierarchy, UNREACHED, distance};
use super::lookup::{LookedUp, Lookup, Trip};
use crate::solver::grid::{Route, Window};
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::heuristic::open_ground_weight;
use crate::solver::maze::search::{Graph, Labels};
use crate::solver::maze::weights::{OCTILE_WEIGHTS, octile_steps};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

const MOST_PORTALS: usize = 160;
/// Joining so many pairs of portals takes about as long as one search.
const PAIRS_FOR_A_SEARCH: usize = 400;

/// Portals that are joined once enough routes have needed them.
#[derive(Default)]
pub(super) struct LazyPortals {
    /// `None` if there are too many.
    cells: OnceLock<Option<Vec<Cell>>>,
    joined: OnceLock<Portals>,
    routes_without: AtomicUsize,
}

impl LazyPortals {
    pub fn most_bytes(hierarchy: &Hierarchy) -> usize {
        let for_a_portal = MOST_PORTALS * size_of::<u64>() + hierarchy.node_count().min(200) * 16;
        MOST_PORTALS * for_a_portal + hierarchy.node_count() * size_of::<u32>()
    }

    /// A cheapest route, if that passes a portal and weighs less than `to_beat` does in the hierarchy.
    pub fn cheaper_route(
        &self,
        lookup: &Lookup,
        network: Network,
        trip: Trip,
        to_beat: u64,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<LookedUp<Route>> {
        let Some(cells) = self
            .cells
            .get_or_init(|| portal_cells(lookup, network, Vec::new()))
        else {
            return Ok(LookedUp::Unknown);
        };
        let to_goals =
            |&cell: &Cell| open_ground_weight(trip.goals.window().gap_to(cell), OCTILE_WEIGHTS);
        let to_first = cells.iter().map(|&cell| distance(trip.start, cell)).min();
        let on_open_ground = to_first.zip(cells.iter().map(to_goals).min());
        if on_open_ground.is_none_or(|(to_first, from_last)| to_first + from_last >= to_beat) {
            return Ok(LookedUp::Unreachable);
        }
        let portals = match self.joined.get() {
            Some(portals) => portals,
            None if self.routes_without.fetch_add(1, Relaxed)
                < cells.len().pow(2) / PAIRS_FOR_A_SEARCH =>
            {
                return Ok(LookedUp::Unknown);
            }
            None => {
                let portals = Portals::join(
                    lookup,
                    &MazeGraph::new(network),
                    cells.clone(),
                    labels,
                    work,
                )?;
                self.joined.get_or_init(|| portals)
            }
        };
        portals.cheaper_route(lookup, network, trip, to_beat, labels, work)
    }
}

/// The portals and `more` cells, sorted. `None` if they are too many.
pub(super) fn portal_cells(
    lookup: &Lookup,
    network: Network,
    more: Vec<Cell>,
) -> Option<Vec<Cell>> {
    let Network { maze, links, .. } = network;
    let links = links.map_or(&[][..], |links| &links.given);
    if links.len() > MOST_PORTALS {
        return None;
    }
    let around = |&cell: &Cell| Window::of(cell).with_border(maze.size()).cells();
    let mut cells: Vec<Cell> = lookup.eased.iter().flat_map(around).collect();
    cells.extend(links.iter().flat_map(|link| [link.from, link.to]));
    cells.retain(|&cell| maze.is_open(cell));
    cells.extend(more);
    cells.sort_unstable();
    cells.dedup();
    (cells.len() <= MOST_PORTALS).then_some(cells)
}

/// Its weights are those of the maze's graph.
pub(super) struct Portals {
    pub cells: Vec<Cell>,
    buckets: Buckets,
    /// The weights of a straight and a diagonal step on the hierarchy's ground.
    ground: [u64; 2],
    /// A row for each portal, of the weight of one hop to each other.
    hops: Vec<u64>,
    /// The hops that are no route of the hierarchy, by their place in `hops`. Later ones replace earlier ones.
    crossings: Vec<(usize, Crossing)>,
}

#[derive(Clone, Copy)]
enum Crossing {
    Step(Direction),
    Link { length: f64 },
}

impl Portals {
    pub fn join(
        lookup: &Lookup,
        graph: &MazeGraph,
        cells: Vec<Cell>,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Self> {
        let targets = cells.iter().map(|&cell| vec![cell]).collect();
        let mut portals = Self {
            buckets: Buckets::new(&lookup.hierarchy, targets, labels, work)?,
            ground: graph.weights_of(lookup.ground),
            hops: Vec::new(),
            crossings: Vec::new(),
            cells,
        };
        for from in portals.cells.clone() {
            let row_start = portals.hops.len();
            let walks = portals.walks(lookup, &[from], |cell| cell == from, labels, work)?;
            portals.hops.extend(walks);
            if !graph.maze.is_open(from) {
                continue;
            }
            let index = graph.size().index(from);
            let weights = graph.weights_from(index);
            let step = |way: Direction| (from.step(way), weights[way.side()], Crossing::Step(way));
            let links = graph.links_from(index);
            let links = links.map(|link| {
                (
                    link.far_end,
                    link.weight,
                    Crossing::Link {
                        length: link.length,
                    },
                )
            });
            for (to, weight, crossing) in graph.successors(from).map(step).chain(links) {
                if let Ok(to) = portals.cells.binary_search(&to)
                    && weight < portals.hops[row_start + to]
                {
                    portals.hops[row_start + to] = weight;
                    portals.crossings.push((row_start + to, crossing));
                }
            }
        }
        Ok(portals)
    }

    /// A weight in the hierarchy, as one in the graph.
    #[inline]
    pub fn converted(&self, weight: u64) -> u64 {
        if weight == UNREACHED {
            return UNREACHED;
        }
        let [straight, diagonal] = octile_steps(weight);
        straight * self.ground[0] + diagonal * self.ground[1]
    }

    /// For each portal, the weight of the hierarchy's route between it and an end, which it may be a cell of.
    pub fn walks(
        &self,
        lookup: &Lookup,
        rim: &[Cell],
        is_end: impl Fn(Cell) -> bool,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<Vec<u64>> {
        if self.cells.is_empty() {
            return Ok(Vec::new());
        }
        let mut weights = self
            .buckets
            .weights_from(&lookup.hierarchy, rim, labels, work)?;
        for (weight, &cell) in weights.iter_mut().zip(&self.cells) {
            *weight = if is_end(cell) {
                0
            } else {
                self.converted(*weight)
            };
        }
        Ok(weights)
    }

    /// Dijkstra's search, which lowers `weights` to what hops can make them. Returns the portal before each.
    pub fn spread(
        &self,
        weights: &mut [u64],
        is_reversed: bool,
        work: &WorkLimit,
    ) -> Result<Vec<Option<usize>>> {
        let count = self.cells.len();
        work.spend(Work(2) * count * count)?;
        let mut earlier = vec![None; count];
        let mut pending: Vec<usize> = (0..count).collect();
        while let Some(place) = (0..pending.len()).min_by_key(|&place| weights[pending[place]]) {
            let settled = pending.swap_remove(place);
            for &next in &pending {
                let (from, to) = if is_reversed {
                    (next, settled)
                } else {
                    (settled, next)
                };
                let onward = weights[settled].saturating_add(self.hops[from * count + to]);
                if onward < weights[next] {
                    (weights[next], earlier[next]) = (onward, Some(settled));
                }
            }
        }
        Ok(earlier)
    }

    fn cheaper_route(
        &self,
        lookup: &Lookup,
        network: Network,
        trip: Trip,
        to_beat: u64,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<LookedUp<Route>> {
        let Trip { start, goals, rim } = trip;
        let mut from_start = self.walks(lookup, &[start], |cell| cell == start, labels, work)?;
        let to_goals = self.walks(lookup, rim, |cell| goals.contains(cell), labels, work)?;
        let earlier = self.spread(&mut from_start, false, work)?;
        let total = |portal: usize| from_start[portal].saturating_add(to_goals[portal]);
        let last = (0..self.cells.len()).min_by_key(|&portal| total(portal));
        let Some(last) = last.filter(|&last| total(last) < self.converted(to_beat)) else {
            return Ok(LookedUp::Unreachable);
        };
        let mut chain: Vec<usize> =
            std::iter::successors(Some(last), |&portal| earlier[portal]).collect();
        chain.reverse();

        let mut route = Route::starting_at(start);
        let mut walk = |route: &mut Route, from: Cell, to: &[Cell]| -> Result<bool> {
            let (part, _) =
                (lookup.hierarchy.cheapest(from, to, labels, work)?).expect("it has a weight");
            route.follow(part.legs().iter().copied());
            lookup.still_holds(network, &part, work)
        };
        let first = self.cells[chain[0]];
        let mut holds = first == start || walk(&mut route, start, &[first])?;
        for &[from, to] in chain.array_windows() {
            let hop = from * self.cells.len() + to;
            match self.crossings.iter().rfind(|&&(place, _)| place == hop) {
                Some(&(_, Crossing::Step(direction))) => route.extend(direction, 1),
                Some(&(_, Crossing::Link { length })) => route.take_link(self.cells[to], length),
                None => holds &= walk(&mut route, self.cells[from], &[self.cells[to]])?,
            }
        }
        holds &= to_goals[last] == 0 || walk(&mut route, self.cells[last], rim)?;
        Ok(if holds {
            LookedUp::Found(route)
        } else {
            LookedUp::Unknown
        })
    }
}
