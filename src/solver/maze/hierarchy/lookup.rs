//! A hierarchy, used for a maze that is nearly the plain one that it was made for.
//!
//! Cells that are closed or costlier make no route cheaper, so a route that keeps off them is still a
//! cheapest. Links, and cells that are opened or cheaper, are crossed by way of `Portals`.

use std::sync::Arc;

use super::graph::{Hierarchy, UNREACHED};
use super::portals::LazyPortals;
use crate::solver::grid::{Leg, Route, Window};
use crate::solver::maze::data::{Links, Maze, Moves};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::Network;
use crate::solver::maze::search::Labels;
use crate::solver::{Cell, Result, Work, WorkLimit};

/// With more windows, it is quicker to follow each step of a route than to compare its legs with them.
const MOST_WINDOWS: usize = 16;
const MOST_EASED: usize = 64;
/// Among more goals than this, and so many more for each step to them, a search finds one sooner.
const MOST_GOALS: usize = 64;
const MORE_GOALS_FOR_A_STEP: usize = 8;

/// What a lookup says of a route or a weight.
pub(in crate::solver::maze) enum LookedUp<T> {
    Found(T),
    Unreachable,
    /// It takes a search.
    Unknown,
}

/// Clones share the hierarchy and the portals.
#[derive(Clone)]
pub(in crate::solver::maze) struct Lookup {
    pub(super) hierarchy: Arc<Hierarchy>,
    /// What the hierarchy takes each open cell to cost.
    pub(super) ground: f64,
    /// Each step that is not as the hierarchy takes it has both its ends in one of these.
    pub(super) differences: Vec<Window>,
    /// The cells that are open and were not, or that cost less than the ground.
    pub(super) eased: Vec<Cell>,
    links: Option<Arc<Links>>,
    /// `None` if there are neither of those.
    portals: Option<Arc<LazyPortals>>,
}

impl Lookup {
    /// The most memory that `new` takes.
    pub fn most_bytes(maze: &Maze, moves: Moves) -> usize {
        match moves {
            Moves::Octile => Hierarchy::most_bytes(&maze.open),
            _ => 0,
        }
    }

    /// `None` unless the moves are octile, the maze is nearly plain, and its hierarchy fits in `room` bytes.
    pub fn new(maze: &Maze, moves: Moves, room: usize, work: &WorkLimit) -> Result<Option<Self>> {
        let ground = maze.usual_cost();
        let Some(uneven) = maze.uneven_cells(ground).filter(|_| moves == Moves::Octile) else {
            return Ok(None);
        };
        let Some(hierarchy) = Hierarchy::new(&maze.open, room, work)? else {
            return Ok(None);
        };
        let plain = Self {
            hierarchy: Arc::new(hierarchy),
            ground,
            differences: Vec::new(),
            eased: Vec::new(),
            links: None,
            portals: None,
        };
        let changed = Window::clusters(&uneven, MOST_WINDOWS / 2);
        Ok(plain.following(maze, maze.links.as_ref(), &changed, uneven))
    }

    /// The same for `maze` and `links`, which differ from its own only within `changed`. Among `maybe_eased` is
    /// each cell that has got easier. `None` if too many have.
    pub fn following(
        mut self,
        maze: &Maze,
        links: Option<&Arc<Links>>,
        changed: &[Window],
        maybe_eased: impl IntoIterator<Item = Cell>,
    ) -> Option<Self> {
        if changed.is_empty() && links.map(Arc::as_ptr) == self.links.as_ref().map(Arc::as_ptr) {
            return Some(self);
        }
        for window in changed.iter().map(|window| window.with_border(maze.size())) {
            if self.differences.len() == MOST_WINDOWS {
                self.differences = vec![Window::whole(maze.size())];
                break;
            }
            if !self
                .differences
                .iter()
                .any(|known| known.union(window) == *known)
            {
                self.differences.push(window);
            }
        }
        let is_eased = |cell: &Cell| {
            let cost = maze.cost_at(*cell);
            cost.is_some_and(|cost| cost < self.ground || !self.hierarchy.open().get(*cell))
        };
        let candidates = std::mem::take(&mut self.eased)
            .into_iter()
            .chain(maybe_eased);
        for cell in candidates.filter(is_eased) {
            if !self.eased.contains(&cell) {
                self.eased.push(cell);
            }
            if self.eased.len() > MOST_EASED {
                return None;
            }
        }
        self.links = links.cloned();
        self.portals = (links.is_some() || !self.eased.is_empty()).then(Arc::default);
        Some(self)
    }

