//! The costs between many cells.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::summary::GridSummary;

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
    pub fn new(table: Vec<Vec<Option<f64>>>, grid: GridSummary) -> Self {
        let as_numbers =
            |row: Vec<Option<f64>>| row.into_iter().map(|cost| cost.map(CostNumber)).collect();
        let costs = table.into_iter().map(as_numbers).collect();
        Self { costs, grid }
    }
}
