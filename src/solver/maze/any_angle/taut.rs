//! Pulls a route tight, like a string, without making it costlier.

use std::iter::once;

use super::hull::Bend;
use super::segment::{Point, Segments};
use crate::solver::grid::Route;
use crate::solver::maze::data::{CostSum, Maze};
use crate::solver::{Result, Work, WorkLimit};

const WORK_FOR_A_BEND: Work = Work(15);
/// Following a segment for one row or column.
const WORK_FOR_A_PART: Work = Work(6);
/// Among costs, a farther shortcut may pay where a nearer one does not.
const MOST_FAILURES_IN_A_ROW: usize = 16;
/// A shortcut may start or end at so many places along a segment.
const MOST_PIECES: i64 = 8;
/// Two ways that cost the same may differ by this share.
const ROUNDING: f64 = 1e-12;

/// `route` is an octile one. Each of its sections keeps its ends.
pub(in crate::solver::maze) fn pull_taut(
    mut route: Route,
    maze: &Maze,
    work: &WorkLimit,
) -> Result<Route> {
    let puller = Puller {
        segments: Segments::new(maze),
        work,
    };
    let mut sum = CostSum::default();
    for section in route.sections_mut() {
        let mut points = puller.round_walls(section.corners().map(Point::of))?;
        if !maze.terrain.is_uniform() || maze.edges.has_one_way() {
            points = puller.with_shortcuts(&points)?;
            points = puller.round_walls(points.into_iter())?;
        }
        sum.add(puller.cost_through(&points));
        section.waypoints = points[1..].iter().map(|point| point.cell()).collect();
    }
    for (length, entered) in route.link_steps() {
        sum.add(length * maze.terrain.cost_at(maze.size().index(entered)));
    }
    // If it is no shorter, rounding must not make it costlier.
    let cost = sum.total().min(route.cost());
    Ok(route.costing(cost))
}

#[derive(Clone, Copy)]
struct Waypoint {
    point: Point,
    /// Whether its bend is yet to be looked at.
    needs_check: bool,
}

impl Waypoint {
    fn unchecked(point: Point) -> Self {
        Self {
            point,
            needs_check: true,
        }
    }

    fn checked(point: Point) -> Self {
        Self {
            point,
            needs_check: false,
        }
    }
}

struct Puller<'a> {
    segments: Segments<'a>,
    work: &'a WorkLimit,
}

