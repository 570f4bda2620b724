//! Routes for many units that never collide.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::links::LinkTaken;
use super::listing::STEPS_FOR_A_CELL;
use super::summary::GridSummary;
use crate::input::request::named_values;
use crate::solver::maze::{TrafficPlan, TrafficQuery, UnitPlan};
use crate::solver::{Cell, Result};

/// How to list each unit's route: as `directions`, where a wait is `5`, or as `cells`, where a wait repeats its cell.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TrafficPathFormat {
    Directions,
    Cells,
}

named_values!(TrafficPathFormat);

#[derive(Serialize, ToSchema)]
pub(crate) struct TrafficAnswer {
    /// With no horizon: whether every unit arrives, apart from those that have a `reason` or no goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    /// Why not: `impossible` if that was proved, or else `out_of_effort`. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    reason: Option<&'static str>,
    /// The length of the plan, or else the horizon.
    ticks: usize,
    /// One for each unit, in order.
    results: Vec<UnitResult>,
    #[serde(flatten)]
    grid: GridSummary,
}

/// One unit's route. Waits after its last step are left out.
#[derive(Serialize, ToSchema)]
struct UnitResult {
    /// With `cells`: where it is at each tick, from tick 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Cell>>,
    /// With `directions`: where it is at tick 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    /// A character for each tick, as on a number pad: `8` is up, and `5` is a wait. `L` is the next of `links_taken`.
    #[serde(skip_serializing_if = "Option::is_none")]
    directions: Option<String>,
    links_taken: Vec<LinkTaken>,
    /// The tick from which it stays at its goal. With a horizon, the first at which it is there. Absent if it does not arrive.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrival: Option<usize>,
    /// Why it could not reach its goal even alone: `goal_blocked` or `no_route`. It is planned as if it had none. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    reason: Option<&'static str>,
    /// With a horizon: its `priority` for the next request, unless it gets a new goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<i32>,
}

impl TrafficAnswer {
    pub fn new(
        query: &TrafficQuery,
        plan: TrafficPlan,
        format: TrafficPathFormat,
        grid: GridSummary,
    ) -> Result<Self> {
        let ticks: usize = plan
            .units
            .iter()
            .map(|unit| unit.directions.len() + 1)
            .sum();
        let links: usize = plan.units.iter().map(|unit| 2 * unit.links.len()).sum();
        let (items, advice) = match format {
            TrafficPathFormat::Cells => (ticks, "Ask for `path_format` directions"),
            TrafficPathFormat::Directions => (
                ticks / STEPS_FOR_A_CELL,
                "Send fewer units, or give a `horizon`",
            ),
        };
        grid.allowance()
            .take_or(items + links, "path_format", advice)?;
        let is_as_cells = format == TrafficPathFormat::Cells;
        let result = |unit: UnitPlan| UnitResult {
            path: is_as_cells.then(|| unit.cells().collect()),
            start: (!is_as_cells).then_some(unit.start),
            directions: (!is_as_cells).then_some(unit.directions),
            links_taken: LinkTaken::list(unit.links),
            arrival: unit.arrival,
            reason: unit.obstacle.map(Into::into),
            priority: query.horizon.map(|_| unit.priority),
        };
        Ok(Self {
            complete: query.horizon.is_none().then_some(plan.incomplete.is_none()),
            reason: plan.incomplete.map(Into::into),
            ticks: plan.ticks,
            results: plan.units.into_iter().map(result).collect(),
            grid,
        })
    }
}
