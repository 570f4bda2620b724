//! A whole question about a route, and its answer.

use super::moves::Moves;
use super::router::Router;
use super::world::{Maze, Obstacle};
use crate::solver::grid::Route;
use crate::solver::{Cancel, Cell, Result};

pub(crate) struct Trip {
    pub start: Cell,
    pub goal: Cell,
    /// Whether to go as near as possible to a goal that cannot be reached.
    pub allow_partial: bool,
}

pub(crate) struct Journey {
    pub obstacle: Option<Obstacle>,
    /// It leads to the goal, or if there is an obstacle, as near as it can.
    pub route: Option<Route>,
    pub cost: f64,
}

impl Journey {
    /// Where a partial route ends.
    pub fn nearest(&self) -> Option<Cell> {
        self.obstacle.and(self.route.as_ref()).map(Route::end)
    }
}

impl Maze {
    /// One journey. Reachability is settled first, since that is far quicker than a vain search.
    pub(crate) fn journey(&self, trip: &Trip, moves: Moves, cancel: &Cancel) -> Result<Journey> {
        match self.obstacle(trip.start, trip.goal, moves, cancel)? {
            None => self.router(moves).journey(trip, cancel),
            Some(obstacle) if trip.allow_partial => {
                self.router(moves).fall_short(trip, obstacle, cancel)
            }
            obstacle => Ok(Journey {
                obstacle,
                route: None,
                cost: 0.0,
            }),
        }
    }
}

impl Router<'_> {
    /// One of many journeys.
    pub(crate) fn journey(&mut self, trip: &Trip, cancel: &Cancel) -> Result<Journey> {
        if let Some(route) = self.route(trip.start, trip.goal, cancel)? {
            return Ok(self.priced(None, Some(route)));
        }
        let blocked = self.maze.blocked_end(trip.start, trip.goal)?;
        self.fall_short(trip, blocked.unwrap_or(Obstacle::NoRoute), cancel)
    }

    fn fall_short(&mut self, trip: &Trip, obstacle: Obstacle, cancel: &Cancel) -> Result<Journey> {
        let mut route = None;
        if trip.allow_partial && obstacle != Obstacle::StartBlocked {
            let nearest = self
                .maze
                .nearest(trip.start, trip.goal, self.moves, cancel)?;
            route = self.route(trip.start, nearest, cancel)?;
        }
        Ok(self.priced(Some(obstacle), route))
    }

    fn priced(&self, obstacle: Option<Obstacle>, route: Option<Route>) -> Journey {
        let cost = route.as_ref().map_or(0.0, |route| self.moves.cost(route));
        Journey {
            obstacle,
            route,
            cost,
        }
    }
}
