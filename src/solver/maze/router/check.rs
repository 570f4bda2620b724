//! Whether a path that was planned earlier can still be walked.

use super::Router;
use crate::solver::grid::{Leg, Route};
use crate::solver::maze::data::Maze;
use crate::solver::{Cell, Direction, Error, Result, Stop, Work, WorkLimit};

/// What [`Router::check_path`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathCheck {
    /// It can be walked, at this cost.
    Open(f64),
    /// This is the first cell where the unit cannot stand, or that it cannot step to.
    Blocked(Cell),
}

impl Router<'_> {
    /// Follows a path, given as [`Route::cells`] or [`Route::corners`] gives it. It does no search.
    ///
    /// Each two cells in a row are joined by a link or a straight line, whichever is open and cheaper.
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
        let work = &*stop.to_work_limit();
        self.begin_query(None, work)?;
        let maze = self.view().places();
        maze.size().check_inside("cell", path)?;
        let Some(&start) = path.first() else {
            return Err(Error::request("path", "A path needs at least one cell."));
        };
        if !maze.is_open(start) {
            return Ok(PathCheck::Blocked(start));
        }
        let mut route = Route::starting_at(start);
        for &[from, to] in path.array_windows().filter(|[from, to]| from != to) {
            let by_link = self.shortest_link(from, to, work)?;
            let link_cost = by_link.and_then(|length| Some(length * maze.cost_at(to)?));
            let leg = straight_line(from, to);
            work.spend(Work(30) + Work(20) * leg.map_or(0, |leg| leg.steps as usize))?;
            let on_foot = leg.map_or(PathCheck::Blocked(to), |leg| self.walk(maze, from, leg));
            match (on_foot, leg, by_link.zip(link_cost)) {
                (PathCheck::Open(cost), Some(leg), _)
                    if link_cost.is_none_or(|link| cost <= link) =>
                {
                    route.extend(leg.direction, leg.steps);
                }
                (_, _, Some((length, _))) => route.take_link(to, length),
                _ if by_link.is_some() => return Ok(PathCheck::Blocked(to)),
                _ => return Ok(on_foot),
            }
        }
        Ok(PathCheck::Open(maze.cost_of(&route, self.world.moves)))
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

    fn walk(&self, maze: &Maze, mut at: Cell, Leg { direction, steps }: Leg) -> PathCheck {
        let (moves, legal) = (self.world.moves, self.world.network().steps());
        let length = if direction.is_diagonal() {
            moves.diagonal_length()
        } else {
            1.0
        };
        let mut total = 0.0;
        for _ in 0..steps {
            let is_allowed = legal.out_of(at).contains(direction);
            at = at.step(direction);
            match maze.cost_at(at) {
                Some(cost) if is_allowed => total += length * cost,
                _ => return PathCheck::Blocked(at),
            }
        }
        PathCheck::Open(total)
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
