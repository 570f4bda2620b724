//! The ground: where a move first meets it, and which side of it is sky. All of it is exact, in
//! whole numbers.

use crate::solver::{Error, Result};

pub(crate) const ZONE_WIDTH: i32 = 7000;
pub(crate) const ZONE_HEIGHT: i32 = 3000;
pub(crate) const MAX_POINTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl Point {
    #[inline]
    pub fn in_zone(self) -> bool {
        (0..ZONE_WIDTH).contains(&self.x) && (0..ZONE_HEIGHT).contains(&self.y)
    }

    /// Published maps end on the zone's right edge, a metre past where a craft may be.
    fn may_be_ground(self) -> bool {
        (0..=ZONE_WIDTH).contains(&self.x) && (0..ZONE_HEIGHT).contains(&self.y)
    }

    #[inline]
    fn minus(self, other: Self) -> (i64, i64) {
        ((self.x - other.x).into(), (self.y - other.y).into())
    }
}

#[inline]
fn cross(a: (i64, i64), b: (i64, i64)) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

/// Where a move meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Contact {
    pub segment: usize,
    pub at: Point,
    /// The share of the move that came before it, as a numerator and a positive denominator.
    pub moment: (i64, i64),
}

impl Contact {
    /// For a level segment, and a move that began at `from`.
    #[inline]
    pub fn is_met_from_above(&self, from: Point) -> bool {
        from.y >= self.at.y
    }
}

/// A line of 2 to 1,000 points inside the zone that has a pad. Segment `n` joins points `n` and `n
/// + 1`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Surface {
    points: Vec<Point>,
}

impl Surface {
    pub fn new(points: Vec<Point>) -> Result<Self> {
        Self::check_count(points.len())?;
        if let Some(index) = points.iter().position(|point| !point.may_be_ground()) {
            let Point { x, y } = points[index];
            let message = format!(
                "The surface point ({x}, {y}) is outside the zone. Its x must be 0 to {ZONE_WIDTH}, \
                 and its y 0 to {}.",
                ZONE_HEIGHT - 1
            );
            return Err(Error::scenario(message).in_field(format!("surface[{index}]")));
        }
        let surface = Self { points };
        if surface.pads().next().is_none() {
            let message = if surface.crosses_itself() {
                "The surface crosses itself, which leaves no level segment with sky just above it to \
                 be its pad. List the points in order along the ground."
            } else {
                "The surface has no pad. It needs a level segment with sky just above it."
            };
            return Err(Error::scenario(message).in_field("surface"));
        }
        Ok(surface)
    }

