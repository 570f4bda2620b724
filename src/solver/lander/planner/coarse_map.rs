//! A coarse map of the zone: where a move cannot touch anything, and how far a pad is through open
//! sky.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use crate::solver::lander::physics::Exact;
use crate::solver::lander::surface::{Contact, Point, Surface, ZONE_HEIGHT, ZONE_WIDTH};

/// The side of a square, in metres.
const SQUARE: i32 = 20;
const COLS: usize = (ZONE_WIDTH / SQUARE) as usize;
const ROWS: usize = (ZONE_HEIGHT / SQUARE) as usize;
/// Segments are listed by strips of this width.
const STRIP: i32 = 100;
/// How many times costlier it is to cross a square with ground in it. Not endless, so that narrow
/// shafts still lead on.
const THROUGH_GROUND: u32 = 300;

pub(super) struct CoarseMap<'a> {
    surface: &'a Surface,
    is_pad: Vec<bool>,
    strips: Vec<Vec<u16>>,
    /// For each square, how many squares away the nearest ground or edge of the zone is, as a king
    /// moves.
    clearance: Vec<u8>,
    /// For each square, the metres to a pad and which segment that pad is.
    way_to_pad: Vec<(u32, u16)>,
}

impl<'a> CoarseMap<'a> {
    pub fn new(surface: &'a Surface) -> Self {
        let mut strips = vec![Vec::new(); (ZONE_WIDTH / STRIP) as usize];
        let mut ground = vec![false; COLS * ROWS];
        for segment in surface.segments() {
            let (a, b) = surface.ends(segment);
            for strip in strips[strips_between(a.x, b.x)].iter_mut() {
                strip.push(segment as u16);
            }
            mark_squares(a, b, &mut ground);
        }
        let is_pad: Vec<_> = surface
            .segments()
            .map(|segment| surface.is_pad(segment))
            .collect();
        Self {
            surface,
            strips,
            clearance: clearances(&ground),
            way_to_pad: ways_to_pads(surface, &is_pad, &ground),
            is_pad,
        }
    }

    /// Whether a move that began at `from` met a pad, and from above.
    pub fn is_on_pad(&self, contact: Contact, from: Point) -> bool {
        self.is_pad[contact.segment] && contact.is_met_from_above(from)
    }

    #[inline]
    pub fn metres_through_sky(&self, from: &Exact) -> u32 {
        self.way_to_pad[square_of(from)].0
    }

    /// Whether a move surely stays in the zone and off the ground.
    #[inline]
    pub fn is_surely_clear(&self, from: &Exact, to: &Exact) -> bool {
        // Two metres allow for rounding both ends.
        let room = f64::from((i32::from(self.clearance[square_of(from)]) - 1) * SQUARE - 2);
        (to.x - from.x).abs() < room && (to.y - from.y).abs() < room
    }

    /// As `Surface::contact` over all segments. It adds the number that it tested to `tests`.
    #[inline]
    pub fn contact(&self, from: Point, to: Point, tests: &mut u64) -> Option<Contact> {
        let strips = &self.strips[strips_between(from.x, to.x)];
        *tests += strips.iter().map(|strip| strip.len() as u64).sum::<u64>();
        self.surface.contact(
            strips.iter().flatten().map(|&segment| segment.into()),
            from,
            to,
        )
    }

    /// About how far it is to a pad from (`x`, `y`), which is a short straight flight on from
    /// `via`.
    pub fn distance_to_pad(&self, via: &Exact, x: f64, y: f64) -> f64 {
        let (through_sky, pad) = self.way_to_pad[square_of(via)];
        let (a, b) = self.surface.ends(pad.into());
        let beside = (f64::from(a.x.min(b.x)) - x)
            .max(x - f64::from(a.x.max(b.x)))
            .max(0.0);
        // The craft touches down only once its rounded height is below the pad.
        let straight = length(beside, y - (f64::from(a.y) - 0.5));
        // The squares are coarse, so near the pad the straight line takes over.
        straight.max(
            0.9 * f64::from(through_sky) - length(x - via.x, y - via.y) - f64::from(2 * SQUARE),
        )
    }
}

fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

#[inline]
fn square_of(exact: &Exact) -> usize {
    let square = |metres: f64| ((metres as i32).unsigned_abs() / SQUARE as u32) as usize;
    square(exact.y) * COLS + square(exact.x)
}

#[inline]
fn strips_between(a: i32, b: i32) -> RangeInclusive<usize> {
    let strip = |x: i32| (x.clamp(0, ZONE_WIDTH - 1) / STRIP) as usize;
    strip(a.min(b))..=strip(a.max(b))
}

