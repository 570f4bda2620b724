//! Changing a rectangle of a maze.

use super::world::Maze;
use crate::solver::grid::Window;
use crate::solver::{Cell, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tile {
    Wall,
    Floor { cost: Option<f64> },
}

impl Maze {
    /// `window` must lie inside the maze. Markers stay where they are.
    pub(crate) fn edit(&mut self, window: Window, tile: Tile) -> Result<()> {
        let size = self.size();
        if let Tile::Floor { cost } = tile
            && self.would_ease(window, cost.unwrap_or(1.0))
        {
            self.forget_preparation();
        }
        let class = match tile {
            Tile::Floor { cost: Some(cost) } => self.terrain.palette.class_of(cost)?,
            _ => 0,
        };
        if !self.terrain.palette.given.is_empty() {
            if self.terrain.classes.is_empty() {
                self.terrain.classes = vec![0; size.cells()];
            }
            for row in window.row_range() {
                self.terrain.classes[row * size.cols..][window.col_range()].fill(class);
            }
        }
        self.prepared.quiet = Default::default();
        let is_open = matches!(tile, Tile::Floor { .. });
        self.open.fill(window, is_open);
        if let Some(columns) = self.prepared.columns.get_mut() {
            columns.fill(window.transposed(), is_open);
        }
        Ok(())
    }

    /// Whether floor of this cost would open a cell, or make one cheaper.
    fn would_ease(&self, window: Window, cost: f64) -> bool {
        let is_dearer = self.terrain.palette.table(|known| known > cost);
        let is_eased = |cell: Cell| {
            let class = self.terrain.class_at(self.size().index(cell));
            !self.open.get(cell) || is_dearer[usize::from(class)]
        };
        window
            .row_range()
            .any(|row| window.col_range().any(|col| is_eased(Cell::new(row, col))))
    }
}
