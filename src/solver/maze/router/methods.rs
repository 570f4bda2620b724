//! Picking the method for one route, and running it.

use super::Router;
use crate::solver::grid::Route;
use crate::solver::maze::data::{Difference, Moves};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::heuristic::{Heuristic, Landmarks, Openings, perimeter_area};
use crate::solver::maze::jump::JumpSearch;
use crate::solver::maze::preparation::Preparation;
use crate::solver::maze::search::{Dijkstra, Labels, Visit};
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
    pub(super) fn can_jump(&self) -> bool {
        self.world.network().plain_ground().is_some()
    }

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
        let is_too_far = on_open_ground > max_cost && self.links().is_none();
        if is_too_far || self.known_to_reach(start, goals) == Some(false) {
            return Ok(None);
        }

        let spent_before = work.spent();
        let route = match goals.window().only_cell() {
            Some(goal) if self.can_jump() => self.on_plain_ground(start, goal, max_cost, work)?,
            _ => self.by_a_star(start, goals, max_cost, work)?,
        };
        let Some(route) = route else {
            return Ok(None);
        };
        work.spend(WORK_FOR_A_STEP * route.steps())?;
        if self.difference != Difference::Easier {
            self.work_on_routes += work.spent() - spent_before;
        }
        Ok(Some(self.finished(route)).filter(|route| route.cost() <= max_cost))
    }

    fn on_plain_ground(
        &mut self,
        start: Cell,
        goal: Cell,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let mut labels = self.take_labels();
        let preparation = &self.preparation;
        if let Some(hierarchy) = &preparation.hierarchy {
            let route = hierarchy.cheapest(start, goal, &mut labels, work)?;
            // New walls make no route cheaper, so one that they leave open is still a cheapest.
            let is_blocked = |route: &Route| {
                !Moves::Octile.allows_legs(&self.view().places().open, start, route.legs())
            };
            if !(preparation.predates_edits && route.as_ref().is_some_and(is_blocked)) {
                self.labels = Some(labels);
                return Ok(route);
            }
        }
        self.by_jumps(start, goal, max_cost, labels, work)
    }

    fn by_jumps(
        &mut self,
        start: Cell,
        goal: Cell,
        max_cost: f64,
        labels: Labels,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let ground = self
            .world
            .network()
            .plain_ground()
            .expect("the router can jump");
        work.spend(ground.maze().work_for_columns())?;
        let Preparation {
            landmarks,
            jumps_without_landmarks,
            skippable,
            ..
        } = &mut self.preparation;
        let landmarks = landmarks.as_ref().filter(|_| !*jumps_without_landmarks);
        let mut search = JumpSearch::new(ground, labels, skippable.take(), self.work_on_jumps);
        search.max_cost = max_cost;
        let spent_before = work.spent();
        let route = search.cheapest(start, goal, landmarks, work);
        self.work_on_jumps += work.spent() - spent_before;
        *skippable = search.skippable;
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
        let bundles = self.links().map_or(0, |links| links.bundles.len());
        work.spend(WORK_FOR_TWO_BUNDLES * bundles * bundles)?;
        let mut search = Dijkstra::new(self.take_labels());
        let graph = MazeGraph::new(self.world.network());
        let (landmarks, openings) = self.landmarks_for(start, goals);
        let area = landmarks.and_then(|_| perimeter_area(start, goals));
        let heuristic = Heuristic::new(&graph, goals, landmarks, &openings, area, work)?;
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

    /// Those that it was given still serve after its edits have eased a few places, if the route is long
    /// enough to repay finding those.
    fn landmarks_for(&self, start: Cell, goals: &GoalSet) -> (Option<&Landmarks>, Openings) {
        const MOST_EASED: usize = 400;
        let (down, across) = goals.window().gap_to(start);
        if self.preparation.landmarks.is_none()
            && let Some(given) = &self.given.landmarks
            && self.links().is_none()
            && self.view().touched_places() <= (down + across).pow(2)
            && let Some(eased) = self.view().eased_places(MOST_EASED)
            && let Some(openings) = Openings::around(eased, self.view().places().size())
        {
            return (Some(given), openings);
        }
        (self.preparation.landmarks.as_ref(), Openings::default())
    }

    pub(super) fn finished(&self, mut route: Route) -> Route {
        let (maze, moves) = (self.view().places(), self.world.moves);
        // Only on plain ground do the same steps cost the same in any order.
        if self.straightens
            && route.links().next().is_none()
            && let Some(ground) = PlainGround::of(maze, moves)
        {
            route = straighten(&route, ground);
        }
        let cost = maze.cost_of(&route, moves);
        route.costing(cost)
    }
}
