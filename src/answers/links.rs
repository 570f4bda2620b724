//! The links that a route or a flow takes.

use serde::Serialize;
use utoipa::ToSchema;

use crate::solver::Cell;

/// One step across a link.
#[derive(Serialize, ToSchema)]
pub(super) struct LinkTaken {
    from: Cell,
    to: Cell,
}

impl LinkTaken {
    pub fn list(ends: impl IntoIterator<Item = (Cell, Cell)>) -> Vec<Self> {
        ends.into_iter()
            .map(|(from, to)| Self { from, to })
            .collect()
    }
}
