//! A question about the costs from some sources to some targets.

use super::data::Moves;
use super::field::check_max_cost;
use super::goals::check_within;
use super::sight::check_sight;
use crate::solver::grid::Size;
use crate::solver::{Cell, Error, Result};

pub(crate) const MAX_NEAREST: usize = 100;
pub(crate) const MAX_TABLE_SIDE: usize = 10_000;
const MAX_TABLE_COSTS: usize = 1_000_000;

pub(crate) fn check_table_size(sources: usize, targets: usize) -> Result<()> {
    if sources.saturating_mul(targets) <= MAX_TABLE_COSTS {
        return Ok(());
    }
    let message = format!(
        "A table of {sources} sources and {targets} targets is over the limit of {MAX_TABLE_COSTS} \
         costs. Ask for it in parts."
    );
    Err(Error::limit(message).in_field("targets"))
}

/// Asks for the cost from each of some sources to each of some targets.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, TableQuery};
///
/// let maze: Maze = "...#.".parse()?;
/// let query = TableQuery::new([Cell::new(0, 0)], [Cell::new(0, 2), Cell::new(0, 4)]);
/// let table = maze.router(Moves::Cardinal).table(&query, &Cancel::default())?;
/// assert_eq!(table, [[Some(2.0), None]]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TableQuery {
    pub(crate) sources: Vec<Cell>,
    pub(crate) targets: Vec<Cell>,
    pub(crate) max_cost: Option<f64>,
    pub(crate) within: Option<usize>,
    pub(crate) needs_sight: bool,
    pub(crate) leaves_start: bool,
}

impl TableQuery {
    /// The table has a row for each source, and a column for each target.
    pub fn new(
        sources: impl IntoIterator<Item = Cell>,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            sources: sources.into_iter().collect(),
            targets: targets.into_iter().collect(),
            max_cost: None,
            within: None,
            needs_sight: false,
            leaves_start: false,
        }
    }

    /// Leaves out routes that cost more, which makes the searches shorter.
    #[must_use]
    pub fn with_max_cost(self, cost: f64) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    /// Makes each cost that to the cheapest place in range of its target, as
    /// [`Query::within`](crate::Query::within) does.
    #[must_use]
    pub fn within(self, distance: usize) -> Self {
        Self {
            within: Some(distance),
            ..self
        }
    }

    /// As [`Query::in_sight`](crate::Query::in_sight).
    #[must_use]
    pub fn in_sight(self) -> Self {
        Self {
            needs_sight: true,
            ..self
        }
    }

    /// As [`Query::leaving_start`](crate::Query::leaving_start), for each source's own row.
    #[must_use]
    pub fn leaving_start(self) -> Self {
        Self {
            leaves_start: true,
            ..self
        }
    }

    /// Whether it is less work to search from the targets, if each source wants its `most` nearest. A
    /// search for a tenth of the targets covers about a tenth of the maze.
    pub(crate) fn is_searched_backwards(&self, most: usize) -> bool {
        self.targets.len().pow(2) < self.sources.len() * most.min(self.targets.len())
    }

    /// Each source gets up to `most` costs.
    pub(crate) fn check(&self, size: Size, most: usize, moves: Moves) -> Result<()> {
        check_table_size(self.sources.len(), self.targets.len().min(most))?;
        check_within(self.within)?;
        if self.needs_sight {
            check_sight(self.within, self.targets.len(), moves)?;
        }
        size.check_inside("source", &self.sources)?;
        size.check_inside("target", &self.targets)?;
        check_max_cost(self.max_cost)
    }
}
