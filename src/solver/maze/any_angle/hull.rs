//! The shortest way past one bend: the convex hull of the blocked squares inside its triangle.

use std::ops::RangeInclusive;

use super::segment::{Point, Segments};
use crate::solver::{Cell, Direction};

/// Three waypoints in a row.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub from: Point,
    pub at: Point,
    pub to: Point,
}

impl Bend {
    /// 1 or -1 for the side to which it turns, and 0 if it does not.
    #[inline]
    fn turn(self) -> i64 {
        (self.at - self.from).cross(self.to - self.at).signum()
    }

    /// Whether it already goes round the corner of a blocked square.
    #[inline]
    pub fn is_taut(self, segments: &Segments) -> bool {
        let (back, on, turn) = (self.from - self.at, self.to - self.at, self.turn());
        let free = segments.free_squares(self.at.cell());
        let diagonals = [
            Direction::SOUTH_EAST,
            Direction::SOUTH_WEST,
            Direction::NORTH_WEST,
            Direction::NORTH_EAST,
        ];
        diagonals.into_iter().fold(false, |is_taut, diagonal| {
            let (row, col) = diagonal.offset();
            let way = Point {
                row: row as i64,
                col: col as i64,
            };
            let is_inside = (on.cross(way) * turn > 0) & (way.cross(back) * turn > 0);
            is_taut | is_inside & !free.contains(diagonal)
        })
    }

    /// Fills `hull` with the waypoints that would take the place of its middle one, in order.
    pub fn hull(self, segments: &Segments, hull: &mut Vec<Point>) {
        let (chord, turn) = (self.to - self.from, self.turn());
        hull.clear();
        if turn == 0 {
            return;
        }
        self.blocked_corners(segments, |corner| {
            if (corner - self.from).cross(chord) * turn > 0 {
                hull.push(corner);
            }
        });
        // Graham's scan. The corners all lie on one side of the chord, so their angles at its start are in one order.
        let reach =
            |corner: Point| (corner.row - self.from.row).abs() + (corner.col - self.from.col).abs();
        hull.sort_unstable_by(|&one, &other| {
            let side = (other - self.from).cross(one - self.from) * turn;
            side.cmp(&0).then(reach(one).cmp(&reach(other)))
        });
        hull.push(self.to);
        let mut kept = 0;
        for index in 0..hull.len() {
            let to = hull[index];
            while kept > 0 {
                let from = if kept > 1 { hull[kept - 2] } else { self.from };
                if (Self {
                    from,
                    at: hull[kept - 1],
                    to,
                })
                .turn()
                    == turn
                {
                    break;
                }
                kept -= 1;
            }
            hull[kept] = to;
            kept += 1;
        }
        hull.truncate(kept - 1);
    }

    /// The outer corners of the first and the last blocked square that the triangle overlaps, between each two rows.
    fn blocked_corners(self, segments: &Segments, mut found: impl FnMut(Point)) {
        let mut corners = [self.from, self.at, self.to];
        corners.sort_unstable_by_key(|corner| corner.row);
        let [top, middle, bottom] = corners;
        let mut long_side = Side::new(top, bottom);
        for (upper, lower) in [(top, middle), (middle, bottom)] {
            if upper.row == lower.row {
                continue;
            }
            let mut short_side = Side::new(upper, lower);
            let span = |one: &Side, other: &Side| {
                (one.col.min(other.col), one.ceiling().max(other.ceiling()))
            };
            let mut above = span(&long_side, &short_side);
            for row in upper.row..lower.row {
                long_side.descend();
                short_side.descend();
                let below = span(&long_side, &short_side);
                let cols = above.0.min(below.0) as usize..=above.1.max(below.1) as usize;
                if let Some(blocked) = blocked_between(segments, row as usize, cols) {
                    for col in blocked.map(|col| col as i64) {
                        found(Point { row, col });
                        found(Point { row: row + 1, col });
                    }
                }
                above = below;
            }
        }
    }
}

/// Where a triangle's side meets each row in turn: `remainder` parts in `rows` past `col`.
struct Side {
    col: i64,
    remainder: i64,
    rows: i64,
    /// What a row adds to `col` and to `remainder`.
    slope: (i64, i64),
}

impl Side {
    fn new(upper: Point, lower: Point) -> Self {
        let Point {
            row: rows,
            col: cols,
        } = lower - upper;
        Self {
            col: upper.col,
            remainder: 0,
            rows,
            slope: (cols.div_euclid(rows), cols.rem_euclid(rows)),
        }
    }

    #[inline]
    fn descend(&mut self) {
        self.remainder += self.slope.1;
        let carry = i64::from(self.remainder >= self.rows);
        self.col += self.slope.0 + carry;
        self.remainder -= carry * self.rows;
    }

    #[inline]
    fn ceiling(&self) -> i64 {
        self.col + i64::from(self.remainder > 0)
    }
}

/// Of the squares below `row` that lie between `cols`: the left side of the first that is blocked, and the right side of
/// the last.
#[inline]
fn blocked_between(
    segments: &Segments,
    row: usize,
    cols: RangeInclusive<usize>,
) -> Option<[usize; 2]> {
    let (maze, (left, right)) = (segments.maze, cols.into_inner());
    if !maze.edges.is_empty() {
        let is_blocked = |&col: &usize| {
            let corner = Cell::new(row, col);
            !(maze.open.get(corner)
                && segments
                    .free_squares(corner)
                    .contains(Direction::SOUTH_EAST))
        };
        let first = (left..right).find(is_blocked)?;
        return Some([first, (first..right).rfind(is_blocked)? + 1]);
    }
    let (words, start, stride) = (
        maze.open.words(),
        maze.open.row_start(row),
        maze.open.stride(),
    );
    let mut closed: Option<[usize; 2]> = None;
    let mut mask = u64::MAX << (left % 64);
    for word in left / 64..right / 64 + 1 {
        if word == right / 64 {
            mask &= u64::MAX >> (63 - right % 64);
        }
        let walls = !(words[start + word] & words[start + stride + word]) & mask;
        if walls != 0 {
            let first = closed.map_or(64 * word + walls.trailing_zeros() as usize, |[first, _]| {
                first
            });
            closed = Some([first, 64 * word + walls.ilog2() as usize]);
        }
        mask = u64::MAX;
    }
    closed.map(|[first, last]| [first.saturating_sub(1).max(left), (last + 1).min(right)])
}