/// Ground on the zone's right edge counts in the last column.
fn columns_between(a: i32, b: i32) -> RangeInclusive<i32> {
    let column = |x: i32| x.min(ZONE_WIDTH - 1) / SQUARE;
    column(a.min(b))..=column(a.max(b))
}

/// Marks every square that the segment touches.
fn mark_squares(a: Point, b: Point, ground: &mut [bool]) {
    let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
    for col in columns_between(a.x, b.x) {
        let height_at = |x: i32, if_vertical: i32| match right.x - left.x {
            0 => if_vertical,
            run => {
                left.y + ((right.y - left.y) * (x.clamp(left.x, right.x) - left.x)).div_euclid(run)
            }
        };
        let enters = height_at(col * SQUARE, left.y);
        let leaves = height_at((col + 1) * SQUARE, right.y);
        for row in enters.min(leaves) / SQUARE..=enters.max(leaves) / SQUARE {
            ground[row as usize * COLS + col as usize] = true;
        }
    }
}

/// A distance transform: one pass from each of two opposite corners.
fn clearances(ground: &[bool]) -> Vec<u8> {
    let on_edge = |square: usize| {
        [0, COLS - 1].contains(&(square % COLS)) || [0, ROWS - 1].contains(&(square / COLS))
    };
    let mut clearance: Vec<u8> = (0..ground.len())
        .map(|square| {
            if ground[square] || on_edge(square) {
                0
            } else {
                u8::MAX
            }
        })
        .collect();
    for _ in 0..2 {
        for square in COLS + 1..clearance.len() {
            let nearest = [1, COLS - 1, COLS, COLS + 1]
                .into_iter()
                .fold(u8::MAX, |least, back| least.min(clearance[square - back]));
            clearance[square] = clearance[square].min(nearest.saturating_add(1));
        }
        clearance.reverse();
    }
    clearance
}

/// Dijkstra's search outward from just above the pads.
fn ways_to_pads(surface: &Surface, is_pad: &[bool], ground: &[bool]) -> Vec<(u32, u16)> {
    const STRAIGHT: u32 = SQUARE as u32;
    const DIAGONAL: u32 = STRAIGHT * 141 / 100;
    let mut ways = vec![(u32::MAX, 0); ground.len()];
    let mut queue = BinaryHeap::new();
    for pad in surface.segments().filter(|&segment| is_pad[segment]) {
        let (a, b) = surface.ends(pad);
        let row = (a.y / SQUARE) as usize;
        for col in columns_between(a.x, b.x).map(|col| col as usize) {
            let above = (row + 1).min(ROWS - 1) * COLS + col;
            ways[row * COLS + col] = (0, pad as u16);
            ways[above] = (0, pad as u16);
            queue.push(Reverse((0, above as u32)));
        }
    }
    while let Some(Reverse((metres, square))) = queue.pop() {
        let (known, pad) = ways[square as usize];
        if metres > known {
            continue;
        }
        let row = square as usize / COLS;
        let col = square as usize % COLS;
        for next_row in row.saturating_sub(1)..=(row + 1).min(ROWS - 1) {
            for next_col in col.saturating_sub(1)..=(col + 1).min(COLS - 1) {
                let next = next_row * COLS + next_col;
                let step = if next_row == row || next_col == col {
                    STRAIGHT
                } else {
                    DIAGONAL
                };
                let onward = metres
                    + if ground[next] {
                        step * THROUGH_GROUND
                    } else {
                        step
                    };
                if onward < ways[next].0 {
                    ways[next] = (onward, pad);
                    queue.push(Reverse((onward, next as u32)));
                }
            }
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn shortcuts_agree_with_testing_every_segment(
            corners in prop::collection::vec((100..=ZONE_WIDTH, 0..ZONE_HEIGHT), 1..25),
            moves in prop::collection::vec((-0.49..6999.49, -0.49..2999.49, -150.0..150.0, -150.0..150.0), 2000),
        ) {
            let points = [(0, 10), (99, 10)].into_iter().chain(corners).map(|(x, y)| Point { x, y });
            let surface = Surface::new(points.collect()).unwrap();
            let coarse_map = CoarseMap::new(&surface);
            for (x, y, across, up) in moves {
                let from = Exact { x, y, h_speed: 0.0, v_speed: 0.0 };
                let to = Exact { x: x + across, y: y + up, ..from };
                let expected = surface.contact(surface.segments(), from.position(), to.position());
                prop_assert_eq!(coarse_map.contact(from.position(), to.position(), &mut 0), expected);
                prop_assert!(!coarse_map.is_surely_clear(&from, &to) || expected.is_none() && to.position().in_zone());
            }
        }
    }
}
