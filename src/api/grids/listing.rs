//! Routes as answers, within the limit on how much one response may list.

use serde::Serialize;
use serde_json::Number;
use utoipa::ToSchema;

use super::options::PathFormat;
use crate::api::problem::{Code, Problem, Result};
use crate::input::number::whole;
use crate::solver::Cell;
use crate::solver::grid::Route;
use crate::solver::maze::Moves;
use crate::solver::maze::Obstacle;

const MAX_LISTED: usize = 1_000_000;

/// How many more items the response may list.
pub(super) struct Allowance(pub usize);

impl Allowance {
    pub fn full() -> Self {
        Self(MAX_LISTED)
    }

    /// `field` is the option that asked for the items.
    pub fn spend(&mut self, items: usize, field: &str) -> Result<()> {
        self.0 = self
            .0
            .checked_sub(items)
            .ok_or_else(|| Self::exceeded(field))?;
        Ok(())
    }

    pub fn exceeded(field: &str) -> Problem {
        let advice = if field == "explain" {
            "Leave out `explain`"
        } else {
            "Ask for `path_format` corners or none"
        };
        Code::LIMIT_EXCEEDED
            .because(format!("The answer would list more than the limit of {MAX_LISTED} cells and pieces. {advice}."))
            .in_field(field)
    }

    /// The route's `path`, counted before it is built.
    pub fn list(&mut self, route: &Route, format: PathFormat) -> Result<Option<Vec<Cell>>> {
        match format {
            PathFormat::Cells => self
                .spend(route.steps() + 1, "path_format")
                .map(|()| Some(route.cells().collect())),
            PathFormat::Corners => self
                .spend(route.legs().len() + 1, "path_format")
                .map(|()| Some(route.corners().collect())),
            PathFormat::None => Ok(None),
        }
    }
}

/// Whether the goal can be reached.
#[derive(Serialize, ToSchema)]
pub(super) struct Reachability {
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
pub(super) struct RouteResult {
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
    pub fn new(
        obstacle: Option<Obstacle>,
        route: Option<&Route>,
        moves: Moves,
        path: Option<Vec<Cell>>,
    ) -> Self {
        // A whole cost is written without a fraction, so that clients may read it as an integer.
        let number = |cost: f64| {
            whole(cost)
                .map(Number::from)
                .or_else(|| Number::from_f64(cost))
        };
        let cost = route.and_then(|route| number(moves.cost(route)));
        Self {
            reachability: obstacle.into(),
            steps: route.map(Route::steps),
            cost,
            path,
        }
    }
}
