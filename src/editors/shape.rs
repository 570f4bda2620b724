//! The cells that an object overlaps. Touching a cell's edge is not overlapping it.

use std::ops::Range;

pub(super) type Point = [f64; 2];

/// In cells. Editors round what they save, so less than this is no overlap.
const SLACK: f64 = 1e-4;

pub(super) struct Shape {
    pub outline: Outline,
    /// Two opposite corners of a box or an ellipse, or else every corner in order.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outline {
    Box,
    Ellipse,
    Polygon,
    Polyline,
}

impl Shape {
    /// `pivot` is where `anchor` lies in it, from 0 to 1 on each axis.
    pub fn anchored(outline: Outline, anchor: Point, pivot: Point, size: Point) -> Self {
        let corner = |end: f64| [0, 1].map(|axis| anchor[axis] + (end - pivot[axis]) * size[axis]);
        Self {
            outline,
            points: vec![corner(0.0), corner(1.0)],
        }
    }

    /// The same shape, measured in cells.
    pub fn in_cells(&self, offset: Point, cell: Point) -> Self {
        let convert = |point: &Point| [0, 1].map(|axis| (point[axis] + offset[axis]) / cell[axis]);
        Self {
            outline: self.outline,
            points: self.points.iter().map(convert).collect(),
        }
    }

    pub fn middle_cell(&self) -> [i64; 2] {
        [0, 1].map(|axis| {
            let Range { start, end } = self.extent(axis);
            (start.midpoint(end) + SLACK).floor() as i64
        })
    }

    /// The columns and the rows of the box around it. A point has one of each.
    pub fn spans(&self) -> [Range<i64>; 2] {
        [0, 1].map(|axis| {
            let Range { start, end } = self.extent(axis);
            let first = (start + SLACK).floor() as i64;
            first..((end - SLACK).ceil() as i64).max(first.saturating_add(1))
        })
    }

    /// For a cell within its `spans`.
    pub fn overlaps(&self, cell: [i64; 2]) -> bool {
        self.reaches(cell, SLACK)
    }

    /// Whether it stands on a cell, and does not merely hang over its edge.
    pub fn stands_on(&self, cell: [i64; 2]) -> bool {
        let is_around_middle = |axis: usize| self.extent(axis).contains(&(cell[axis] as f64 + 0.5));
        cell == self.middle_cell()
            || is_around_middle(0) && is_around_middle(1) && self.reaches(cell, 0.5 - SLACK)
    }

    /// Whether it gets past the cell's `margin`.
    fn reaches(&self, cell: [i64; 2], margin: f64) -> bool {
        let inner = cell.map(|at| at as f64 + margin..at as f64 + 1.0 - margin);
        let is_crossed = || self.edges().any(|edge| crosses(edge, &inner));
        match self.outline {
            Outline::Box => true,
            Outline::Ellipse => self.ellipse_reaches(&inner),
            Outline::Polyline => is_crossed(),
            Outline::Polygon => is_crossed() || self.encloses(cell.map(|at| at as f64 + 0.5)),
        }
    }

    /// Such a part of a line overlaps no cell, and so would stop nobody.
    pub fn runs_between_cells(&self) -> bool {
        let is_on_grid_line = |(from, to): (Point, Point), axis: usize| {
            let line = from[axis].round();
            from != to && (from[axis] - line).abs() <= SLACK && (to[axis] - line).abs() <= SLACK
        };
        self.outline == Outline::Polyline
            && self
                .edges()
                .any(|edge| is_on_grid_line(edge, 0) || is_on_grid_line(edge, 1))
    }

    fn extent(&self, axis: usize) -> Range<f64> {
        let values = || self.points.iter().map(|point| point[axis]);
        values().fold(f64::INFINITY, f64::min)..values().fold(f64::NEG_INFINITY, f64::max)
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let points = self.points.iter().copied();
        let closing = points
            .clone()
            .next()
            .filter(|_| self.outline == Outline::Polygon);
        points.clone().zip(points.skip(1).chain(closing))
    }

    fn ellipse_reaches(&self, area: &[Range<f64>; 2]) -> bool {
        let [across, down] = [0, 1].map(|axis| {
            let Range { start, end } = self.extent(axis);
            let (middle, radius) = (start.midpoint(end), (end - start) / 2.0);
            (middle.max(area[axis].start).min(area[axis].end) - middle) / radius.max(2.0 * SLACK)
        });
        across.hypot(down) < 1.0
    }

    /// By the even-odd rule.
    fn encloses(&self, [x, y]: Point) -> bool {
        let passes_to_the_right = |&([x0, y0], [x1, y1]): &(Point, Point)| {
            (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        };
        self.edges().filter(passes_to_the_right).count() % 2 == 1
    }
}

/// Narrows the part of the edge that is within `area`, one axis at a time.
fn crosses((from, to): (Point, Point), area: &[Range<f64>; 2]) -> bool {
    let mut within = 0.0..1.0_f64;
    for axis in [0, 1] {
        let [enters, leaves] = [area[axis].start, area[axis].end]
            .map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        within = enters.min(leaves).max(within.start)..enters.max(leaves).min(within.end);
    }
    within.start <= within.end
}
