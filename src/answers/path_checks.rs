//! Whether paths can still be walked.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::summary::GridSummary;
use crate::solver::Cell;
use crate::solver::maze::PathCheck;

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
}

impl CheckPathsAnswer {
    pub fn new(checks: Vec<PathCheck>, grid: GridSummary) -> Self {
        let result = |check| {
            let (cost, blocked_at) = match check {
                PathCheck::Open(cost) => (Some(CostNumber(cost)), None),
                PathCheck::Blocked(cell) => (None, Some(cell)),
            };
            PathCheckResult {
                open: cost.is_some(),
                cost,
                blocked_at,
            }
        };
        let results = checks.into_iter().map(result).collect();
        Self { results, grid }
    }
}