impl Puller<'_> {
    /// Replaces each bend by its hull, until all are taut.
    fn round_walls(&self, points: impl Iterator<Item = Point>) -> Result<Vec<Point>> {
        let mut waypoints: Vec<Waypoint> = points.map(Waypoint::unchecked).collect();
        let (mut pulled, mut hull) = (Vec::with_capacity(waypoints.len()), Vec::new());
        while self.pull_once(&waypoints, &mut pulled, &mut hull)? {
            std::mem::swap(&mut waypoints, &mut pulled);
        }
        Ok(pulled.into_iter().map(|waypoint| waypoint.point).collect())
    }

    /// One pass, which fills `pulled` and says whether it replaced any bend. The bend after a replaced one waits for the
    /// next pass. So neighbouring segments join in pairs, and no long one is followed again for each short one.
    fn pull_once(
        &self,
        waypoints: &[Waypoint],
        pulled: &mut Vec<Waypoint>,
        hull: &mut Vec<Point>,
    ) -> Result<bool> {
        self.work.spend(WORK_FOR_A_BEND * waypoints.len())?;
        pulled.clear();
        pulled.push(waypoints[0]);
        let (mut rest, mut has_changed) = (&waypoints[1..], false);
        while let [middle, next, ..] = *rest {
            let previous = pulled.last_mut().expect("it has the start");
            let bend = Bend {
                from: previous.point,
                at: middle.point,
                to: next.point,
            };
            if middle.needs_check && self.finds_better(bend, hull)? {
                // The bends at both its ends now have a new segment.
                previous.needs_check = true;
                pulled.extend(hull.iter().copied().map(Waypoint::checked));
                pulled.push(Waypoint::unchecked(next.point));
                (rest, has_changed) = (&rest[2..], true);
            } else {
                pulled.push(Waypoint::checked(middle.point));
                rest = &rest[1..];
            }
        }
        pulled.extend(rest);
        Ok(has_changed)
    }

    /// Whether the bend's hull, which it leaves in `hull`, should take its place.
    #[inline]
    fn finds_better(&self, bend: Bend, hull: &mut Vec<Point>) -> Result<bool> {
        if bend.is_taut(&self.segments) {
            return Ok(false);
        }
        let maze = self.segments.maze;
        let (rows, cols) = (span(bend, |point| point.row), span(bend, |point| point.col));
        let squares_at_once = if maze.edges.is_empty() { 64 } else { 1 };
        let area = (bend.at - bend.from)
            .cross(bend.to - bend.from)
            .unsigned_abs() as usize
            / 2;
        self.work
            .spend(WORK_FOR_A_PART * rows + Work(2) * area / squares_at_once)?;
        bend.hull(&self.segments, hull);
        if maze.terrain.is_uniform() && maze.edges.is_empty() {
            return Ok(true);
        }
        // A hull knows nothing of costs, and takes a one-way edge for a wall even where the bend crosses it.
        self.work.spend(WORK_FOR_A_PART * 3 * (rows + cols))?;
        let old = [bend.from, bend.at, bend.to];
        let new: Vec<Point> = once(bend.from)
            .chain(hull.iter().copied())
            .chain([bend.to])
            .collect();
        let length = |points: &[Point]| {
            points
                .array_windows()
                .map(|[from, to]| from.cell().distance(to.cell()))
                .sum::<f64>()
        };
        let is_tighter = hull.is_empty() || length(&new) < length(&old) * (1.0 - ROUNDING);
        Ok(is_tighter && self.is_no_worse(&new, self.cost_through(&old)))
    }

    /// From each waypoint, goes straight to the farthest place on the route that costs no more that way.
    fn with_shortcuts(&self, waypoints: &[Point]) -> Result<Vec<Point>> {
        let pieces = waypoints
            .array_windows()
            .flat_map(|&[from, to]| ends_of_pieces(from, to));
        let places: Vec<Point> = once(waypoints[0]).chain(pieces).collect();
        let costs: Vec<f64> = places
            .windows(2)
            .map(|piece| self.cost_through(piece))
            .collect();
        let (mut kept, mut from) = (vec![places[0]], 0);
        while from < costs.len() {
            let (mut farthest, mut cost) = (from + 1, costs[from]);
            let mut to = from + 2;
            while to < places.len() && to - farthest <= MOST_FAILURES_IN_A_ROW {
                let way = places[to] - places[from];
                self.work
                    .spend(WORK_FOR_A_PART * (way.row.abs() + way.col.abs()) as usize)?;
                cost += costs[to - 1];
                if self.is_no_worse(&[places[from], places[to]], cost) {
                    farthest = to;
                }
                to += 1;
            }
            kept.push(places[farthest]);
            from = farthest;
        }
        Ok(kept)
    }

    fn is_no_worse(&self, points: &[Point], cost: f64) -> bool {
        let is_open = |[from, to]: &[Point; 2]| {
            self.segments
                .first_blocked(from.cell(), to.cell())
                .is_none()
        };
        self.cost_through(points) <= cost * (1.0 + ROUNDING) && points.array_windows().all(is_open)
    }

    fn cost_through(&self, points: &[Point]) -> f64 {
        points
            .array_windows()
            .map(|[from, to]| self.segments.cost(from.cell(), to.cell()))
            .sum()
    }
}

/// Of the bend's triangle, along one axis.
fn span(Bend { from, at, to }: Bend, axis: impl Fn(Point) -> i64) -> usize {
    let [from, at, to] = [from, at, to].map(axis);
    (from.max(at).max(to) - from.min(at).min(to)) as usize
}

/// Places that lie exactly on a segment, about evenly, with its end. Cutting it at those does not change its cost.
fn ends_of_pieces(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let way = to - from;
    // Euclid's algorithm, for the greatest common divisor.
    let (mut divisor, mut rest) = (way.row.abs(), way.col.abs());
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let pieces = divisor.min(MOST_PIECES);
    (1..=pieces).map(move |piece| {
        let share = divisor * piece / pieces;
        from.towards(
            way,
            way.row.abs() / divisor * share,
            way.col.abs() / divisor * share,
        )
    })
}
