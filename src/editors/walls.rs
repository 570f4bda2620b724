//! The cells that freely drawn walls close.
//!
//! A wall that only grazes a cell leaves it open, so that a doorway survives posts that are a few pixels off. But a
//! thin wall may graze every cell that it has. So wherever a wall still runs between two open cells, side by side or
//! corner to corner, one of them is closed.
//!
//! ```text
//! +--###--+-------+
//! |       |#      |    The left cell has a post at its top, and stays open. The right one has a
//! |       |#      |    fence between it and its neighbour, and is closed.
//! +-------+#------+
//! ```

use std::collections::{BTreeMap, HashMap};

use super::canvas::{Canvas, cells_in, show};
use super::legend::Meaning;
use super::scene::Result;
use super::shape::{Point, Rectangle, SLACK, Shape, Spans, crosses};

type At = [i64; 2];

/// Walls may take this much of an open cell's width, and of its height.
const MARGIN: f64 = 0.25 + SLACK;
/// A cell with more pieces of outline than this is closed without a closer look.
const MOST_PIECES: usize = 64;
const SIDES: [At; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS: [At; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

pub(super) struct Walls<'a> {
    canvas: &'a mut Canvas,
    /// The cells that must stay open. Each has its marker's place in it, unless that marker replaces the wall.
    markers: &'a HashMap<At, Option<Point>>,
    /// The map, and a ring of cells around it, so that a wall outside it is not taken for a thin one.
    area: Spans,
    /// For each cell of `area`, in reading order.
    cover: Vec<Cover>,
    /// The box around each piece of an outline in a cell that may be open.
    pieces: BTreeMap<At, Vec<Rectangle>>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Cover {
    Open,
    Partly,
    Whole,
}

impl<'a> Walls<'a> {
    /// Adds `shapes` to a canvas that has its tiles and its markers.
    pub fn paint(
        canvas: &'a mut Canvas,
        shapes: &[Shape],
        markers: &'a HashMap<At, Option<Point>>,
    ) -> Result<()> {
        if shapes.is_empty() {
            return Ok(());
        }
        let mut walls = Self {
            area: canvas.spans().map(|span| span.start - 1..span.end + 1),
            cover: vec![Cover::Open; (canvas.size.rows + 2) * (canvas.size.cols + 2)],
            pieces: BTreeMap::new(),
            canvas,
            markers,
        };
        let mut traced_by = vec![u32::MAX; walls.cover.len()];
        for (shape, number) in shapes.iter().zip(0..) {
            walls.add(shape, number, &mut traced_by);
        }
        walls.close_those_with_too_little_room();
        walls.close_sides()?;
        shapes
            .iter()
            .for_each(|shape| walls.keep_from_being_lost(shape));
        walls.close_corners();
        walls.finish();
        Ok(())
    }

    fn index(&self, [x, y]: At) -> Option<usize> {
        let [across, down] = &self.area;
        let index = || (y - down.start) * (across.end - across.start) + x - across.start;
        (across.contains(&x) && down.contains(&y)).then(|| index() as usize)
    }

    fn is_closed(&self, at: At) -> bool {
        self.index(at)
            .is_none_or(|index| self.cover[index] > Cover::Open)
            || self.canvas.meaning_at(at) == Some(Meaning::Wall)
    }

    /// Returns false if the cell has a marker, or is outside the area.
    fn close(&mut self, at: At, cover: Cover) -> bool {
        let has_marker = self.canvas.meaning_at(at).is_some_and(Meaning::is_marker);
        let Some(index) = self.index(at).filter(|_| !has_marker) else {
            return false;
        };
        if cover > self.cover[index] {
            self.cover[index] = cover;
        }
        true
    }

    /// `traced_by` has the number of the latest shape whose outline has entered each cell.
    fn add(&mut self, shape: &Shape, number: u32, traced_by: &mut [u32]) {
        let area = self.area.clone();
        shape.trace(&area, |at, piece| {
            let index = self.index(at).expect("it traces within the area");
            traced_by[index] = number;
            let is_in_the_middle = [0, 1]
                .iter()
                .all(|&axis| piece[1][axis] > MARGIN && piece[0][axis] < 1.0 - MARGIN);
            if !(self.is_closed(at) || is_in_the_middle && self.close(at, Cover::Partly)) {
                self.pieces.entry(at).or_default().push(piece);
            }
        });
        for (y, columns) in shape.inside(&area) {
            for at in columns.map(|x| [x, y]) {
                let is_traced = self
                    .index(at)
                    .is_some_and(|index| traced_by[index] == number);
                self.close(
                    at,
                    if is_traced {
                        Cover::Partly
                    } else {
                        Cover::Whole
                    },
                );
            }
        }
    }

    fn close_those_with_too_little_room(&mut self) {
        let cramped = self.pieces.iter().filter(|(_, pieces)| !leave_room(pieces));
        for at in cramped.map(|(&at, _)| at).collect::<Vec<_>>() {
            self.close(at, Cover::Partly);
        }
    }

    /// How far into a cell those walls reach that stand between its middle and one side or corner. `None` if none does.
    fn depth_towards(&self, at: At, way: At) -> Option<f64> {
        let pieces = self.pieces.get(&at)?.iter();
        let edge = way.map(|step| 0.5 + step as f64 / 2.0);
        let is_in_the_way = |piece: &&Rectangle| match self.markers.get(&at) {
            Some(None) => false,
            // Beside a marker, a wall may take any part of the cell.
            Some(&Some(place)) => way[0] * way[1] != 0 || crosses((place, edge), **piece),
            None => [0, 1].iter().all(|&axis| match way[axis] {
                0 => piece[1][axis] > MARGIN && piece[0][axis] < 1.0 - MARGIN,
                1 => piece[1][axis] > 0.5,
                _ => piece[0][axis] < 0.5,
            }),
        };
        let axis = usize::from(way[0] == 0);
        let depth = |piece: &Rectangle| {
            if way[axis] > 0 {
                1.0 - piece[0][axis]
            } else {
                piece[1][axis]
            }
        };
        pieces.filter(is_in_the_way).map(depth).reduce(f64::max)
    }

    /// If a wall runs between a cell and its neighbour, and both are open, this closes the one that has more of it.
    /// Returns that cell, or an error if both have markers.
    fn separate(&mut self, at: At, way: At) -> Result<Option<At>> {
        let next = [at[0] + way[0], at[1] + way[1]];
        let depth = self.depth_towards(at, way);
        if depth.is_none() || self.is_closed(at) || self.is_closed(next) {
            return Ok(None);
        }
        // Of equal ones it takes the later, so that a straight fence closes a straight line. The ring is no choice.
        let rank = |cell: At, depth| (self.canvas.index(cell).is_some(), depth, cell);
        let next_depth = self.depth_towards(next, way.map(|step| -step));
        let choices = if rank(at, depth) > rank(next, next_depth) {
            [at, next]
        } else {
            [next, at]
        };
        let closed = choices
            .into_iter()
            .find(|&cell| self.close(cell, Cover::Partly));
        let both_markers = || {
            format!(
                "A wall runs between the markers at {} and {}, and no cell is left for it.",
                show(at),
                show(next)
            )
        };
        closed.map(Some).ok_or_else(both_markers)
    }

    /// The open cells of the map that have any pieces.
    fn grazed(&self) -> Vec<At> {
        let is_grazed = |&at: &At| self.canvas.index(at).is_some() && !self.is_closed(at);
        self.pieces.keys().copied().filter(is_grazed).collect()
    }

    fn close_sides(&mut self) -> Result<()> {
        for at in self.grazed() {
            for way in SIDES {
                self.separate(at, way)?;
            }
        }
        Ok(())
    }

    /// A wall that has no closed cell under it or beside it, such as a thin pillar, closes the one under its middle.
    fn keep_from_being_lost(&mut self, shape: &Shape) {
        let mut near = cells_in(self.canvas.clip(&shape.spans_within(MARGIN)));
        let middle = shape.middle_cell();
        if self.canvas.index(middle).is_some() && !near.any(|at| self.is_closed(at)) {
            self.close(middle, Cover::Partly);
        }
    }

    /// A king could slip between two closed cells that meet only at a corner.
    fn close_corners(&mut self) {
        let mut to_look_at = self.grazed();
        while let Some(at @ [x, y]) = to_look_at.pop() {
            for way @ [across, down] in CORNERS {
                let is_a_gap = self.is_closed([x + across, y]) && self.is_closed([x, y + down]);
                // Two markers that meet only at a corner are left as they are.
                if is_a_gap && let Ok(Some([x, y])) = self.separate(at, way) {
                    to_look_at.extend(SIDES.map(|[across, down]| [x + across, y + down]));
                }
            }
        }
    }

    fn finish(self) {
        for (at, cover) in cells_in(self.area).zip(self.cover) {
            let Some(index) = self.canvas.index(at).filter(|_| cover > Cover::Open) else {
                continue;
            };
            if cover == Cover::Partly && self.canvas.meaning_at(at) != Some(Meaning::Wall) {
                self.canvas
                    .partly_covered
                    .push(self.canvas.size.cell_at(index as u32));
            }
            self.canvas.paint(at, Meaning::Wall);
        }
    }
}

/// Whether margins that take `MARGIN` of a cell's width in all, and as much of its height, hold all its pieces.
fn leave_room(pieces: &[Rectangle]) -> bool {
    let is_outside = |piece: &Rectangle, axis: usize, low: f64| {
        piece[1][axis] <= low || piece[0][axis] >= 1.0 - (MARGIN - low)
    };
    let low_margins = |axis: usize| {
        let depths = pieces.iter().map(move |piece| piece[1][axis]);
        depths.filter(|&depth| depth <= MARGIN).chain([0.0])
    };
    let fit = |left, top| {
        pieces
            .iter()
            .all(|piece| is_outside(piece, 0, left) || is_outside(piece, 1, top))
    };
    pieces.len() <= MOST_PIECES
        && low_margins(0).any(|left| low_margins(1).any(|top| fit(left, top)))
}
