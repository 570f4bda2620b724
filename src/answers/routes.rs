//! Whether and how one gets through a maze.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::LinkTaken;
use super::listing::{Allowance, PathFormat};
use super::summary::GridSummary;
use crate::solver::grid::Route;
use crate::solver::maze::{Goals, Obstacle, Query, RouteOutcome, Router};
use crate::solver::{Cell, Result, WorkLimit};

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
        query: &Query,
        outcome: &RouteOutcome,
        format: PathFormat,
        grid: GridSummary,
    ) -> Result<Self> {
        Ok(Self {
            result: RouteResult::new(query, outcome, format, &mut grid.allowance())?,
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

/// The results of a [`PathsAnswer`] so far.
pub(crate) struct Batch {
    format: PathFormat,
    allowance: Option<Allowance>,
    results: Vec<RouteResult>,
    /// That of the map which they are about.
    version: Option<u64>,
}

impl Batch {
    pub fn new(format: PathFormat) -> Self {
        Self {
            format,
            allowance: None,
            results: Vec::new(),
            version: None,
        }
    }

    /// If it runs out of work, the next call carries on from the same query, unless the map has
    /// changed meanwhile.
    pub fn solve(
        &mut self,
        queries: &[Query],
        router: &mut Router,
        grid: GridSummary,
        work: &WorkLimit,
    ) -> Result<PathsAnswer> {
        if self.version != grid.version {
            *self = Self {
                version: grid.version,
                ..Self::new(self.format)
            };
        }
        let allowance = self.allowance.get_or_insert_with(|| grid.allowance());
        let remaining = &queries[self.results.len()..];
        if matches!(self.format, PathFormat::None) {
            router.skip_straightening();
        }
        for (query, outcome) in remaining.iter().zip(router.answers(remaining, work)) {
            let result = RouteResult::new(query, &outcome?, self.format, allowance)?;
            self.results.push(result);
        }
        let results = std::mem::take(&mut self.results);
        Ok(PathsAnswer { results, grid })
    }
}

/// Whether the goal can be reached.
#[derive(Serialize, ToSchema)]
struct Reachability {
    reachable: bool,
    /// Why not: `start_blocked`, `goal_blocked` or `no_route`, tested in that order. With a
    /// `max_cost`, the last is `too_far`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    reason: Option<&'static str>,
}

impl From<Option<Obstacle>> for Reachability {
    fn from(reason: Option<Obstacle>) -> Self {
        Self {
            reachable: reason.is_none(),
            reason: reason.map(Into::into),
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
    /// With a `path`: the links that it takes, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    links_taken: Option<Vec<LinkTaken>>,
    /// With `within`: where the route ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<Cell>,
    /// Where a partial route ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Cell>,
    /// Of several goals, the one that the route leads to, or has in range at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Cell>,
}

impl RouteResult {
    fn new(
        query: &Query,
        outcome: &RouteOutcome,
        format: PathFormat,
        allowance: &mut Allowance,
    ) -> Result<Self> {
        let route = outcome.route.as_ref();
        let path = match route {
            Some(route) => allowance.list(route, format)?,
            None => None,
        };
        let links_taken = route
            .filter(|_| path.is_some())
            .map(|route| LinkTaken::list(route.links()));
        Ok(Self {
            reachability: outcome.obstacle.into(),
            steps: route.map(Route::steps),
            cost: route.map(|route| CostNumber(route.cost())),
            path,
            links_taken,
            end: query.within.and_then(|_| outcome.end()),
            nearest: outcome.nearest(),
            goal: match query.goals {
                Goals::One { .. } => None,
                Goals::AnyOf(_) => outcome.goal,
            },
        })
    }
}
