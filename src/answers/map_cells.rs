//! A stored map's cells and links, in the form that a request takes them in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::distances::MAX_LISTED_COSTS;
use crate::input::request::named_values;
use crate::solver::grid::Window;
use crate::solver::maze::{Link, Maze};
use crate::solver::{Cell, Error, Result};

/// What to list beside a map's summary.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MapInclude {
    Cells,
    None,
}

named_values!(MapInclude);

#[derive(Clone, Default, Serialize, ToSchema)]
pub(crate) struct MapCells {
    /// With `include=cells`: the part of the map that `cells` has.
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Window>,
    /// The window's rows of costs, with 0 for a wall. They can be sent back with `numbers=costs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<f64>>>)]
    cells: Option<Vec<Vec<CostNumber>>>,
    /// With `cells`: all of the map's links.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<StoredLink>>,
}

#[derive(Clone, Serialize, ToSchema)]
struct StoredLink {
    from: Cell,
    to: Cell,
    #[schema(value_type = f64)]
    length: CostNumber,
    one_way: bool,
}

impl MapCells {
    pub fn check_listable(window: Window) -> Result<()> {
        if window.size().cells() <= MAX_LISTED_COSTS {
            return Ok(());
        }
        let message = format!(
            "{} rows and {} columns would pass the limit of {MAX_LISTED_COSTS} listed cells. Ask for a \
             part at a time with `window`.",
            window.rows, window.cols
        );
        Err(Error::limit(message).in_field("window"))
    }

    pub fn of(maze: &Maze, window: Window) -> Self {
        let costs_of = |row| {
            let cost_at = |col| CostNumber(maze.cost(Cell::new(row, col)).unwrap_or(0.0));
            window.col_range().map(cost_at).collect()
        };
        let stored = |link: &Link| StoredLink {
            from: link.from,
            to: link.to,
            length: CostNumber(link.length),
            one_way: link.is_one_way,
        };
        let links = maze.links.iter().flat_map(|links| &links.given);
        Self {
            window: Some(window),
            cells: Some(window.row_range().map(costs_of).collect()),
            links: Some(links.map(stored).collect()),
        }
    }
}
