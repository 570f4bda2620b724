//! Whether a path that was planned earlier can still be walked.

use super::Router;
use crate::solver::grid::{Leg, Route};
use crate::solver::maze::any_angle::Segments;
use crate::solver::maze::data::{CostSum, Moves};
use crate::solver::maze::planned::{Form, Hop, PlannedPath, open_steps};
use crate::solver::{Cell, Direction, Result, Stop, Work, WorkLimit};

/// What [`Router::check`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathCheck {
    /// It can be walked, at this cost.
    Open(f64),
    /// This is the first cell where the unit cannot stand, or that it cannot step to.
    Blocked(Cell),
}

/// An open path's cost, or else what blocks it.
pub(crate) type Followed = std::result::Result<f64, Blockage>;

#[derive(Clone, Copy)]
pub(crate) struct Blockage {
    pub at: Cell,
    /// No straight or diagonal line, and no link, leads there from the point before.
    pub is_not_joined: bool,
}

impl Blockage {
    fn at(at: Cell) -> Self {
        Self {
            at,
            is_not_joined: false,
        }
    }
}

impl Router<'_> {
    /// [`Router::check`] for a path [through](PlannedPath::through) some cells.
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Maze, Moves, PathCheck};
    ///
    /// let maze: Maze = "..#.".parse()?;
    /// let path = [Cell::new(0, 0), Cell::new(0, 3)];
    /// let found = maze.router(Moves::Cardinal).check_path(&path, &Cancel::default())?;
    /// assert_eq!(found, PathCheck::Blocked(Cell::new(0, 2)));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the path is empty or leaves the maze, or the call is stopped.
    pub fn check_path(&mut self, path: &[Cell], stop: &impl Stop) -> Result<PathCheck> {
        self.check(&PlannedPath::through(path), stop)
    }

    /// Follows a path, to see whether it can still be walked. It does no search.
    ///
    /// # Errors
    ///
    /// If the path is empty or leaves the maze, its directions do not match its links, or the call is stopped.
    pub fn check(&mut self, path: &PlannedPath, stop: &impl Stop) -> Result<PathCheck> {
        Ok(match self.follow(path, &stop.to_work_limit())? {
            Ok(cost) => PathCheck::Open(cost),
            Err(blockage) => PathCheck::Blocked(blockage.at),
        })
    }

    /// As `check`, with more about a path that is not open.
    pub(crate) fn follow(&mut self, path: &PlannedPath, work: &WorkLimit) -> Result<Followed> {
        let size = self.view().places().size();
        let start = path.start(size)?;
        if let Form::Directions { .. } = path.form {
            self.moves.check_on_grid("A list of `directions`")?;
        }
        self.begin_query(path.leaves_start.then_some((start, None)), work)?;
        if let Some(cost) = self.cost_if_plainly_open(path, work)? {
            return Ok(Ok(cost));
        }
        let maze = self.view().places();
        let hops = path.hops(size)?;
        if !maze.is_open(start) {
            return Ok(Err(Blockage::at(start)));
        }
        if let (Moves::AnyAngle, Form::Cells(waypoints)) = (self.moves, &path.form) {
            return self.follow_segments(waypoints, work);
        }
        let (mut route, mut at) = (Route::starting_at(start), start);
        for hop in hops {
            match self.take(&mut route, at, hop, work)? {
                Ok(next) => at = next,
                Err(blockage) => return Ok(Err(blockage)),
            }
        }
        Ok(Ok(maze.cost_of(&route, self.world.moves)))
    }

    /// Two waypoints are joined by their segment or by a link, whichever is cheaper.
    fn follow_segments(&self, waypoints: &[Cell], work: &WorkLimit) -> Result<Followed> {
        let maze = self.view().places();
        let (segments, mut sum) = (Segments::new(maze), CostSum::default());
        for &[from, to] in waypoints.array_windows() {
            work.spend(
                Work(30) + Work(10) * (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)),
            )?;
            let by_link = self
                .shortest_link(from, to, work)?
                .zip(maze.cost_at(to))
                .map(|(length, cost)| length * cost);
            match (segments.first_blocked(from, to), by_link) {
                (None, _) => sum.add(
                    segments
                        .cost(from, to)
                        .min(by_link.unwrap_or(f64::INFINITY)),
                ),
                (Some(_), Some(cost)) => sum.add(cost),
                (Some(blocked), None) => return Ok(Err(Blockage::at(blocked))),
            }
        }
        Ok(Ok(sum.total()))
    }

    fn cost_if_plainly_open(&self, path: &PlannedPath, work: &WorkLimit) -> Result<Option<f64>> {
        let Form::Directions {
            start,
            directions,
            links: [],
        } = path.form
        else {
            return Ok(None);
        };
        work.spend(Work(100) + Work(2) * directions.len())?;
        let (maze, steps) = (self.view().places(), self.world.network().steps());
        if !maze.terrain.is_plain() || !maze.is_open(start) {
            return Ok(None);
        }
        let length = self.world.moves.diagonal_length();
        let counts = open_steps(maze, steps, start, directions);
        Ok(counts.map(|[straight, diagonal]| straight as f64 + diagonal as f64 * length))
    }

    /// Adds a hop to `route`. Returns the cell that it leads to, or else what blocks it.
    fn take(
        &self,
        route: &mut Route,
        from: Cell,
        hop: Hop,
        work: &WorkLimit,
    ) -> Result<std::result::Result<Cell, Blockage>> {
        let (to, leg, by_link) = match hop {
            Hop::OnFoot(leg) => (
                from.advance(leg.direction, leg.steps as usize),
                Some(leg),
                None,
            ),
            Hop::ByLink(to) => (to, None, self.shortest_link(from, to, work)?),
            Hop::Anyhow(to) => (
                to,
                straight_line(from, to),
                self.shortest_link(from, to, work)?,
            ),
        };
        work.spend(Work(30) + Work(10) * leg.map_or(0, |leg| leg.steps as usize))?;
        let (maze, steps) = (self.view().places(), self.world.network().steps());
        let link = by_link.zip(maze.cost_at(to));
        let open_leg = leg.filter(|&leg| steps.allows(from, leg));
        match (open_leg, link) {
            (Some(leg), _)
                if link
                    .is_none_or(|(length, cost)| self.cost_on_foot(from, leg) <= length * cost) =>
            {
                route.extend(leg.direction, leg.steps);
            }
            (_, Some((length, _))) => route.take_link(to, length),
            _ => {
                let on_foot = leg.filter(|_| by_link.is_none());
                return Ok(Err(Blockage {
                    at: on_foot
                        .and_then(|leg| steps.first_blocked(from, leg))
                        .unwrap_or(to),
                    is_not_joined: matches!(hop, Hop::Anyhow(_))
                        && leg.is_none()
                        && by_link.is_none(),
                }));
            }
        }
        Ok(Ok(to))
    }

    /// Its length.
    fn shortest_link(&self, from: Cell, to: Cell, work: &WorkLimit) -> Result<Option<f64>> {
        let index = self.view().places().size().index(from);
        let crossings = self
            .links()
            .map_or(&[][..], |links| links.forward.leaving(index));
        work.spend(Work(2) * crossings.len())?;
        let fitting = crossings.iter().filter(|crossing| crossing.to == to);
        Ok(fitting.map(|crossing| crossing.length).reduce(f64::min))
    }

    fn cost_on_foot(&self, from: Cell, leg: Leg) -> f64 {
        let mut alone = Route::starting_at(from);
        alone.extend(leg.direction, leg.steps);
        self.view().places().cost_of(&alone, self.world.moves)
    }
}

/// `None` unless they share a row, a column or a diagonal.
fn straight_line(from: Cell, to: Cell) -> Option<Leg> {
    let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
    let direction = Direction::ALL
        .into_iter()
        .find(|&way| from.advance(way, steps) == to)?;
    Some(Leg {
        direction,
        steps: steps as u32,
    })
}
