//! Whether and how one gets through a maze.

use serde::Serialize;
use serde_json::Number;
use utoipa::ToSchema;

use super::listing::{Allowance, PathFormat};
use super::summary::GridSummary;
use crate::input::number::whole;
use crate::solver::maze::{Journey, Maze, Moves, Obstacle, Trip};
use crate::solver::{Cancel, Cell, Result};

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
    /// Where a partial route ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Cell>,
    #[serde(flatten)]
    grid: GridSummary,
}

impl PathAnswer {
    pub fn new(journey: &Journey, format: PathFormat, grid: GridSummary) -> Result<Self> {
        Ok(Self {
            result: RouteResult::new(journey, format, &mut grid.allowance())?,
            nearest: journey.nearest(),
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

impl PathsAnswer {
    pub fn solve(
        maze: &Maze,
        trips: &[Trip],
        moves: Moves,
        format: PathFormat,
        grid: GridSummary,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut router = maze.router(moves);
        let mut allowance = grid.allowance();
        let mut results = Vec::new();
        for trip in trips {
            let journey = router.journey(trip, cancel)?;
            results.push(RouteResult::new(&journey, format, &mut allowance)?);
        }
        Ok(Self { results, grid })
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
    /// The same as `steps`, except that an octile diagonal costs √2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Cell>>,
}

impl RouteResult {
    fn new(journey: &Journey, format: PathFormat, allowance: &mut Allowance) -> Result<Self> {
        let mut result = Self {
            reachability: journey.obstacle.into(),
            steps: None,
            cost: None,
            path: None,
        };
        if let Some(route) = &journey.route {
            result.steps = Some(route.steps());
            result.cost = cost_number(journey.cost);
            result.path = allowance.list(route, format)?;
        }
        Ok(result)
    }
}

/// A whole cost is written without a fraction, so that clients may read it as an integer.
fn cost_number(cost: f64) -> Option<Number> {
    whole(cost)
        .map(Number::from)
        .or_else(|| Number::from_f64(cost))
}
