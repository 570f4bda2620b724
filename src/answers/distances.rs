//! A movement range, or a flow field.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::LinkTaken;
use super::summary::GridSummary;
use crate::input::request::named_values;
use crate::solver::grid::Window;
use crate::solver::maze::Field;
use crate::solver::{Cell, Error, Result};

pub(super) const MAX_LISTED_COSTS: usize = 1 << 20;

/// What to list beside the count and the window.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Include {
    #[default]
    Costs,
    Flow,
    Both,
    None,
}

named_values!(Include);

impl Include {
    pub fn has_flow(self) -> bool {
        matches!(self, Self::Flow | Self::Both)
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DistancesAnswer {
    /// How many cells were reached, sources included.
    reached: usize,
    /// The smallest rectangle that holds them. Absent if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Window>,
    /// The window's rows, with `null` where a cell was not reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<f64>>>>)]
    costs: Option<Vec<Vec<Option<CostNumber>>>>,
    /// The window's rows. Each cell points along a cheapest route towards a source, as on a number
    /// pad: `8` is up, and `3` is down and right. A source is `5`, and `#` was not reached.
    /// `L` is a cell whose next one lies across a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    flow: Option<Vec<String>>,
    /// With a `flow`: each `L` as `from`, and its next cell as `to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    links_taken: Option<Vec<LinkTaken>>,
    #[serde(flatten)]
    grid: GridSummary,
}

impl DistancesAnswer {
    pub fn new(field: &Field, include: Include, grid: GridSummary) -> Result<Self> {
        let mut answer = Self {
            reached: field.reached,
            window: field.window,
            costs: None,
            flow: None,
            links_taken: None,
            grid,
        };
        let Some(window) = field.window else {
            return Ok(answer);
        };
        if matches!(include, Include::Costs | Include::Both) {
            check_listable(window, &answer.grid)?;
            answer.costs = Some(costs_in(window, field));
        }
        if include.has_flow() {
            answer.flow = Some(field.flow(window));
            answer.links_taken = Some(LinkTaken::list(field.links_taken()));
        }
        Ok(answer)
    }
}

fn check_listable(window: Window, grid: &GridSummary) -> Result<()> {
    if window.size().cells() + grid.echoed_cells() <= MAX_LISTED_COSTS {
        return Ok(());
    }
    let message = format!(
        "The costs of {} rows and {} columns would pass the limit of {MAX_LISTED_COSTS} listed \
         cells. Give a `max_cost`, or `include` only the `flow`.",
        window.rows, window.cols
    );
    Err(Error::limit(message).in_field("include"))
}

fn costs_in(window: Window, field: &Field) -> Vec<Vec<Option<CostNumber>>> {
    let costs_of = |row| {
        let cost_at = |col| field.cost(Cell::new(row, col)).map(CostNumber);
        window.col_range().map(cost_at).collect()
    };
    window.row_range().map(costs_of).collect()
}