    pub fn byte_count(&self) -> usize {
        let portals = self
            .portals
            .as_ref()
            .map(|_| LazyPortals::most_bytes(&self.hierarchy));
        self.hierarchy.byte_count() + portals.unwrap_or(0)
    }

    /// A cheapest route with its cost, in the `network` that it has followed.
    pub fn cheapest(
        &self,
        network: Network,
        start: Cell,
        goals: &GoalSet,
        labels: &mut Labels,
        work: &WorkLimit,
    ) -> Result<LookedUp<Route>> {
        if goals.contains(start) {
            return Ok(LookedUp::Found(Route::starting_at(start).costing(0.0)));
        }
        let (down, across) = goals.window().gap_to(start);
        let most_goals = MOST_GOALS + MORE_GOALS_FOR_A_STEP * down.max(across);
        let was_open = |cell: &Cell| self.hierarchy.open().get(*cell);
        let rim = goals.rim(network.maze).filter(was_open);
        let rim: Vec<Cell> = rim.take(most_goals + 1).collect();
        if rim.len() > most_goals {
            return Ok(LookedUp::Unknown);
        }
        let direct = match was_open(&start) {
            true => self.hierarchy.cheapest(start, &rim, labels, work)?,
            false => None,
        };
        if let Some(portals) = &self.portals {
            let to_beat = direct.as_ref().map_or(UNREACHED, |&(_, weight)| weight);
            let trip = Trip {
                start,
                goals,
                rim: &rim,
            };
            match portals.cheaper_route(self, network, trip, to_beat, labels, work)? {
                LookedUp::Found(route) => return Ok(LookedUp::Found(self.priced(network, route))),
                LookedUp::Unknown => return Ok(LookedUp::Unknown),
                LookedUp::Unreachable => {}
            }
        }
        Ok(match direct {
            None => LookedUp::Unreachable,
            Some((route, _)) if self.still_holds(network, &route, work)? => {
                LookedUp::Found(self.priced(network, route))
            }
            Some(_) => LookedUp::Unknown,
        })
    }

    /// Whether a route of the hierarchy is still open, and no costlier.
    pub(super) fn still_holds(
        &self,
        network: Network,
        route: &Route,
        work: &WorkLimit,
    ) -> Result<bool> {
        if self.differences.is_empty() {
            return Ok(true);
        }
        work.spend(Work(3) * route.legs().len() * self.differences.len())?;
        let (maze, steps) = (network.maze, network.steps());
        let may_cost_more = maze.terrain.costliest() > self.ground;
        let is_usual = |cell| maze.cost_at(cell).is_some_and(|cost| cost <= self.ground);
        let holds = |(from, leg): (Cell, Leg)| {
            !self.may_differ(from, leg)
                || steps.allows(from, leg) && (!may_cost_more || leg.cells_from(from).all(is_usual))
        };
        Ok(route.placed_legs().all(holds))
    }

    #[inline]
    fn may_differ(&self, from: Cell, leg: Leg) -> bool {
        let to = from.advance(leg.direction, leg.steps as usize);
        self.differences
            .iter()
            .any(|window| window.may_meet_line(from, to))
    }

    fn priced(&self, network: Network, route: Route) -> Route {
        let is_usual = |from, leg| !self.may_differ(from, leg);
        let cost = network
            .maze
            .cost_over(&route, Moves::Octile, self.ground, is_usual);
        route.costing(cost)
    }
}

/// The ends of a route.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub start: Cell,
    pub goals: &'a GoalSet,
    /// The goals at which a walk in the hierarchy's grid may arrive.
    pub rim: &'a [Cell],
}
