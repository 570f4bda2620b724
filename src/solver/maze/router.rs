//! Answering queries on one maze. This is the only place that picks a method.
//!
//! | question | method |
//! |---|---|
//! | is there a route? | a pass over the whole maze if the work limit has room, or else a search |
//! | a route to one goal, with no costs | jump point search |
//! | any other route | A* |
//! | a field | Dijkstra's search |
//!
//! A router that gets many queries also labels the maze's regions, and prepares the maze, once
//! those would repay their work.

use std::fmt;

use super::data::{Maze, Moves};
use super::field::{Field, FieldQuery};
use super::graph::MazeGraph;
use super::heuristic::Heuristic;
use super::jump::JumpSearch;
use super::preparation::Preparation;
use super::query::{Goals, Obstacle, Query, RouteOutcome};
use super::reach::{nearest, reaches_any};
use super::search::{Dijkstra, Labels, Visit};
use super::straighten::straighten;
use crate::solver::grid::{Regions, Route, Window, work_to_connect};
use crate::solver::{Cancel, Cell, Error, Result, Work, WorkLimit};

/// No cache accounts for a router's own preparation, so that stays small.
const MOST_CELLS_TO_PREPARE_ALONE: usize = 1 << 20;
/// So many jump point searches are still quicker than one A*.
const MOST_ENDS_BY_JUMPS: usize = 16;
/// Setting up even the shortest search, and adding each of its goals.
const WORK_TO_START: Work = Work(2500);
const WORK_FOR_A_GOAL: Work = Work(100);
/// Tracing one step of a route back, and straightening it.
const WORK_FOR_A_STEP: Work = Work(15);

/// One thread's scratch space for route queries on a maze. [`Maze::router`] makes it.
pub struct Router<'a> {
    maze: &'a Maze,
    moves: Moves,
    preparation: Preparation,
    regions: Option<Regions>,
    /// Each search borrows these, since new ones are slow to fill.
    labels: Option<Labels>,
    history: History,
}

/// What a router's searches have taken so far.
#[derive(Default)]
struct History {
    routes_found: usize,
    /// The work of the searches that found a route, which a preparation would shorten.
    fruitful: Work,
    /// The work of those that found none, which regions would save.
    fruitless: Work,
    /// How many queries there will be in all, if that is known.
    expected_queries: Option<usize>,
}

impl History {
    fn work_to_come(&self) -> Work {
        // Knowing no better, expect as many queries again.
        let remaining = self.expected_queries.map_or(self.routes_found, |all| {
            all.saturating_sub(self.routes_found)
        });
        self.fruitful / self.routes_found.max(1) * remaining
    }
}

/// About the most that one route takes, which is when its search covers the whole maze.
pub(crate) fn most_work_to_route(maze: &Maze, goals: usize) -> Work {
    let is_jumping = maze.terrain.is_plain() && goals <= 1;
    let for_a_cell = Work(if is_jumping { 40 } else { 100 });
    (for_a_cell * maze.size().cells()).max(work_to_connect(maze.size()))
}

