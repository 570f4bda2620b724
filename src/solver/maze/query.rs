//! A question about a route, and its answer.

use serde::Serialize;

use crate::solver::Cell;
use crate::solver::grid::Route;

/// The most goals, or sources, that one request may have.
pub(crate) const MAX_GOALS: usize = 100_000;

/// Its cells are inside the maze.
pub(crate) struct Query {
    pub start: Cell,
    pub goals: Goals,
    /// How near the unit must come to a goal. With `None`, its top left must reach it.
    pub within: Option<usize>,
    /// Whether walls under the unit at its start are floor, for this query alone.
    pub leaves_start: bool,
}

impl Query {
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self {
            start,
            goals: Goals::One {
                goal,
                allow_partial: false,
            },
            within: None,
            leaves_start: false,
        }
    }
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

/// Why the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstacle {
    StartBlocked,
    GoalBlocked,
    NoRoute,
}

pub(crate) struct RouteOutcome {
    pub obstacle: Option<Obstacle>,
    /// It leads to a goal, or if there is an obstacle, as near as it can.
    pub route: Option<Route>,
    /// The goal that it reaches, or has in range.
    pub goal: Option<Cell>,
}

impl RouteOutcome {
    /// Where a partial route ends.
    pub fn nearest(&self) -> Option<Cell> {
        self.obstacle?;
        self.end()
    }

    pub fn end(&self) -> Option<Cell> {
        self.route.as_ref().map(Route::end)
    }
}
