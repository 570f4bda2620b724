//! A router's answers to a `Query`: its goals, its obstacle and its partial route.

use super::{Router, WORK_TO_START};
use crate::solver::grid::{Route, work_to_connect};
use crate::solver::maze::any_angle::pull_taut;
use crate::solver::maze::data::{Difference, Maze, Moves};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::query::{Goals, Obstacle, Query, RouteOutcome};
use crate::solver::maze::reach::{nearest, reaches_any};
use crate::solver::maze::search::{Dijkstra, Visit};
use crate::solver::maze::steps::PlainGround;
use crate::solver::{Cell, Result, Stop, Work, WorkLimit};

/// Sorting a goal, and looking at each place that is in range of one.
const WORK_FOR_A_GOAL: Work = Work(80);
const WORK_FOR_A_PLACE: Work = Work(20);

/// About the most that one route takes, which is when its search covers the whole maze.
pub(crate) fn most_work_to_route(maze: &Maze, moves: Moves, has_one_goal: bool) -> Work {
    let is_jumping = has_one_goal && PlainGround::of(maze, moves).is_some() && maze.links.is_none();
    let for_a_cell = Work(if is_jumping { 40 } else { 100 });
    (for_a_cell * maze.size().cells()).max(work_to_connect(maze.size()))
}

impl Maze {
    /// Whether there is a way from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// If either lies outside the maze, or the call is cancelled.
    pub fn reachable(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        stop: &impl Stop,
    ) -> Result<bool> {
        let query = Query::between(start, goal);
        Ok(self.router(moves).obstacle(&query, stop)?.is_none())
    }
}

