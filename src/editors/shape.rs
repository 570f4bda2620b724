//! The cells that an object overlaps, in time for its outline and its area. Touching a cell's edge is not overlapping it.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

pub(super) type Point = [f64; 2];
/// Some columns, and some rows.
pub(super) type Spans = [Range<i64>; 2];
/// Its least corner, and its greatest.
pub(super) type Rectangle = [Point; 2];
type Edge = (Point, Point);

/// In cells. Editors round what they save, so less than this is no overlap.
pub(super) const SLACK: f64 = 1e-4;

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

    pub fn middle(&self) -> Point {
        let [least, most] = self.bounds();
        [0, 1].map(|axis| least[axis].midpoint(most[axis]))
    }

    pub fn middle_cell(&self) -> [i64; 2] {
        self.middle().map(|at| (at + SLACK).floor() as i64)
    }

    /// Those of the box around it. A point has one column and one row.
    pub fn spans(&self) -> Spans {
        self.spans_within(-SLACK)
    }

    /// Those that lie within `reach` of that box.
    pub fn spans_within(&self, reach: f64) -> Spans {
        let [least, most] = self.bounds();
        [0, 1].map(|axis| {
            let first = (least[axis] - reach).floor() as i64;
            first..((most[axis] + reach).ceil() as i64).max(first.saturating_add(1))
        })
    }

    /// Whether it is a point, or a box or an ellipse with no width or no height. That counts for all of its `spans`.
    pub fn is_flat(&self) -> bool {
        let [least, most] = self.bounds();
        let [is_narrow, is_low] = [0, 1].map(|axis| most[axis] - least[axis] <= 2.0 * SLACK);
        is_narrow && is_low || (is_narrow || is_low) && self.outline != Outline::Polyline
    }

    /// Such a part of a line overlaps no cell, and so would stop nobody.
    pub fn runs_between_cells(&self) -> bool {
        let is_on_grid_line = |(from, to): Edge, axis: usize| {
            let line = from[axis].round();
            from != to && (from[axis] - line).abs() <= SLACK && (to[axis] - line).abs() <= SLACK
        };
        self.outline == Outline::Polyline
            && self
                .edges()
                .into_iter()
                .any(|edge| is_on_grid_line(edge, 0) || is_on_grid_line(edge, 1))
    }

    /// Visits each cell `within` that its outline enters, with the box around that piece of the outline. The box is
    /// measured from the cell's top left. A line also enters the cells whose corners it touches, since it is all outline.
    pub fn trace(&self, within: &Spans, mut visit: impl FnMut([i64; 2], Rectangle)) {
        let margin = if self.outline == Outline::Polyline {
            -SLACK
        } else {
            SLACK
        };
        let inner = |at: i64| at as f64 + margin..at as f64 + 1.0 - margin;
        let cells_along = |(from, to): Edge, axis: usize| {
            let first = (from[axis].min(to[axis]) - SLACK).floor() as i64;
            let last = (from[axis].max(to[axis]) + SLACK).floor() as i64;
            first.max(within[axis].start)..last.saturating_add(1).min(within[axis].end)
        };
        for edge in self.edges() {
            let in_rows =
                cells_along(edge, 1).filter_map(|y| Some((y, clipped(edge, 1, inner(y))?)));
            for (y, in_row) in in_rows {
                for x in cells_along(in_row, 0) {
                    if let Some((from, to)) = clipped(in_row, 0, inner(x)) {
                        let local = |point: Point| [point[0] - x as f64, point[1] - y as f64];
                        visit([x, y], bounds_of(&[local(from), local(to)]));
                    }
                }
            }
        }
    }

    /// Each row and run of columns `within` whose cells have their middles inside it, by the even-odd rule.
    pub fn inside(&self, within: &Spans) -> Vec<(i64, Range<i64>)> {
        let cells_between = |one: f64, other: f64, axis: usize| {
            let [first, end] = [one.min(other), one.max(other)].map(|at| (at - 0.5).ceil() as i64);
            first.max(within[axis].start)..end.min(within[axis].end)
        };
        let mut crossings = Vec::new();
        for ([x0, y0], [x1, y1]) in self
            .edges()
            .into_iter()
            .filter(|_| self.outline != Outline::Polyline)
        {
            let crossing = |y: i64| (y, x0 + (y as f64 + 0.5 - y0) / (y1 - y0) * (x1 - x0));
            crossings.extend(cells_between(y0, y1, 1).map(crossing));
        }
        crossings
            .sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        let run = |&[(y, left), (_, right)]: &[(i64, f64); 2]| (y, cells_between(left, right, 0));
        crossings.as_chunks().0.iter().map(run).collect()
    }

    fn bounds(&self) -> Rectangle {
        bounds_of(&self.points)
    }

    fn edges(&self) -> Vec<Edge> {
        let [[left, top], [right, bottom]] = self.bounds();
        let corners = match self.outline {
            Outline::Box => vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            Outline::Ellipse => {
                around_ellipse(self.middle(), [(right - left) / 2.0, (bottom - top) / 2.0])
            }
            Outline::Polygon | Outline::Polyline => self.points.clone(),
        };
        let closing = corners
            .first()
            .filter(|_| self.outline != Outline::Polyline);
        let ends = corners.iter().skip(1).chain(closing);
        corners.iter().copied().zip(ends.copied()).collect()
    }
}

fn bounds_of(points: &[Point]) -> Rectangle {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    [
        [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min)),
        [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max)),
    ]
}

/// The corners of a polygon that is within about a hundredth of a cell of it.
fn around_ellipse(middle: Point, radii: Point) -> Vec<Point> {
    let corners_a_quarter = (PI / 4.0 * (radii[0].max(radii[1]) / 0.01).sqrt())
        .ceil()
        .clamp(2.0, 1024.0);
    let corner = |index| {
        let (sine, cosine) = (TAU * f64::from(index) / (4.0 * corners_a_quarter)).sin_cos();
        [middle[0] + radii[0] * cosine, middle[1] + radii[1] * sine]
    };
    (0..4 * corners_a_quarter as u32).map(corner).collect()
}

/// The part of an edge that is within `range` on one axis.
fn clipped((from, to): Edge, axis: usize, range: Range<f64>) -> Option<Edge> {
    if from[axis] == to[axis] {
        return range.contains(&from[axis]).then_some((from, to));
    }
    let [one, other] =
        [range.start, range.end].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
    let (enters, leaves) = (one.min(other).max(0.0), one.max(other).min(1.0));
    let at = |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    (enters <= leaves).then(|| (at(enters), at(leaves)))
}

/// Whether the line between two points enters a rectangle, which may have no area.
pub(super) fn crosses(line: Edge, [least, most]: Rectangle) -> bool {
    let around = |axis: usize| least[axis] - SLACK..most[axis] + SLACK;
    clipped(line, 0, around(0))
        .and_then(|part| clipped(part, 1, around(1)))
        .is_some()
}
