//! The cost between each cell and its nearest source.

use serde::Deserialize;

use super::data::{Links, View};
use super::graph::MazeGraph;
use super::search::{Dijkstra, Visit};
use crate::solver::grid::{Size, Window};
use crate::solver::{Cell, Direction, Result, WorkLimit};

/// Which cost to give: `from` the nearest source to each cell, or `to` it from each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldDirection {
    #[default]
    From,
    To,
}

pub(crate) struct FieldQuery {
    /// They are inside the maze. Any that are walls are skipped.
    pub sources: Vec<Cell>,
    pub direction: FieldDirection,
    pub max_cost: Option<f64>,
    /// It goes with a single source.
    pub leaves_start: bool,
}

pub(crate) struct Field<'a> {
    pub(super) size: Size,
    /// What the unit's places were grown from.
    pub view: &'a View<'a>,
    pub(super) graph: MazeGraph<'a>,
    pub(super) dijkstra: Dijkstra,
    pub(super) max_weight: u64,
    pub reached: usize,
    /// The smallest that holds every reached cell.
    pub window: Option<Window>,
}

impl<'a> Field<'a> {
    pub(super) fn search(
        view: &'a View<'a>,
        mut graph: MazeGraph<'a>,
        mut dijkstra: Dijkstra,
        query: &FieldQuery,
        work: &WorkLimit,
    ) -> Result<Self> {
        graph.is_reversed = query.direction == FieldDirection::To;
        let max_weight = query
            .max_cost
            .map_or(u64::MAX, |cost| graph.weight_within(cost));
        let sources = graph.maze.open_among(&query.sources);
        let mut reached = 0;
        let mut window = Window::around(&sources);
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

    pub fn links(&self) -> Option<&Links> {
        self.graph.links
    }

    /// `None` for a cell that was not reached.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let weight = self.dijkstra.cost(self.size.index(cell))?;
        (weight <= self.max_weight).then(|| self.graph.cost_of(weight))
    }

    /// The way from a reached cell to the next one nearer a source. A source has none, and nor has
    /// a cell whose next one lies across a link.
    pub fn arrow(&self, cell: Cell) -> Option<Direction> {
        self.dijkstra.parent(&self.graph, cell, None)
    }

    /// Each cell whose next one lies across a link, with that next one, in reading order. `None` if
    /// the maze has no links.
    pub fn links_taken(&self) -> Option<Vec<(Cell, Cell)>> {
        let links = self.graph.links?;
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
        let across = |cell| Some((cell, self.dijkstra.parent_link(&self.graph, cell)?.far_end));
        Some(ends.into_iter().filter_map(across).collect())
    }
}
