//! The route with the least climbing.

use serde::Serialize;
use utoipa::ToSchema;

use super::listing::{ListedPath, PathFormat};
use super::summary::GridSummary;
use crate::solver::Result;
use crate::solver::grid::Route;

#[derive(Serialize, ToSchema)]
pub(crate) struct ClimbAnswer {
    /// The least sum of absolute height changes.
    cost: u64,
    /// The fewest moves of any route with that cost.
    steps: usize,
    #[serde(flatten)]
    path: ListedPath,
    #[serde(flatten)]
    grid: GridSummary,
}

impl ClimbAnswer {
    pub fn new(cost: u64, route: &Route, format: PathFormat, grid: GridSummary) -> Result<Self> {
        Ok(Self {
            cost,
            steps: route.steps(),
            path: grid.allowance().list(route, format)?,
            grid,
        })
    }
}
