//! The limit on how much one response may list.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::request::{MAX_LISTED, named_values};
use crate::solver::grid::Route;
use crate::solver::{Cell, Error, Result};

/// What `path` lists: `cells` is every cell, both ends included. `corners` is the ends and each
/// turn. Under `any_angle`, both are the waypoints. `directions` gives `start` and `directions` in its place, which take a twentieth of the bytes. `none` omits it.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PathFormat {
    Cells,
    Corners,
    Directions,
    None,
}

named_values!(PathFormat);

/// So many steps of `directions` count as one listed cell.
pub(crate) const STEPS_FOR_A_CELL: usize = 16;

/// A route, as `path_format` asks for it.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct ListedPath {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Cell>>,
    /// With `directions`: the first cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Cell>,
    /// A character for each step, as on a number pad: `8` is up, and `3` is down and right. `L` is the next of `links_taken`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directions: Option<String>,
}

/// How many more items the response may list.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn after(listed: usize) -> Self {
        Self(MAX_LISTED.saturating_sub(listed))
    }

    pub fn left(&self) -> usize {
        self.0
    }

    /// `field` is the option that asked for the items.
    pub fn take(&mut self, items: usize, field: &str) -> Result<()> {
        self.0 = self
            .0
            .checked_sub(items)
            .ok_or_else(|| Self::exceeded(field))?;
        Ok(())
    }

    /// As `take`, with other `advice` for when they are too many.
    pub fn take_or(&mut self, items: usize, field: &str, advice: &str) -> Result<()> {
        self.take(items, field).map_err(|_| too_many(field, advice))
    }

    pub fn exceeded(field: &str) -> Error {
        match field {
            "path_format" => too_many(field, "Ask for `path_format` corners, directions or none"),
            _ => too_many(field, &format!("Leave out `{field}`")),
        }
    }

    /// It is counted before it is built.
    pub fn list(&mut self, route: &Route, format: PathFormat) -> Result<ListedPath> {
        self.take(format.items_in(route), "path_format")?;
        Ok(format.list(route))
    }
}

fn too_many(field: &str, advice: &str) -> Error {
    let message = format!(
        "The response would list more than the limit of {MAX_LISTED} cells and pieces. {advice}."
    );
    Error::limit(message).in_field(field)
}

impl PathFormat {
    pub(super) fn items_in(self, route: &Route) -> usize {
        match self {
            Self::Cells => route.steps() + 1,
            Self::Corners => route.corner_count(),
            Self::Directions => {
                1 + route.steps() / STEPS_FOR_A_CELL + 2 * route.link_steps().count()
            }
            Self::None => 0,
        }
    }

    pub(super) fn list(self, route: &Route) -> ListedPath {
        let mut listed = ListedPath::default();
        match self {
            Self::Cells => listed.path = Some(route.cells().collect()),
            Self::Corners => listed.path = Some(route.corners().collect()),
            Self::Directions => {
                (listed.start, listed.directions) = (Some(route.start()), Some(route.directions()))
            }
            Self::None => {}
        }
        listed
    }
}
