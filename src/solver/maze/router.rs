//! Many route queries on one maze.

use std::fmt;

use super::ground::Ground;
use super::guide::{Estimate, Landmarks, Outlook, place_landmarks};
use super::jump::JumpSearch;
use super::moves::Moves;
use super::search::{Dijkstra, Verdict};
use super::straighten::straighten;
use super::world::Maze;
use crate::solver::grid::{BitGrid, Regions, Route, Window};
use crate::solver::{Cancel, Cell, Error};

/// Tracing this many steps of a route back takes about as long as settling one cell.
const STEPS_TRACED_FOR_A_CELL: usize = 4;

/// One thread's scratch space for route queries on a maze. [`Maze::router`] makes it.
pub struct Router<'a> {
    pub(super) maze: &'a Maze,
    pub(super) moves: Moves,
    /// The scratch space of whichever search ran last.
    scratch: Option<Scratch<'a>>,
    /// How many cells have been labelled by searches that found nothing.
    wasted: usize,
    /// Once those have cost about as much as this does, no hopeless query needs a search.
    regions: Option<Regions>,
    /// The maze's, or else the router's own once they look worthwhile.
    landmarks: Option<Landmarks>,
    outlook: Outlook,
}

enum Scratch<'a> {
    Jump(Box<JumpSearch<'a>>),
    Dijkstra(Dijkstra),
}

/// A route and its cost.
pub(crate) struct Found {
    pub route: Route,
    pub cost: f64,
}

impl Maze {
    /// Makes room for any number of route queries.
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router {
            maze: self,
            moves,
            scratch: None,
            wasted: 0,
            regions: None,
            landmarks: self.prepared.landmarks[moves as usize].clone(),
            outlook: Outlook::default(),
        }
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl Router<'_> {
    /// A cheapest route, if there is one. It is an error for `start` or `goal` to lie outside the
    /// maze.
    pub fn route(
        &mut self,
        start: Cell,
        goal: Cell,
        cancel: &Cancel,
    ) -> Result<Option<Route>, Error> {
        self.maze.size().check_ends(start, goal)?;
        Ok(self
            .cheapest(start, &[goal], cancel)?
            .map(|found| found.route))
    }

    /// Says how many queries there will be in all, so that it can prepare for them early.
    pub(crate) fn expect(&mut self, queries: usize) {
        self.outlook.expected = Some(queries);
    }

    /// A cheapest route to any of `goals`. All these cells are inside the maze.
    pub(super) fn cheapest(
        &mut self,
        start: Cell,
        goals: &[Cell],
        cancel: &Cancel,
    ) -> Result<Option<Found>, Error> {
        let mut goals = self.maze.open_among(goals);
        if !self.maze.is_open(start) || goals.is_empty() {
            return Ok(None);
        }
        if let Some(regions) = self.regions_if_worthwhile(cancel)? {
            goals.retain(|&goal| regions.of(goal) == regions.of(start));
        }
        if self.landmarks.is_none()
            && !cancel.is_limited()
            && self.outlook.favours_landmarks(self.maze)
        {
            self.landmarks = Some(place_landmarks(self.maze, self.moves, cancel)?);
        }
        let found = match goals[..] {
            [goal] if self.maze.terrain.is_plain() => self.by_jumps(start, goal, cancel)?,
            _ => self.by_steps(start, &goals, cancel)?,
        };
        cancel.spend(found.as_ref().map_or(0, |found| found.route.steps()))?;
        Ok(found.map(|found| self.straightened(found)))
    }

    fn regions_if_worthwhile(&mut self, cancel: &Cancel) -> Result<Option<&Regions>, Error> {
        if self.regions.is_none() && self.wasted > self.maze.size().cells() / 64 {
            self.regions = Some(Regions::label(
                &self.maze.open,
                self.moves.passes_corners(),
                cancel,
            )?);
        }
        Ok(self.regions.as_ref())
    }

    fn by_jumps(
        &mut self,
        start: Cell,
        goal: Cell,
        cancel: &Cancel,
    ) -> Result<Option<Found>, Error> {
        let mut search = match self.scratch.take() {
            Some(Scratch::Jump(search)) => search,
            _ => Box::new(JumpSearch::new(self.maze, self.moves)),
        };
        let earlier = search.effort();
        let route = search.cheapest(start, goal, self.landmarks.as_ref(), cancel)?;
        match &route {
            Some(route) => {
                self.record(search.effort() - earlier + route.steps() / STEPS_TRACED_FOR_A_CELL)
            }
            None => self.wasted += search.labelled(),
        }
        self.scratch = Some(Scratch::Jump(search));
        Ok(route.map(|route| Found {
            cost: self.moves.cost(&route),
            route,
        }))
    }

    fn by_steps(
        &mut self,
        start: Cell,
        goals: &[Cell],
        cancel: &Cancel,
    ) -> Result<Option<Found>, Error> {
        let Some(window) = Window::around(goals) else {
            return Ok(None);
        };
        let mut search = match self.scratch.take() {
            Some(Scratch::Dijkstra(search)) => search,
            _ => Dijkstra::new(self.maze.size()),
        };
        let ground = Ground::new(self.maze, self.moves);
        let estimate = Estimate::new(&ground, goals, window, self.landmarks.as_ref());
        let is_goal = membership(goals, window);
        let (mut price, mut settled) = (0, 0);
        let end = search.search_guided(
            &ground,
            start,
            |cell| estimate.at(cell),
            cancel,
            |cell, so_far| {
                price = so_far;
                settled += 1;
                if is_goal(cell) {
                    Verdict::Stop
                } else {
                    Verdict::Expand
                }
            },
        )?;
        let found = end.map(|end| Found {
            route: search.route_to(&ground, end),
            cost: ground.cost_of(price),
        });
        match found {
            Some(_) => self.record(settled),
            None => self.wasted += search.labelled(),
        }
        self.scratch = Some(Scratch::Dijkstra(search));
        Ok(found)
    }

    /// Counts the effort of a search that landmarks would have shortened.
    fn record(&mut self, effort: usize) {
        self.outlook.record(effort);
        self.maze.prepared.add_effort(self.moves, effort);
    }

    /// Only on plain ground do the same steps cost the same in any order.
    fn straightened(&self, found: Found) -> Found {
        if !self.maze.terrain.is_plain() {
            return found;
        }
        let route = straighten(&found.route, &self.maze.open, self.moves);
        Found {
            cost: self.moves.cost(&route),
            route,
        }
    }
}

/// A quick test for being one of `cells`, which `window` holds.
fn membership(cells: &[Cell], window: Window) -> impl Fn(Cell) -> bool {
    let within = move |cell: Cell| Cell::new(cell.row - window.row, cell.col - window.col);
    let mut members = BitGrid::empty(window.size());
    for &cell in cells {
        members.set(within(cell));
    }
    move |cell| window.contains(cell) && members.get(within(cell))
}
