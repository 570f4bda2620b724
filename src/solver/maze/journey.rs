//! A whole question about a route, and its answer.

use super::moves::Moves;
use super::router::{Found, Router};
use super::world::{Maze, Obstacle};
use crate::solver::{Cancel, Cell, Result};

/// The most goals, or sources, that one request may have.
pub(crate) const MAX_GOALS: usize = 100_000;

/// Its cells are inside the maze.
pub(crate) struct Trip {
    pub start: Cell,
    pub goals: Goals,
}

pub(crate) enum Goals {
    One {
        goal: Cell,
        /// Whether to go as near as possible if it cannot be reached.
        allow_partial: bool,
    },
    /// The cheapest to reach is wanted.
    AnyOf(Vec<Cell>),
}

impl Goals {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::One { goal, .. } => std::slice::from_ref(goal),
            Self::AnyOf(goals) => goals,
        }
    }
}

pub(crate) struct Journey {
    pub obstacle: Option<Obstacle>,
    /// It leads to a goal, or if there is an obstacle, as near as it can.
    pub found: Option<Found>,
}

impl Journey {
    /// Where a partial route ends.
    pub fn nearest(&self) -> Option<Cell> {
        self.obstacle?;
        self.end()
    }

    pub fn end(&self) -> Option<Cell> {
        self.found.as_ref().map(|found| found.route.end())
    }
}

impl Maze {
    /// What keeps the trip from every one of its goals, if anything does.
    pub(crate) fn trip_obstacle(
        &self,
        trip: &Trip,
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<Option<Obstacle>> {
        let goals = trip.goals.cells();
        if !cancel.is_limited() {
            return self.obstacle(trip.start, goals, moves, cancel);
        }
        // With little effort to spend, only a search can keep to what is near.
        let found = self.router(moves).cheapest(trip.start, goals, cancel)?;
        Ok(found.is_none().then(|| self.why_not(trip)))
    }

    /// One journey. Reachability is settled first if there is time, since that is far quicker than
    /// a vain search.
    pub(crate) fn journey(&self, trip: &Trip, moves: Moves, cancel: &Cancel) -> Result<Journey> {
        let mut router = self.router(moves);
        if !cancel.is_limited()
            && self
                .obstacle(trip.start, trip.goals.cells(), moves, cancel)?
                .is_some()
        {
            return router.fall_short(trip, cancel);
        }
        router.journey(trip, cancel)
    }

    /// For a trip that is known to have no route.
    fn why_not(&self, trip: &Trip) -> Obstacle {
        self.blocked_end(trip.start, trip.goals.cells())
            .unwrap_or(Obstacle::NoRoute)
    }
}

impl Router<'_> {
    /// One of many journeys.
    pub(crate) fn journey(&mut self, trip: &Trip, cancel: &Cancel) -> Result<Journey> {
        match self.cheapest(trip.start, trip.goals.cells(), cancel)? {
            None => self.fall_short(trip, cancel),
            found => Ok(Journey {
                obstacle: None,
                found,
            }),
        }
    }

    fn fall_short(&mut self, trip: &Trip, cancel: &Cancel) -> Result<Journey> {
        let obstacle = self.maze.why_not(trip);
        let mut found = None;
        if let Goals::One {
            goal,
            allow_partial: true,
        } = trip.goals
            && obstacle != Obstacle::StartBlocked
        {
            let nearest = self.maze.nearest(trip.start, goal, self.moves, cancel)?;
            found = self.cheapest(trip.start, &[nearest], cancel)?;
        }
        Ok(Journey {
            obstacle: Some(obstacle),
            found,
        })
    }
}