impl Router<'_> {
    /// A cheapest route, if there is one. [`Router::answer`] takes more options.
    ///
    /// # Errors
    ///
    /// If `start` or `goal` lies outside the maze, or the call is cancelled.
    pub fn route(&mut self, start: Cell, goal: Cell, stop: &impl Stop) -> Result<Option<Route>> {
        Ok(self.answer(&Query::between(start, goal), stop)?.route)
    }

    /// What keeps the unit from all of its goals, or `None` if it can reach one. It finds no route: a
    /// prepared maze looks the answer up, and any other takes one quick pass.
    ///
    /// # Errors
    ///
    /// As [`Router::answer`].
    pub fn obstacle(&mut self, query: &Query, stop: &impl Stop) -> Result<Option<Obstacle>> {
        let work = &*stop.to_work_limit();
        let goals = match self.set_up(query, work)? {
            Ok(goals) => goals,
            Err(obstacle) => return Ok(Some(obstacle)),
        };
        let has_a_quick_pass = self.world.network().steps().squares().is_some()
            && work.has_room_for(work_to_connect(self.view().places().size()));
        let is_joined = match self.known_to_reach(query.start, &goals) {
            Some(is_joined) => Some(is_joined),
            None if has_a_quick_pass && self.is_far_reaching(query.max_cost) => {
                Some(self.reaches_by_a_pass(query.start, &goals, work)?)
            }
            None => None,
        };
        let is_reached = match (is_joined, query.max_cost) {
            (Some(false), _) => false,
            (Some(true), None) => true,
            // Only a search can keep to the cells that are near.
            _ => self
                .cheapest(query.start, &goals, query.max_cost, work)?
                .is_some(),
        };
        Ok((!is_reached).then_some(query.failure()))
    }

    /// A cheapest route, or the reason that there is none.
    ///
    /// # Errors
    ///
    /// If the query has no goal, a cell outside the maze or a range over 64, or if the call is
    /// stopped.
    pub fn answer(&mut self, query: &Query, stop: &impl Stop) -> Result<RouteOutcome> {
        self.solve(query, false, &stop.to_work_limit())
    }

    /// As `answer`, for a query that has its router to itself.
    pub(crate) fn answer_alone(&mut self, query: &Query, work: &WorkLimit) -> Result<RouteOutcome> {
        self.solve(query, true, work)
    }

    pub(super) fn solve(
        &mut self,
        query: &Query,
        is_alone: bool,
        work: &WorkLimit,
    ) -> Result<RouteOutcome> {
        let obstacle = match self.set_up(query, work)? {
            Err(obstacle) => obstacle,
            Ok(goals) => match self.cheapest_unless_hopeless(query, &goals, is_alone, work)? {
                None => query.failure(),
                Some(route) => return Ok(self.arrival(query, self.finished(route, work)?)),
            },
        };
        let route = match query.goals {
            Goals::One {
                goal,
                allow_partial: true,
            } if obstacle != Obstacle::StartBlocked => match query.max_cost {
                Some(max_cost) => self.partial_route_within(query.start, goal, max_cost, work)?,
                None => self.partial_route(query.start, goal, work)?,
            },
            _ => None,
        };
        Ok(RouteOutcome {
            obstacle: Some(obstacle),
            route: route.map(|route| self.finished(route, work)).transpose()?,
            goal: None,
        })
    }

    fn finished(&self, route: Route, work: &WorkLimit) -> Result<Route> {
        match self.moves {
            Moves::AnyAngle => pull_taut(route, self.view().places(), work),
            _ => Ok(route),
        }
    }

    /// Opens the start if the query asks for that. Returns the places where its route may end, some
    /// of which are open, or else the reason that there is no route.
    fn set_up(
        &mut self,
        query: &Query,
        work: &WorkLimit,
    ) -> Result<std::result::Result<GoalSet, Obstacle>> {
        let goals = query.goals.cells();
        work.spend(WORK_TO_START + WORK_FOR_A_GOAL * goals.len())?;
        query.check(self.view().floor().size(), self.moves)?;
        let start = query
            .leaves_start
            .then(|| (query.start, self.cost_of_opened_start()));
        self.begin_query(start, work)?;

        let places = self.view().places();
        if !places.is_open(query.start) {
            return Ok(Err(Obstacle::StartBlocked));
        }
        let Some(range) = self.range_of(query.within, query.needs_sight) else {
            let open = match *goals {
                [only] => places.is_open(only).then(|| GoalSet::only(only)),
                _ => GoalSet::of(places.open_among(goals)),
            };
            return Ok(open.ok_or(Obstacle::GoalBlocked));
        };
        let in_range = self.places_in_range(goals, range, work)?;
        work.spend(WORK_FOR_A_PLACE * in_range.as_ref().map_or(0, GoalSet::count))?;
        let has_open_place = |goals: &GoalSet| goals.open_cells(places).next().is_some();
        Ok(in_range.filter(has_open_place).ok_or(query.failure()))
    }

    /// A unit of one cell never pays for its start. At the costliest cost, that cell is then no cheaper
    /// than it was when the maze was prepared, so the landmarks still hold. `None` is a cost of 1.
    pub(super) fn cost_of_opened_start(&self) -> Option<f64> {
        let costliest = self.view().floor().terrain.costliest();
        (self.unit().size == 1 && costliest != 1.0).then_some(costliest)
    }

    fn arrival(&self, query: &Query, route: Route) -> RouteOutcome {
        let goal = match (
            query.goals.cells(),
            self.range_of(query.within, query.needs_sight),
        ) {
            (&[only], _) => Some(only),
            (_, None) => Some(route.end()),
            (goals, Some(range)) => {
                let end = route.end();
                goals
                    .iter()
                    .copied()
                    .find(|&goal| self.cell_in_range(goal, end, range).is_some())
            }
        };
        RouteOutcome {
            obstacle: None,
            route: Some(route),
            goal,
        }
    }

    /// Whether there is a route, if the maze's regions tell.
    pub(super) fn known_to_reach(&self, start: Cell, goals: &GoalSet) -> Option<bool> {
        for goal in goals.open_cells(self.view().places()) {
            if self.connects(start, goal)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Whether a route joins these open cells, if that is known without a search.
    pub(super) fn connects(&self, one: Cell, other: Cell) -> Option<bool> {
        // The preparation's regions know nothing of links, and a link may lead only one way.
        let has_links = self.links().is_some();
        let (regions, is_whole) =
            match (self.regions.as_deref(), self.preparation.regions.as_deref()) {
                (Some(own), _) => (own, !has_links),
                (None, Some(shared)) if !has_links => (shared, !self.preparation.predates_edits),
                (None, _) => return None,
            };
        let is_together = regions.of(one) == regions.of(other);
        (is_whole && !self.view().places().edges.has_one_way() || !is_together)
            .then_some(is_together)
    }

    fn reaches_by_a_pass(
        &mut self,
        start: Cell,
        goals: &GoalSet,
        work: &WorkLimit,
    ) -> Result<bool> {
        let spent_before = work.spent();
        let is_reached = reaches_any(self.world.network(), start, goals, work)?;
        if self.difference == Difference::None && self.links().is_none() {
            self.work_on_routes += work.spent() - spent_before;
        }
        Ok(is_reached)
    }

    /// A lone query may be hopeless, and a pass finds that out far sooner than a search.
    fn cheapest_unless_hopeless(
        &mut self,
        &Query {
            start, max_cost, ..
        }: &Query,
        goals: &GoalSet,
        is_alone: bool,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let network = self.world.network();
        let has_one_goal = goals.window().only_cell().is_some();
        let checks_first = is_alone
            && self.preparation.lookup.is_none()
            && self.is_far_reaching(max_cost)
            && network.steps().squares().is_some()
            && work.has_room_for(most_work_to_route(
                network.maze,
                network.moves,
                has_one_goal,
            ))
            && self.known_to_reach(start, goals).is_none();
        if checks_first && !self.reaches_by_a_pass(start, goals, work)? {
            return Ok(None);
        }
        self.cheapest(start, goals, max_cost, work)
    }

    /// Whether a search up to this cost could take longer than a pass over the whole maze.
    fn is_far_reaching(&self, max_cost: Option<f64>) -> bool {
        let maze = self.view().places();
        Work::CELL * maze.cells_within(max_cost) > work_to_connect(maze.size())
            || max_cost.is_none()
    }

    /// As `partial_route`, among the cells that cost at most `max_cost` to reach.
    fn partial_route_within(
        &mut self,
        start: Cell,
        goal: Cell,
        max_cost: f64,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let maze = self.view().places();
        if maze.cells_within(Some(max_cost)) == maze.size().cells()
            && let Some(route) = self.partial_route(start, goal, work)?
            && route.cost() <= max_cost
        {
            return Ok(Some(route));
        }
        let mut search = Dijkstra::new(self.take_labels());
        let graph = MazeGraph::new(self.world.network());
        let max_weight = graph.weight_within(max_cost);
        let mut nearest = (graph.moves.squared_distance(start, goal), 0, start);
        search.search(&graph, &[start], work, |cell, weight| {
            if weight > max_weight {
                return Visit::Skip;
            }
            nearest = nearest.min((graph.moves.squared_distance(cell, goal), weight, cell));
            Visit::Expand
        })?;
        let route = search.route_to(&graph, nearest.2);
        self.labels = Some(search.into_labels());
        let route = self.priced(route);
        self.straightened(route, work).map(Some)
    }

    /// The cheapest route to any of the reachable cells that are nearest to `goal`.
    fn partial_route(
        &mut self,
        start: Cell,
        goal: Cell,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let ends = nearest(self.world.network(), start, goal, work)?;
        let Some(ends) = GoalSet::of(ends) else {
            return Ok(None);
        };
        self.cheapest(start, &ends, None, work)
    }
}