impl Maze {
    /// Makes room for any number of route queries.
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router::new(self, moves, Preparation::default())
    }

    /// Whether there is a way from `start` to `goal`. It is an error for either to lie outside the
    /// maze.
    pub fn reachable(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> std::result::Result<bool, Error> {
        self.size().check_ends(start, goal)?;
        let work = WorkLimit::unlimited(cancel);
        let obstacle = self.router(moves).obstacle(start, &[goal], &work)?;
        Ok(obstacle.is_none())
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl<'a> Router<'a> {
    /// A cheapest route, if there is one. It is an error for `start` or `goal` to lie outside the
    /// maze.
    pub fn route(
        &mut self,
        start: Cell,
        goal: Cell,
        cancel: &Cancel,
    ) -> std::result::Result<Option<Route>, Error> {
        self.maze.size().check_ends(start, goal)?;
        self.cheapest(start, &[goal], &WorkLimit::unlimited(cancel))
    }

    /// `preparation` must be true of this maze and these moves.
    pub(crate) fn new(maze: &'a Maze, moves: Moves, preparation: Preparation) -> Self {
        Self {
            maze,
            moves,
            preparation,
            regions: None,
            labels: None,
            history: History::default(),
        }
    }

    pub(crate) fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// Says how many queries there will be in all, which tells it what is worth doing first.
    pub(crate) fn expect(&mut self, queries: usize) {
        self.history.expected_queries = Some(queries);
    }

    /// The work of its searches so far that a preparation would have shortened.
    pub(crate) fn work_on_routes(&self) -> Work {
        self.history.fruitful
    }

    /// What keeps `start` from all of `goals`, if anything does.
    pub(crate) fn obstacle(
        &mut self,
        start: Cell,
        goals: &[Cell],
        work: &WorkLimit,
    ) -> Result<Option<Obstacle>> {
        let obstacle = self.obstacle_if_any(start, goals);
        if obstacle != Obstacle::NoRoute {
            return Ok(Some(obstacle));
        }
        // Only a search can keep to the cells that are near.
        let is_reached = if work.has_room_for(work_to_connect(self.maze.size())) {
            let goals = self.maze.open_among(goals);
            reaches_any(self.maze, self.moves, start, &goals, work)?
        } else {
            self.cheapest(start, goals, work)?.is_some()
        };
        Ok((!is_reached).then_some(obstacle))
    }

    /// A cheapest route, or the reason that there is none.
    pub(crate) fn answer(&mut self, query: &Query, work: &WorkLimit) -> Result<RouteOutcome> {
        let (start, goals) = (query.start, query.goals.cells());
        // A lone query may be hopeless, and a pass finds that out far sooner than a search.
        let checks_first = self.history.expected_queries == Some(1)
            && work.has_room_for(most_work_to_route(self.maze, goals.len()));
        let is_hopeless = checks_first && self.obstacle(start, goals, work)?.is_some();
        if !is_hopeless && let Some(route) = self.cheapest(start, goals, work)? {
            return Ok(RouteOutcome {
                obstacle: None,
                route: Some(route),
            });
        }

        let obstacle = self.obstacle_if_any(start, goals);
        let route = match query.goals {
            Goals::One {
                goal,
                allow_partial: true,
            } if obstacle != Obstacle::StartBlocked => self.partial_route(start, goal, work)?,
            _ => None,
        };
        Ok(RouteOutcome {
            obstacle: Some(obstacle),
            route,
        })
    }

    /// Its work is in proportion to the cells that it reaches.
    pub(crate) fn field(&mut self, query: &FieldQuery, work: &WorkLimit) -> Result<Field<'a>> {
        work.spend(WORK_TO_START)?;
        let graph = MazeGraph::new(self.maze, self.moves);
        Field::search(graph, Dijkstra::new(self.take_labels()), query, work)
    }

    /// The cheapest route to any of the reachable cells that are nearest to `goal`.
    fn partial_route(
        &mut self,
        start: Cell,
        goal: Cell,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let ends = nearest(self.maze, self.moves, start, goal, work)?;
        if !self.maze.terrain.is_plain() || ends.len() > MOST_ENDS_BY_JUMPS {
            return self.cheapest(start, &ends, work);
        }
        let mut routes = Vec::new();
        for end in ends {
            routes.extend(self.cheapest(start, &[end], work)?);
        }
        Ok(routes
            .into_iter()
            .min_by(|one, other| one.cost().total_cmp(&other.cost())))
    }

    /// The reason to give if it turns out that there is no route.
    fn obstacle_if_any(&self, start: Cell, goals: &[Cell]) -> Obstacle {
        if !self.maze.is_open(start) {
            Obstacle::StartBlocked
        } else if goals.iter().all(|&goal| !self.maze.is_open(goal)) {
            Obstacle::GoalBlocked
        } else {
            Obstacle::NoRoute
        }
    }

    /// A cheapest route to any of `goals`. All these cells are inside the maze.
    pub(super) fn cheapest(
        &mut self,
        start: Cell,
        goals: &[Cell],
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        work.spend(WORK_TO_START + WORK_FOR_A_GOAL * goals.len())?;
        let mut goals = self.maze.open_among(goals);
        if !self.maze.is_open(start) || goals.is_empty() {
            return Ok(None);
        }
        self.build_what_pays(work)?;
        if let Some(regions) = &self.regions {
            goals.retain(|&goal| regions.of(goal) == regions.of(start));
        }

        let spent_before = work.spent();
        let route = match goals[..] {
            [goal] if self.maze.terrain.is_plain() => self.by_jumps(start, goal, work)?,
            _ => self.by_a_star(start, goals, work)?,
        };
        let Some(route) = route else {
            self.history.fruitless += work.spent() - spent_before;
            return Ok(None);
        };
        work.spend(WORK_FOR_A_STEP * route.steps())?;
        self.history.routes_found += 1;
        self.history.fruitful += work.spent() - spent_before;
        Ok(Some(self.finished(route)))
    }

    fn build_what_pays(&mut self, work: &WorkLimit) -> Result<()> {
        let (maze, history) = (self.maze, &self.history);
        if self.regions.is_none() && history.fruitless > Regions::least_work(maze.size()) {
            let diagonals = self.moves.passes_corners();
            self.regions = Some(Regions::label(&maze.open, diagonals, work)?);
        }
        if self.preparation.is_empty()
            && maze.size().cells() <= MOST_CELLS_TO_PREPARE_ALONE
            && Preparation::pays(maze, history.fruitful, history.work_to_come())
            && work.has_room_for(Preparation::work(maze))
        {
            self.preparation = Preparation::new(maze, self.moves, work)?;
        }
        Ok(())
    }

    fn by_jumps(&mut self, start: Cell, goal: Cell, work: &WorkLimit) -> Result<Option<Route>> {
        work.spend(self.maze.work_for_columns())?;
        let earlier_work = self.history.fruitful + self.history.fruitless;
        let labels = self.take_labels();
        let Preparation { landmarks, quiet } = &mut self.preparation;
        let mut search = JumpSearch::new(self.maze, self.moves, labels, quiet.take(), earlier_work);
        let route = search.cheapest(start, goal, landmarks.as_ref(), work);
        *quiet = search.quiet;
        self.labels = Some(search.labels);
        route
    }

    fn by_a_star(
        &mut self,
        start: Cell,
        mut goals: Vec<Cell>,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        let Some(window) = Window::around(&goals) else {
            return Ok(None);
        };
        goals.sort_unstable();
        let graph = MazeGraph::new(self.maze, self.moves);
        let landmarks = self.preparation.landmarks.as_ref();
        let heuristic = Heuristic::new(&graph, &goals, window, landmarks);
        let visit = |cell, _| {
            if window.contains(cell) && goals.binary_search(&cell).is_ok() {
                Visit::Stop
            } else {
                Visit::Expand
            }
        };
        let mut search = Dijkstra::new(self.take_labels());
        let end =
            search.search_with_heuristic(&graph, start, |cell| heuristic.at(cell), work, visit)?;
        let route = end.map(|end| search.route_to(&graph, end));
        self.labels = Some(search.into_labels());
        Ok(route)
    }

    fn take_labels(&mut self) -> Labels {
        let labels = self.labels.take();
        labels.unwrap_or_else(|| Labels::new(self.maze.size().cells()))
    }

    fn finished(&self, mut route: Route) -> Route {
        // Only on plain ground do the same steps cost the same in any order.
        if self.maze.terrain.is_plain() {
            route = straighten(&route, &self.maze.open, self.moves);
        }
        let cost = self.maze.cost_of(&route, self.moves);
        route.costing(cost)
    }
}
