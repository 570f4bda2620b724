//! The cost between each cell and its nearest source.

use serde::Deserialize;

use super::ground::Ground;
use super::moves::Moves;
use super::search::{Dijkstra, Verdict};
use super::world::Maze;
use crate::solver::grid::{Size, Window};
use crate::solver::{Cancel, Cell, Direction, Result};

/// Which cost to give: `from` the nearest source to each cell, or `to` it from each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldDirection {
    #[default]
    From,
    To,
}

pub(crate) struct FieldQuestion {
    /// They are inside the maze. Any that are walls are skipped.
    pub sources: Vec<Cell>,
    pub direction: FieldDirection,
    pub max_cost: Option<f64>,
    pub moves: Moves,
}

pub(crate) struct Field<'a> {
    pub(super) size: Size,
    pub(super) ground: Ground<'a>,
    pub(super) dijkstra: Dijkstra,
    pub(super) max_price: u64,
    pub reached: usize,
    /// The smallest that holds every reached cell.
    pub window: Option<Window>,
}

impl Maze {
    /// Its work is in proportion to the cells that it reaches.
    pub(crate) fn field(&self, question: &FieldQuestion, cancel: &Cancel) -> Result<Field<'_>> {
        let ground = match question.direction {
            FieldDirection::From => Ground::new(self, question.moves),
            FieldDirection::To => Ground::new(self, question.moves).reversed(),
        };
        let max_price = question
            .max_cost
            .map_or(u64::MAX, |cost| ground.price_within(cost));
        let sources = self.open_among(&question.sources);
        let mut reached = 0;
        let mut window = Window::around(&sources);
        let mut dijkstra = Dijkstra::new(self.size());
        dijkstra.search(&ground, &sources, cancel, |cell, price| {
            if price > max_price {
                return Verdict::Skip;
            }
            reached += 1;
            if let Some(window) = &mut window
                && !window.contains(cell)
            {
                *window = window.including(cell);
            }
            Verdict::Expand
        })?;
        Ok(Field {
            size: self.size(),
            ground,
            dijkstra,
            max_price,
            reached,
            window,
        })
    }
}

impl Field<'_> {
    /// `None` for a cell that was not reached.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let price = self.dijkstra.cost(self.size.index(cell))?;
        (price <= self.max_price).then(|| self.ground.cost_of(price))
    }

    /// The way from a reached cell to the next one nearer a source. A source has none.
    pub fn arrow(&self, cell: Cell) -> Option<Direction> {
        self.dijkstra.way_back(&self.ground, cell, None)
    }
}
