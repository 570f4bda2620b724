//! Links in a response: those that a route or a flow takes, and those that a map has.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use crate::solver::Cell;
use crate::solver::maze::Link;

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

/// A link as a request takes it.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct StoredLink {
    from: Cell,
    to: Cell,
    #[schema(value_type = f64)]
    length: CostNumber,
    one_way: bool,
}

impl StoredLink {
    pub fn list<'a>(links: impl IntoIterator<Item = &'a Link>) -> Vec<Self> {
        let stored = |link: &Link| Self {
            from: link.from,
            to: link.to,
            length: CostNumber(link.length),
            one_way: link.is_one_way,
        };
        links.into_iter().map(stored).collect()
    }
}
