//! Whether paths can still be walked.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::summary::GridSummary;
use crate::input::grid::Note;
use crate::solver::Cell;
use crate::solver::maze::Followed;

#[derive(Serialize, ToSchema)]
pub(crate) struct CheckPathsAnswer {
    /// One for each route, in order.
    results: Vec<PathCheckResult>,
    #[serde(flatten)]
    grid: GridSummary,
}

#[derive(Serialize, ToSchema)]
struct PathCheckResult {
    open: bool,
    /// What an open path now costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
    /// The first cell where the unit cannot stand, or that it cannot step to.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_at: Option<Cell>,
    /// `not_joined` if no straight or diagonal line, and no link, leads to `blocked_at` from the point before. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    reason: Option<&'static str>,
}

const NOT_JOINED: &str = "not_joined";

impl CheckPathsAnswer {
    pub fn new(checks: Vec<Followed>, mut grid: GridSummary) -> Self {
        let result = |check: Followed| PathCheckResult {
            open: check.is_ok(),
            cost: check.ok().map(CostNumber),
            blocked_at: check.err().map(|blockage| blockage.at),
            reason: check
                .is_err_and(|blockage| blockage.is_not_joined)
                .then_some(NOT_JOINED),
        };
        let results: Vec<_> = checks.into_iter().map(result).collect();
        if results.iter().any(|result| result.reason.is_some()) {
            let message = "A path has two points in a row that no straight or diagonal line and no link joins. \
                           If it is a smoothed route, check it with `moves` as `any_angle`.";
            grid.notes.push(Note::new(NOT_JOINED, message));
        }
        Self { results, grid }
    }
}
