//! The cost between each cell and its nearest source.

use std::fmt;

use serde::Deserialize;

use super::data::{Links, Moves, View};
use super::graph::MazeGraph;
use super::search::{Dijkstra, Visit};
use crate::solver::grid::{Size, Window};
use crate::solver::{Cell, Direction, Error, Result, WorkLimit};

/// Which cost to give: `from` the nearest source to each cell, or `to` it from each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldDirection {
    #[default]
    From,
    To,
}

/// Asks for a [`Field`].
#[derive(Clone, Debug, PartialEq)]
pub struct FieldQuery {
    pub(crate) sources: Vec<Cell>,
    pub(crate) direction: FieldDirection,
    pub(crate) max_cost: Option<f64>,
    pub(crate) leaves_start: bool,
}

impl FieldQuery {
    /// Asks for the cost from the nearest source to each cell. Sources that are walls are skipped.
    pub fn new(sources: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            sources: sources.into_iter().collect(),
            direction: FieldDirection::From,
            max_cost: None,
            leaves_start: false,
        }
    }

    /// Asks instead for the cost from each cell to the nearest source, as a flow field needs. The two
    /// differ where there are costs or one-way links.
    #[must_use]
    pub fn towards_sources(self) -> Self {
        Self {
            direction: FieldDirection::To,
            ..self
        }
    }

    /// Leaves out the cells that cost more, as for a unit's range in one turn.
    #[must_use]
    pub fn with_max_cost(self, cost: f64) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    /// As [`Query::leaving_start`](crate::Query::leaving_start). It needs a single source.
    #[must_use]
    pub fn leaving_start(self) -> Self {
        Self {
            leaves_start: true,
            ..self
        }
    }

    pub(super) fn check(&self, size: Size) -> Result<()> {
        size.check_inside("source", &self.sources)?;
        if self.leaves_start && self.sources.len() > 1 {
            let message = "`leave_start` goes with a single start, not with several `sources`.";
            return Err(Error::request("leave_start", message));
        }
        check_max_cost(self.max_cost)
    }
}

pub(super) fn check_max_cost(max_cost: Option<f64>) -> Result<()> {
    match max_cost {
        Some(cost) if cost.is_nan() || cost < 0.0 => {
            let message = format!("`max_cost` is 0 or more, not {cost:?}.");
            Err(Error::request("max_cost", message))
        }
        _ => Ok(()),
    }
}

/// The cost between each cell and its nearest source, and the way there. It reads the memory of the
/// [`Router`](crate::Router) that made it.
///
/// ```
/// use wayfare::{Cancel, Cell, FieldQuery, Maze, Moves};
///
/// let maze: Maze = "S#.\n...".parse()?;
/// let mut router = maze.router(Moves::Cardinal);
/// let field = router.field(&FieldQuery::new([maze.start()]), &Cancel::default())?;
/// assert_eq!(field.cost(Cell::new(0, 2)), Some(4.0));
/// assert_eq!(field.next(Cell::new(0, 2)), Some(Cell::new(1, 2)));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Field<'a> {
    pub(super) size: Size,
    /// What the unit's places were inflated from.
    pub(crate) view: &'a View<'a>,
    pub(super) graph: MazeGraph<'a>,
    pub(super) dijkstra: &'a Dijkstra,
    pub(super) max_weight: u64,
    pub(crate) reached: usize,
    /// The smallest that holds every reached cell.
    pub(crate) window: Option<Window>,
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("reached", &self.reached)
            .finish_non_exhaustive()
    }
}

impl<'a> Field<'a> {
    /// `None` for a cell that was not reached, or lies outside the maze.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        if !self.size.contains(cell) {
            return None;
        }
        let weight = self.dijkstra.cost(self.size.index(cell))?;
        (weight <= self.max_weight).then(|| self.graph.cost_of(weight))
    }

    /// The next cell on a cheapest way between `cell` and a source. `None` for a source, or a cell
    /// that was not reached.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.cost(cell)?;
        match self.arrow(cell) {
            Some(direction) => Some(cell.step(direction)),
            None => Some(self.dijkstra.parent_link(&self.graph, cell)?.far_end),
        }
    }

    /// Each cell that was reached, with its cost, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        let candidates = self.window.into_iter().flat_map(Window::cells);
        candidates.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    pub(super) fn search(
        view: &'a View<'a>,
        mut graph: MazeGraph<'a>,
        dijkstra: &'a mut Dijkstra,
        query: &FieldQuery,
        work: &WorkLimit,
    ) -> Result<Self> {
        graph.is_reversed = query.direction == FieldDirection::To;
        let max_weight = query
            .max_cost
            .map_or(u64::MAX, |cost| graph.weight_within(cost));
        let sources = graph.maze.open_among(&query.sources);
        let cells = graph
            .maze
            .cells_within(query.max_cost)
            .saturating_mul(sources.len());
        let (mut reached, mut window) = (0, Window::around(&sources));
        if let Some(steps) = graph.equal_steps(cells) {
            let cells = dijkstra.breadth_first(steps, &sources, max_weight, work, |_, _| false)?;
            (reached, window) = (cells.count(), cells.window());
        } else {
            dijkstra.search(&graph, &sources, work, |cell, weight| {
                if weight > max_weight {
                    return Visit::Skip;
                }
                reached += 1;
                if let Some(window) = &mut window
                    && !window.contains(cell)
                {
                    *window = window.including(cell);
                }
                Visit::Expand
            })?;
        }
        Ok(Field {
            size: graph.maze.size(),
            view,
            graph,
            dijkstra,
            max_weight,
            reached,
            window,
        })
    }

    pub(crate) fn moves(&self) -> Moves {
        self.graph.moves
    }

    pub(crate) fn links(&self) -> Option<&Links> {
        self.graph.links
    }

    /// The way from a reached cell to the next one nearer a source. A source has none, and nor has
    /// a cell whose next one lies across a link.
    pub(crate) fn arrow(&self, cell: Cell) -> Option<Direction> {
        self.dijkstra.parent(&self.graph, cell, None)
    }

    /// Each cell whose next one lies across a link, with that next one, in reading order.
    pub(crate) fn links_taken(&self) -> Vec<(Cell, Cell)> {
        let Some(links) = self.graph.links else {
            return Vec::new();
        };
        let arrivals = if self.graph.is_reversed {
            &links.forward
        } else {
            &links.backward
        };
        let mut ends: Vec<Cell> = arrivals
            .all()
            .iter()
            .map(|crossing| crossing.from)
            .collect();
        ends.dedup();
        ends.retain(|&cell| self.cost(cell).is_some() && self.arrow(cell).is_none());
        let across = |cell| Some((cell, self.next(cell)?));
        ends.into_iter().filter_map(across).collect()
    }
}
