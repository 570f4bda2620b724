//! Picking the method for one route, and running it.

use super::Router;
use crate::solver::grid::Route;
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::heuristic::{Heuristic, Landmarks, perimeter_area};
use crate::solver::maze::hierarchy::LookedUp;
use crate::solver::maze::jump::{AmongStops, JumpSearch, OneGoal, Stops};
use crate::solver::maze::preparation::Preparation;
use crate::solver::maze::search::{Dijkstra, Visit};
use crate::solver::maze::steps::PlainGround;
use crate::solver::maze::straighten::straighten;
use crate::solver::{Cell, Result, Work, WorkLimit};

/// Bounding what one bundle of links may save, for each other bundle.
const WORK_FOR_TWO_BUNDLES: Work = Work(10);
/// Tracing one step of a route back, and straightening it.
const WORK_FOR_A_STEP: Work = Work(15);
/// A route may pass its highest cost by this share, as 0.1 + 0.2 does 0.3.
const ROUNDING: f64 = 1e-9;

impl Router<'_> {
    /// A cheapest route from `start`, which is open, to any of `goals`.
    pub(super) fn cheapest(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        max_cost: Option<f64>,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let max_cost = max_cost.map_or(f64::INFINITY, |cost| cost * (1.0 + ROUNDING));
        let (down, across) = goals.window().gap_to(start);
        let on_open_ground = down.max(across) as f64 * self.view().places().terrain.cheapest();
        if on_open_ground > max_cost && self.links().is_none() {
            return Ok(None);
        }
        let spent_before = work.spent();
        let route = match self.by_lookup(start, goals, work)? {
            LookedUp::Found(route) => Some(self.straightened(route, work)?),
            LookedUp::Unreachable => None,
            LookedUp::Unknown if self.known_to_reach(start, goals) == Some(false) => None,
            LookedUp::Unknown => self.by_a_search(start, goals, max_cost, work)?,
        };
        if route.is_some() && self.view().eased_places().is_some() {
            self.work_on_routes += work.spent() - spent_before;
        }
        Ok(route.filter(|route| route.cost() <= max_cost))
    }

    fn by_lookup(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        work: &WorkLimit,
    ) -> Result<LookedUp<Route>> {
        if self.preparation.lookup.is_some() && self.labels.is_none() {
            self.labels = Some(self.take_labels());
        }
        match (&self.preparation.lookup, &mut self.labels) {
            (Some(lookup), Some(labels)) => {
                lookup.cheapest(self.world.network(), start, goals, labels, work)
            }
            _ => Ok(LookedUp::Unknown),
        }
    }

    fn by_a_search(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let spent_before = work.spent();
        let is_plain = self.world.network().plain_ground().is_some();
        let (route, has_jumped) = match goals.window().only_cell() {
            _ if goals.contains(start) => (Some(Route::starting_at(start)), false),
            Some(goal) if is_plain => (self.by_jumps(start, goal, max_cost, work)?, true),
            _ if self.has_stops_for(start, goals, work)? => {
                (self.among_stops(start, goals, max_cost, work)?, true)
            }
            _ => (self.by_a_star(start, goals, max_cost, work)?, false),
        };
        self.work_on_searches += work.spent() - spent_before;
        let Some(route) = route else {
            return Ok(None);
        };
        work.spend(WORK_FOR_A_STEP * route.steps())?;
        let route = self.priced(route);
        // Among costs or edges, A* leaves few turns that could go.
        Ok(Some(
            match has_jumped || PlainGround::of(self.view().places(), self.world.moves).is_some() {
                true => self.straightened(route, work)?,
                false => route,
            },
        ))
    }

    fn by_jumps(
        &mut self,
        start: Cell,
        goal: Cell,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        work.spend(self.view().places().work_for_columns())?;
        let labels = self.take_labels();
        let ground = self
            .world
            .network()
            .plain_ground()
            .expect("the router can jump");
        let preparation = &self.preparation;
        let landmarks = preparation
            .true_landmarks()
            .filter(|_| !preparation.jumps_without_landmarks);
        let mut search = JumpSearch::new(OneGoal::new(ground, goal, landmarks), labels);
        let skippable = &mut self.preparation.skippable;
        let route = search.cheapest(start, max_cost, skippable, self.work_on_searches, work);
        self.labels = Some(search.labels);
        route
    }

    /// It looks for them once that would take less than this search and the earlier ones.
    fn has_stops_for(&mut self, start: Cell, goals: &GoalSet, work: &WorkLimit) -> Result<bool> {
        let (down, across) = goals.window().gap_to(start);
        let likely_work = Work::CELL * down.max(across).pow(2) / 4;
        let network = self.world.network();
        if self.stops.is_none() && self.work_on_searches + likely_work >= Stops::work(network.maze)
        {
            self.stops = Some(Stops::find(network, work)?);
        }
        Ok(matches!(self.stops, Some(Some(_))))
    }

    fn among_stops(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let labels = self.take_labels();
        let graph = MazeGraph::new(self.world.network());
        let Preparation {
            landmarks,
            jumps_without_landmarks,
            skippable,
            ..
        } = &mut self.preparation;
        let landmarks = landmarks
            .as_ref()
            .filter(|landmarks| !*jumps_without_landmarks && repay(landmarks, start, goals));
        let heuristic = heuristic(&graph, goals, landmarks, None, work)?;
        let stops = self
            .stops
            .as_mut()
            .and_then(Option::as_mut)
            .expect("they have been found");
        let mut search = JumpSearch::new(AmongStops::new(&graph, stops, goals, &heuristic), labels);
        let route = search.cheapest(start, max_cost, skippable, self.work_on_searches, work);
        self.labels = Some(search.labels);
        route
    }

    fn by_a_star(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let mut search = Dijkstra::new(self.take_labels());
        let graph = MazeGraph::new(self.world.network());
        let landmarks = self
            .preparation
            .landmarks
            .as_ref()
            .filter(|landmarks| repay(landmarks, start, goals));
        let area = landmarks.and_then(|_| perimeter_area(start, goals));
        let heuristic = heuristic(&graph, goals, landmarks, area, work)?;
        let max_weight = graph.weight_within(max_cost);
        let visit = |cell, weight| {
            let is_too_far = max_weight < u64::MAX && weight + heuristic.at(cell) > max_weight;
            if is_too_far || goals.contains(cell) {
                Visit::Stop
            } else {
                Visit::Expand
            }
        };
        let end =
            search.search_with_heuristic(&graph, start, |cell| heuristic.at(cell), work, visit)?;
        let route = end
            .filter(|&end| goals.contains(end))
            .map(|end| search.route_to(&graph, end));
        self.labels = Some(search.into_labels());
        Ok(route)
    }

    pub(super) fn priced(&self, route: Route) -> Route {
        let cost = self.view().places().cost_of(&route, self.world.moves);
        route.costing(cost)
    }

    pub(super) fn straightened(&self, route: Route, work: &WorkLimit) -> Result<Route> {
        if !self.straightens {
            return Ok(route);
        }
        work.spend(WORK_FOR_A_STEP * route.corner_count())?;
        Ok(straighten(&route, self.world.network()))
    }
}

/// A short route would not repay looking at the cells that they do not know.
fn repay(landmarks: &Landmarks, start: Cell, goals: &GoalSet) -> bool {
    let (down, across) = goals.window().gap_to(start);
    landmarks.unknown_cells() <= (down + across).pow(2)
}

fn heuristic<'a>(
    graph: &MazeGraph<'a>,
    goals: &GoalSet,
    landmarks: Option<&'a Landmarks>,
    perimeter_area: Option<usize>,
    work: &WorkLimit,
) -> Result<Heuristic<'a>> {
    let bundles = graph.links.map_or(0, |links| links.bundles.len());
    work.spend(WORK_FOR_TWO_BUNDLES * bundles * bundles)?;
    Heuristic::new(graph, goals, landmarks, perimeter_area, work)
}
