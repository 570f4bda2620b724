//! The cells of a hexagonal map.

use super::format;
use crate::editors::scene::{Object, Result};
use crate::editors::shape::{Outline, Point, Shape};
use crate::solver::maze::Moves;

#[derive(Clone, Copy)]
pub(in crate::editors) struct Stagger {
    /// 0 if every other column is shifted, and 1 if every other row is.
    axis: usize,
    /// That of the shifted ones.
    parity: i64,
    /// From one of those rows or columns to the next, in pixels.
    spacing: f64,
    tile: Point,
}

impl Stagger {
    pub(super) fn of(map: &format::Map) -> Result<Self> {
        let axis = match map.staggeraxis.as_deref() {
            Some("x") => 0,
            Some("y") | None => 1,
            Some(other) => {
                return Err(format!(
                    "The map's stagger axis is {other:?}, and not x or y."
                ));
            }
        };
        let parity = match map.staggerindex.as_deref() {
            Some("even") => 0,
            Some("odd") | None => 1,
            Some(other) => {
                return Err(format!(
                    "The map's stagger index is {other:?}, and not odd or even."
                ));
            }
        };
        let tile = [map.tilewidth, map.tileheight];
        Ok(Self {
            axis,
            parity,
            spacing: (tile[axis] + map.hexsidelength.clamp(0.0, tile[axis].max(0.0))) / 2.0,
            tile,
        })
    }

    /// For a grid whose first cell is the editor's `origin`.
    pub fn moves(self, origin: [i64; 2]) -> Moves {
        match (self.axis, self.is_shifted(origin[self.axis])) {
            (0, true) => Moves::HexEvenQ,
            (0, false) => Moves::HexOddQ,
            (_, true) => Moves::HexEvenR,
            (_, false) => Moves::HexOddR,
        }
    }

    fn is_shifted(self, line: i64) -> bool {
        line.rem_euclid(2) == self.parity
    }

    /// Makes an object a point in the cell under its middle, as if the cells were squares.
    pub(super) fn place(self, object: Object) -> Object {
        let centre = object.shape.middle();
        let sticks_out = |point: &Point| {
            (0..2).any(|axis| (point[axis] - centre[axis]).abs() > 0.75 * self.tile[axis])
        };
        let is_large = object.shape.points.iter().any(sticks_out);
        let cell = self.cell_under(centre);
        let middle = [0, 1].map(|axis| (cell[axis] + 0.5) * self.tile[axis]);
        Object {
            shape: Shape::anchored(Outline::Box, middle, [0.0; 2], [0.0; 2]),
            misfit: object
                .misfit
                .or(is_large.then_some("covers several hexagons")),
            ..object
        }
    }

    /// That with the nearest centre.
    fn cell_under(self, point: Point) -> Point {
        let (axis, other) = (self.axis, 1 - self.axis);
        let between_lines = (point[axis] - self.tile[axis] / 2.0) / self.spacing;
        let nearest_in = |line: f64| {
            let shift = if self.is_shifted(line as i64) {
                0.5
            } else {
                0.0
            };
            let along = point[other] / self.tile[other] - shift;
            let mut cell = [line; 2];
            cell[other] = along.floor();
            let gap = [
                (between_lines - line) * self.spacing,
                (along - along.floor() - 0.5) * self.tile[other],
            ];
            (gap[0].hypot(gap[1]), cell)
        };
        let [one, other] = [between_lines.floor(), between_lines.ceil()].map(nearest_in);
        if one.0 <= other.0 { one.1 } else { other.1 }
    }
}
