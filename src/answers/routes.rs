//! Whether and how one gets through a maze.

use parking_lot::Mutex;
use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::LinkTaken;
use super::listing::{Allowance, ListedPath, PathFormat};
use super::summary::GridSummary;
use crate::solver::grid::Route;
use crate::solver::maze::{Goals, Obstacle, Query, RouteOutcome, Router};
use crate::solver::{Cell, Result, Work, WorkLimit};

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
            result: RouteResult::new(query, outcome, format, &grid.allowance().into())?,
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
    allowance: Mutex<Allowance>,
    results: Vec<RouteResult>,
    /// That of the map which they are about.
    version: Option<u64>,
}

impl Batch {
    pub fn new(format: PathFormat) -> Self {
        Self {
            format,
            allowance: Mutex::new(Allowance::after(0)),
            results: Vec::new(),
            version: None,
        }
    }

    /// Answers queries in order, until their work passes `enough`. If it runs out of work, the next call
    /// carries on from the same query, unless the map has changed meanwhile. Returns the queries that
    /// are left.
    pub fn solve<'q>(
        &mut self,
        queries: &'q [Query],
        router: &mut Router,
        grid: &GridSummary,
        enough: Work,
        work: &WorkLimit,
    ) -> Result<&'q [Query]> {
        if self.results.is_empty() || self.version != grid.version {
            self.results.clear();
            self.version = grid.version;
            *self.allowance.get_mut() = grid.allowance();
        }
        if self.format == PathFormat::None {
            router.skip_straightening();
        }
        let remaining = &queries[self.results.len()..];
        for (query, outcome) in remaining.iter().zip(router.answers(remaining, work)) {
            self.results.push(self.result(query, &outcome?)?);
            if work.spent() > enough {
                break;
            }
        }
        Ok(&queries[self.results.len()..])
    }

    /// Several threads may each answer a part of the queries that are left.
    pub fn solve_part(
        &self,
        queries: &[Query],
        router: &mut Router,
        work: &WorkLimit,
    ) -> Result<BatchPart> {
        let result =
            |(query, outcome): (&Query, Result<RouteOutcome>)| self.result(query, &outcome?);
        let results = queries
            .iter()
            .zip(router.answers(queries, work))
            .map(result);
        Ok(BatchPart(results.collect::<Result<_>>()?))
    }

    fn result(&self, query: &Query, outcome: &RouteOutcome) -> Result<RouteResult> {
        RouteResult::new(query, outcome, self.format, &self.allowance)
    }

    pub fn finish(&mut self, parts: Vec<BatchPart>, grid: GridSummary) -> PathsAnswer {
        let mut results = std::mem::take(&mut self.results);
        results.extend(parts.into_iter().flat_map(|part| part.0));
        PathsAnswer { results, grid }
    }
}

pub(crate) struct BatchPart(Vec<RouteResult>);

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
    /// How many moves it takes. Under `any_angle`, each segment is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    /// The sum of each step's length times the cost of the cell that it enters. An octile diagonal
    /// has length √2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
    #[serde(flatten)]
    path: ListedPath,
    /// With a `path` or `directions`: the links that it takes, in order.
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
        allowance: &Mutex<Allowance>,
    ) -> Result<Self> {
        let route = outcome.route.as_ref();
        let listed = route.filter(|_| format != PathFormat::None);
        if let Some(route) = listed {
            allowance
                .lock()
                .take(format.items_in(route), "path_format")?;
        }
        Ok(Self {
            reachability: outcome.obstacle.into(),
            steps: route.map(Route::steps),
            cost: route.map(|route| CostNumber(route.cost())),
            path: listed.map(|route| format.list(route)).unwrap_or_default(),
            links_taken: listed.map(|route| LinkTaken::list(route.links())),
            end: query.within.and_then(|_| outcome.end()),
            nearest: outcome.nearest(),
            goal: match query.goals {
                Goals::One { .. } => None,
                Goals::AnyOf(_) => outcome.goal,
            },
        })
    }
}
