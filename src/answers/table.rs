//! The costs between many cells.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::listing::WORK_TO_LIST;
use super::summary::GridSummary;
use crate::solver::maze::{Router, TableQuery};
use crate::solver::{Result, WorkLimit};

#[derive(Serialize, ToSchema)]
pub(crate) struct TableAnswer {
    /// A row for each source, with a cost for each target. It is `null` where there is no route
    /// within `max_cost`, or the unit cannot stand at an end.
    #[schema(value_type = Vec<Vec<Option<f64>>>)]
    costs: Vec<Vec<Option<CostNumber>>>,
    #[serde(flatten)]
    grid: GridSummary,
}

impl TableAnswer {
    pub fn solve(
        router: &mut Router,
        query: &TableQuery,
        grid: GridSummary,
        work: &WorkLimit,
    ) -> Result<Self> {
        work.spend(WORK_TO_LIST * query.sources.len() * query.targets.len())?;
        let as_numbers =
            |row: Vec<Option<f64>>| row.into_iter().map(|cost| cost.map(CostNumber)).collect();
        let costs = router
            .table(query, work)?
            .into_iter()
            .map(as_numbers)
            .collect();
        Ok(Self { costs, grid })
    }
}
