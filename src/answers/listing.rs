//! The limit on how much one response may list.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::input::request::{MAX_LISTED, named_values};
use crate::solver::grid::Route;
use crate::solver::{Cell, Error, Result};

/// What `path` lists: `cells` is every cell, both ends included. `corners` is the ends and each
/// turn. `none` omits it.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PathFormat {
    Cells,
    Corners,
    None,
}

named_values!(PathFormat);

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
        let left = self.0.checked_sub(items);
        let left = left.ok_or_else(|| Self::exceeded(field))?;
        self.0 = left;
        Ok(())
    }

    pub fn exceeded(field: &str) -> Error {
        let advice = match field {
            "path_format" => "Ask for `path_format` corners or none".to_owned(),
            _ => format!("Leave out `{field}`"),
        };
        let message = format!(
            "The response would list more than the limit of {MAX_LISTED} cells and pieces. {advice}."
        );
        Error::limit(message).in_field(field)
    }

    /// The route's `path`, counted before it is built.
    pub fn list(&mut self, route: &Route, format: PathFormat) -> Result<Option<Vec<Cell>>> {
        match format {
            PathFormat::Cells => {
                self.take(route.steps() + 1, "path_format")?;
                Ok(Some(route.cells().collect()))
            }
            PathFormat::Corners => {
                self.take(route.corner_count(), "path_format")?;
                Ok(Some(route.corners().collect()))
            }
            PathFormat::None => Ok(None),
        }
    }
}
