//! Whether and how one gets through a maze.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::listing::{Allowance, PathFormat};
use super::summary::GridSummary;
use crate::solver::maze::{Goals, Journey, Maze, Moves, Obstacle, Trip};
use crate::solver::{Cancel, Cell, Result};

/// What even the shortest query of a batch takes to set up and to write out.
const EFFORT_OF_A_QUERY: usize = 30;

#[derive(Serialize, ToSchema)]
pub(crate) struct ReachableAnswer {
    #[serde(flatten)]
    reachability: Reachability,
    #[serde(flatten)]
    grid: GridSummary,
}

impl ReachableAnswer {
    pub fn new(obstacle: Option<Obstacle>, grid: GridSummary) -> Self {
        Self {
            reachability: obstacle.into(),
            grid,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PathAnswer {
    #[serde(flatten)]
    result: RouteResult,
    #[serde(flatten)]
    grid: GridSummary,
}

impl PathAnswer {
    pub fn new(
        trip: &Trip,
        journey: &Journey,
        format: PathFormat,
        grid: GridSummary,
    ) -> Result<Self> {
        Ok(Self {
            result: RouteResult::new(trip, journey, format, &mut grid.allowance())?,
            grid,
        })
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PathsAnswer {
    /// One for each query, in order.
    results: Vec<RouteResult>,
    #[serde(flatten)]
    grid: GridSummary,
}

/// The queries of a [`PathsAnswer`], and the results so far.
pub(crate) struct Batch {
    trips: Vec<Trip>,
    format: PathFormat,
    grid: GridSummary,
    allowance: Allowance,
    results: Vec<RouteResult>,
}

impl Batch {
    pub fn new(trips: Vec<Trip>, format: PathFormat, grid: GridSummary) -> Self {
        Self {
            trips,
            format,
            allowance: grid.allowance(),
            grid,
            results: Vec::new(),
        }
    }

    /// If it runs out of effort, the next call carries on from the same query.
    pub fn solve(&mut self, maze: &Maze, moves: Moves, cancel: &Cancel) -> Result<PathsAnswer> {
        let remaining = &self.trips[self.results.len()..];
        let mut router = maze.router(moves);
        router.expect(remaining.len());
        for trip in remaining {
            cancel.spend(EFFORT_OF_A_QUERY)?;
            let journey = router.journey(trip, cancel)?;
            let result = RouteResult::new(trip, &journey, self.format, &mut self.allowance)?;
            self.results.push(result);
        }
        Ok(PathsAnswer {
            results: std::mem::take(&mut self.results),
            grid: self.grid.clone(),
        })
    }
}

/// Whether the goal can be reached.
#[derive(Serialize, ToSchema)]
struct Reachability {
    reachable: bool,
    /// Why not: `start_blocked`, `goal_blocked` or `no_route`, tested in that order. More may be
    /// added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    reason: Option<Obstacle>,
}

impl From<Option<Obstacle>> for Reachability {
    fn from(reason: Option<Obstacle>) -> Self {
        Self {
            reachable: reason.is_none(),
            reason,
        }
    }
}

/// A cheapest route, if there is one.
#[derive(Serialize, ToSchema)]
struct RouteResult {
    #[serde(flatten)]
    reachability: Reachability,
    /// How many moves it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    /// The sum of each step's length times the cost of the cell that it enters. An octile diagonal
    /// has length √2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Cell>>,
    /// Where a partial route ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Cell>,
    /// Of several goals, the one that the route leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Cell>,
}

impl RouteResult {
    fn new(
        trip: &Trip,
        journey: &Journey,
        format: PathFormat,
        allowance: &mut Allowance,
    ) -> Result<Self> {
        let found = journey.found.as_ref();
        let path = match found {
            Some(found) => allowance.list(&found.route, format)?,
            None => None,
        };
        Ok(Self {
            reachability: journey.obstacle.into(),
            steps: found.map(|found| found.route.steps()),
            cost: found.map(|found| CostNumber(found.cost)),
            path,
            nearest: journey.nearest(),
            goal: match trip.goals {
                Goals::One { .. } => None,
                Goals::AnyOf(_) => journey.end(),
            },
        })
    }
}