    pub fn check_count(count: usize) -> Result<()> {
        if (2..=MAX_POINTS).contains(&count) {
            return Ok(());
        }
        Err(Error::scenario(format!(
            "A surface has 2 to {MAX_POINTS} points, not {count}."
        ))
        .in_field("surface"))
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn segments(&self) -> std::ops::Range<usize> {
        0..self.points.len() - 1
    }

    #[inline]
    pub fn ends(&self, segment: usize) -> (Point, Point) {
        (self.points[segment], self.points[segment + 1])
    }

    #[inline]
    pub fn is_level(&self, segment: usize) -> bool {
        let (a, b) = self.ends(segment);
        a.y == b.y && a.x != b.x
    }

    pub fn pads(&self) -> impl Iterator<Item = usize> {
        self.segments().filter(|&segment| self.is_pad(segment))
    }

    /// In metres, in a straight line to the nearest point of any pad. `None` if there is no pad.
    pub fn distance_to_pad(&self, x: i32, y: i32) -> Option<f64> {
        let distance = |pad: usize| {
            let (a, b) = self.ends(pad);
            let nearest_x = x.clamp(a.x.min(b.x), a.x.max(b.x));
            libm::hypot(
                f64::from(x) - f64::from(nearest_x),
                f64::from(y) - f64::from(a.y),
            )
        };
        self.pads().map(distance).reduce(f64::min)
    }

    pub fn crosses_itself(&self) -> bool {
        let parts = |line: usize, other: usize| {
            let (a, b) = self.ends(line);
            let (c, d) = self.ends(other);
            cross(b.minus(a), c.minus(a)).signum() * cross(b.minus(a), d.minus(a)).signum() < 0
        };
        let crosses_earlier = |segment| {
            (0..segment).any(|earlier| parts(segment, earlier) && parts(earlier, segment))
        };
        self.segments().any(crosses_earlier)
    }

    /// A level segment with sky just above its middle.
    pub fn is_pad(&self, segment: usize) -> bool {
        let (a, b) = self.ends(segment);
        self.is_level(segment)
            && self.sky_by_ray(
                Point {
                    x: (a.x + b.x) / 2,
                    y: a.y,
                },
                true,
            ) == Some(true)
    }

    /// A point exactly on the ground is not in the rock.
    pub fn is_in_rock(&self, point: Point) -> bool {
        let on_ground = self
            .segments()
            .map(|segment| self.ends(segment))
            .any(|(a, b)| {
                cross(b.minus(a), point.minus(a)) == 0
                    && overlap((a.x, b.x), (point.x, point.x))
                    && overlap((a.y, b.y), (point.y, point.y))
            });
        !on_ground
            && self
                .sky_by_ray(point, true)
                .or_else(|| self.sky_by_ray(point, false))
                == Some(false)
    }

    /// Whether a ray straight down crosses the surface an odd number of times. `None` if the whole
    /// vertical line misses it. The ray starts just above `point` and passes just to one side, so
    /// that it never meets a vertex.
    fn sky_by_ray(&self, point: Point, pass_right: bool) -> Option<bool> {
        let column = point.x - i32::from(!pass_right);
        let spans = self
            .segments()
            .map(|segment| self.ends(segment))
            .filter_map(|(a, b)| {
                let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
                (left.x..right.x).contains(&column).then_some((left, right))
            });
        spans
            .map(|(left, right)| cross(right.minus(left), point.minus(left)) >= 0)
            .reduce(|odd, below| odd != below)
    }

    /// The earliest crossing of the move with any of `segments`. A level segment wins a tie, then
    /// the first listed.
    #[inline]
    pub(super) fn contact(
        &self,
        segments: impl Iterator<Item = usize>,
        from: Point,
        to: Point,
    ) -> Option<Contact> {
        segments
            .filter_map(|segment| self.crossing(segment, from, to))
            .min_by(|a, b| {
                let tie_break =
                    |contact: &Contact| (!self.is_level(contact.segment), contact.segment);
                (a.moment.0 * b.moment.1)
                    .cmp(&(b.moment.0 * a.moment.1))
                    .then_with(|| tie_break(a).cmp(&tie_break(b)))
            })
    }

    #[inline]
    fn crossing(&self, segment: usize, from: Point, to: Point) -> Option<Contact> {
        let (a, b) = self.ends(segment);
        if !(overlap((a.x, b.x), (from.x, to.x)) && overlap((a.y, b.y), (from.y, to.y))) {
            return None;
        }
        let motion = to.minus(from);
        let ground = b.minus(a);
        let gap = a.minus(from);
        let sign = cross(motion, ground).signum();
        let [whole, moved, along] = [
            cross(motion, ground),
            cross(gap, ground),
            cross(gap, motion),
        ]
        .map(|part| part * sign);
        // A move that ends on the ground has not touched it yet. A parallel move has `whole` 0, and
        // never does.
        ((0..whole).contains(&moved) && (0..=whole).contains(&along)).then(|| Contact {
            segment,
            at: Point {
                x: a.x + (ground.0 * along / whole) as i32,
                y: a.y + (ground.1 * along / whole) as i32,
            },
            moment: (moved, whole),
        })
    }
}

/// Whether two ranges, each given by its ends in either order, share a value.
#[inline]
fn overlap(a: (i32, i32), b: (i32, i32)) -> bool {
    a.0.min(a.1) <= b.0.max(b.1) && b.0.min(b.1) <= a.0.max(a.1)
}

pub(super) fn zone_description() -> String {
    format!(
        "the zone, where x is 0 to {} and y is 0 to {}",
        ZONE_WIDTH - 1,
        ZONE_HEIGHT - 1
    )
}
