//! Where a grid's cells lie in its picture, one unit apart.

use std::fmt::{self, Write};

use super::sheet::tidy;
use crate::solver::Cell;
use crate::solver::grid::{Hexagons, Size};

/// With more cells, a hexagon is too small to make out, and a run of them is drawn as one bar.
const MOST_HEXAGONS: usize = 40_000;
/// From a hexagon's centre to a corner.
const RADIUS: f64 = 0.577;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Size,
    pub hexagons: Option<Hexagons>,
}

impl Layout {
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let Some(hexagons) = self.hexagons else {
            return (cell.col as f64 + 0.5, cell.row as f64 + 0.5);
        };
        let (left, top) = match hexagons {
            Hexagons::Rows(0) => (1.0, RADIUS),
            Hexagons::Rows(_) | Hexagons::Axial => (0.5, RADIUS),
            Hexagons::Columns(0) => (RADIUS, 1.0),
            Hexagons::Columns(_) => (RADIUS, 0.5),
        };
        let (x, y) = hexagons.centre(cell);
        (tidy(x + left), tidy(y + top))
    }

    /// The picture's width and height.
    pub fn extent(self) -> (f64, f64) {
        let (rows, cols) = (self.size.rows as f64, self.size.cols as f64);
        let (right, bottom) = self.centre(self.size.bottom_right());
        match self.hexagons {
            None => (cols, rows),
            Some(Hexagons::Rows(_)) => (cols + 0.5, bottom + RADIUS),
            Some(Hexagons::Columns(_)) => (right + RADIUS, rows + 0.5),
            Some(Hexagons::Axial) => (right + 0.5, bottom + RADIUS),
        }
    }

    /// Adds to a path the outline of `length` cells along a row.
    pub fn outline_run(
        self,
        path: &mut String,
        Cell { row, col }: Cell,
        length: usize,
    ) -> fmt::Result {
        let outline = match self.hexagons {
            None => return write!(path, "M{col} {row}h{length}v1h-{length}z"),
            Some(_) if self.size.cells() > MOST_HEXAGONS => {
                let [(left, y), (right, _)] =
                    [col, col + length - 1].map(|col| self.centre(Cell::new(row, col)));
                let width = tidy(right - left + 1.0);
                return write!(path, "M{left} {y}m-.5 -.5h{width}v1h-{width}z");
            }
            Some(Hexagons::Columns(_)) => "m-.577 0l.288 -.5h.578l.288 .5l-.288 .5h-.578z",
            Some(_) => "m0 -.577l.5 .288v.578l-.5 .288l-.5 -.288v-.578z",
        };
        (col..col + length).try_for_each(|col| {
            let (x, y) = self.centre(Cell::new(row, col));
            write!(path, "M{x} {y}{outline}")
        })
    }
}
