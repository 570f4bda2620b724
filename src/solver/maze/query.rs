//! A question about a route, and its answer.

use super::data::Moves;
use super::field::check_max_cost;
use super::goals::check_within;
use super::sight::check_sight;
use crate::solver::grid::{Route, Size};
use crate::solver::{Cell, Error, Result};

/// The most goals, or sources, that one request may have.
pub(crate) const MAX_GOALS: usize = 100_000;

/// Where a route starts, and where it may end.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, Query};
///
/// // A worker stops beside the nearer of two buildings, which are walls.
/// let maze: Maze = "#.....#".parse()?;
/// let buildings = [Cell::new(0, 0), Cell::new(0, 6)];
/// let query = Query::nearest_of(Cell::new(0, 4), buildings).within(1);
/// let outcome = maze.router(Moves::Cardinal).answer(&query, &Cancel::default())?;
/// assert_eq!(outcome.goal, Some(buildings[1]));
/// assert_eq!(outcome.route.map(|route| route.end()), Some(Cell::new(0, 5)));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub(crate) start: Cell,
    pub(crate) goals: Goals,
    /// With `None`, the unit's top left must reach a goal.
    pub(crate) within: Option<usize>,
    pub(crate) needs_sight: bool,
    pub(crate) leaves_start: bool,
    pub(crate) max_cost: Option<f64>,
}

impl Query {
    /// Asks for a route from `start` to `goal`.
    pub fn between(start: Cell, goal: Cell) -> Self {
        let allow_partial = false;
        Self::new(
            start,
            Goals::One {
                goal,
                allow_partial,
            },
        )
    }

    /// Asks for a route to `goal` or, if there is none, to the reachable cell nearest to it.
    pub fn towards(start: Cell, goal: Cell) -> Self {
        let allow_partial = true;
        Self::new(
            start,
            Goals::One {
                goal,
                allow_partial,
            },
        )
    }

    /// Asks for a route to whichever of `goals` is the cheapest to reach.
    pub fn nearest_of(start: Cell, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(start, Goals::AnyOf(goals.into_iter().collect()))
    }

    /// Stops the route where a goal is at most `distance` from some cell under the unit.
    ///
    /// The distance is rows plus columns under [`Moves::Cardinal`](crate::Moves::Cardinal), steps on hexagons, and else
    /// the larger of the two. Walls do not block the range, unless it is [`in_sight`](Self::in_sight), and the goal may be a wall.
    #[must_use]
    pub fn within(self, distance: usize) -> Self {
        Self {
            within: Some(distance),
            ..self
        }
    }

    /// With [`within`](Self::within), on square cells: the cell that is in range must also see the goal. Walls, opaque kinds
    /// and thin walls block the line between their centres.
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Maze, Moves, Query};
    ///
    /// let maze: Maze = "S#E\n...".parse()?;
    /// let shot = Query::between(maze.start(), maze.goal()).within(3).in_sight();
    /// let outcome = maze.router(Moves::Cardinal).answer(&shot, &Cancel::default())?;
    /// assert_eq!(outcome.route.map(|route| route.end()), Some(Cell::new(1, 1)));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    #[must_use]
    pub fn in_sight(self) -> Self {
        Self {
            needs_sight: true,
            ..self
        }
    }

    /// Makes floor of any wall under the unit at its start, for this query alone. So every unit can
    /// be a wall to the others.
    #[must_use]
    pub fn leaving_start(self) -> Self {
        Self {
            leaves_start: true,
            ..self
        }
    }

    /// Searches no further than this cost. With no route within it, the obstacle is
    /// [`Obstacle::TooFar`], and a partial route is within it too.
    #[must_use]
    pub fn with_max_cost(self, cost: f64) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    /// Why it has no route, if its ends are not blocked.
    pub(super) fn failure(&self) -> Obstacle {
        self.max_cost
            .map_or(Obstacle::NoRoute, |_| Obstacle::TooFar)
    }

    fn new(start: Cell, goals: Goals) -> Self {
        Self {
            start,
            goals,
            within: None,
            needs_sight: false,
            leaves_start: false,
            max_cost: None,
        }
    }

    pub(super) fn check(&self, size: Size, moves: Moves) -> Result<()> {
        size.check_inside("start", &[self.start])?;
        size.check_inside("goal", self.goals.cells())?;
        if self.goals.cells().is_empty() {
            return Err(Error::request("goals", "A query needs at least one goal."));
        }
        check_max_cost(self.max_cost)?;
        check_within(self.within)?;
        if self.needs_sight {
            check_sight(self.within, self.goals.cells().len(), moves)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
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

/// Why no goal can be reached. They are tested in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// The unit cannot stand at its start.
    StartBlocked,
    /// It cannot stand at any goal.
    GoalBlocked,
    /// There is no way between them.
    NoRoute,
    /// There is none within the highest cost. A query that has one gets this in place of `NoRoute`.
    TooFar,
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteOutcome {
    /// Why no goal was reached, if none was.
    pub obstacle: Option<Obstacle>,
    /// A cheapest route to a goal. Beside an obstacle, it is the partial route of
    /// [`Query::towards`].
    pub route: Option<Route>,
    /// The goal that the route reaches, or has in range.
    pub goal: Option<Cell>,
}

impl RouteOutcome {
    /// Where a partial route ends.
    pub(crate) fn nearest(&self) -> Option<Cell> {
        self.obstacle?;
        self.end()
    }

    pub(crate) fn end(&self) -> Option<Cell> {
        self.route.as_ref().map(Route::end)
    }
}
