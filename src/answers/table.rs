//! The costs between many cells.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::summary::GridSummary;

#[derive(Serialize, ToSchema)]
pub(crate) struct TableAnswer {
    /// Without `nearest`: a row for each source, with a cost for each target. It is `null` where there
    /// is no route within `max_cost`, or the unit cannot stand at the source or the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<f64>>>>)]
    costs: Option<Vec<Vec<Option<CostNumber>>>>,
    /// With `nearest`: for each source, up to that many targets that it can reach, cheapest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Vec<Vec<NearTarget>>>,
    #[serde(flatten)]
    grid: GridSummary,
}

#[derive(Serialize, ToSchema)]
struct NearTarget {
    /// Its index in `targets`.
    target: usize,
    #[schema(value_type = f64)]
    cost: CostNumber,
}

impl TableAnswer {
    pub fn of_costs(table: Vec<Vec<Option<f64>>>, grid: GridSummary) -> Self {
        Self {
            costs: Some(map_rows(table, |cost| cost.map(CostNumber))),
            nearest: None,
            grid,
        }
    }

    pub fn of_nearest(rows: Vec<Vec<(usize, f64)>>, grid: GridSummary) -> Self {
        let near = |(target, cost)| NearTarget {
            target,
            cost: CostNumber(cost),
        };
        Self {
            costs: None,
            nearest: Some(map_rows(rows, near)),
            grid,
        }
    }
}

fn map_rows<T, U>(rows: Vec<Vec<T>>, convert: impl Fn(T) -> U) -> Vec<Vec<U>> {
    let convert_row = |row: Vec<T>| row.into_iter().map(&convert).collect();
    rows.into_iter().map(convert_row).collect()
}
