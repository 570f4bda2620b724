//! Mazes: can the goal be reached, and by which cheapest route.

mod climb;
mod jump;
mod pruning;
mod router;
mod straighten;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::climb::{Heights, climb};
pub use self::router::Router;
use super::grid::{BitGrid, Links, Route, Size, connected};
use super::{Cancel, Error, Result};
use crate::solver::{Cell, Direction};

/// How one may move: `cardinal` is four ways at cost 1. `octile` adds diagonals that cost √2 and need both side cells
/// open. `king` is eight ways at cost 1, and may pass corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moves {
    /// Four ways.
    Cardinal,
    /// Eight ways, never past a corner.
    Octile,
    /// Eight ways, all at one cost.
    King,
}

impl Moves {
    /// An octile diagonal can always be walked as two straight steps, so only a king's diagonals connect more cells.
    fn passes_corners(self) -> bool {
        self == Self::King
    }

    /// Whether a step may be taken, given which neighbours are open.
    #[inline]
    fn allows(self, is_open: impl Fn(Direction) -> bool, direction: Direction) -> bool {
        is_open(direction)
            && match self {
                _ if !direction.is_diagonal() => true,
                Self::Cardinal => false,
                Self::Octile => is_open(direction.turn(1)) && is_open(direction.turn(-1)),
                Self::King => true,
            }
    }

    pub(crate) fn cost(self, route: &Route) -> f64 {
        if self == Self::Octile {
            route.length()
        } else {
            route.steps() as f64
        }
    }
}

/// Why the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstacle {
    StartBlocked,
    GoalBlocked,
    NoRoute,
}

/// The cells that a grid marks as its start and its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Markers {
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
}

/// A rectangle of floor and walls.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves};
///
/// let maze = Maze::parse(".W.\n.W.\n...")?;
/// let (start, goal, cancel) = (Cell::new(0, 0), Cell::new(0, 2), Cancel::default());
/// assert!(maze.reachable(start, goal, Moves::Cardinal, &cancel)?);
/// let route = maze.router(Moves::Cardinal).route(start, goal, &cancel)?;
/// assert_eq!(route.map(|route| route.steps()), Some(6));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct Maze {
    open: BitGrid,
    /// What a request gets when it does not give its own.
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    pub(crate) moves: Moves,
}

impl Maze {
    /// Whether there is a way from `start` to `goal`. It is an error for either to lie outside the maze.
    pub fn reachable(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> std::result::Result<bool, Error> {
        self.obstacle(start, goal, moves, cancel)
            .map(|obstacle| obstacle.is_none())
    }

    /// Prepares the maze for any number of route queries.
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router::new(self, moves)
    }

    pub(crate) fn new(open: BitGrid, markers: Markers, moves: Moves) -> Self {
        Self {
            start: markers.start.unwrap_or(Cell::new(0, 0)),
            goal: markers.goal.unwrap_or(open.size().bottom_right()),
            moves,
            open,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open.get(cell)
    }

    /// What keeps `start` from `goal`, if anything does.
    pub(crate) fn obstacle(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<Option<Obstacle>> {
        if let Some(blocked) = self.blocked_end(start, goal)? {
            return Ok(Some(blocked));
        }
        let connected = connected(&self.open, start, goal, moves.passes_corners(), cancel)?;
        Ok((!connected).then_some(Obstacle::NoRoute))
    }

    pub(crate) fn blocked_end(&self, start: Cell, goal: Cell) -> Result<Option<Obstacle>> {
        self.size().check_ends(start, goal)?;
        Ok(match (self.is_open(start), self.is_open(goal)) {
            (false, _) => Some(Obstacle::StartBlocked),
            (_, false) => Some(Obstacle::GoalBlocked),
            _ => None,
        })
    }

    /// The reachable cell that is closest to `goal` in a straight line. Of several, the one closest to `start`.
    pub(crate) fn nearest(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<Cell> {
        let region = self.region(start, moves, cancel)?;
        let distances = |cell: &Cell| (cell.squared_distance(goal), cell.squared_distance(start));
        Ok(region.cells().min_by_key(distances).unwrap_or(start))
    }

    fn region(&self, start: Cell, moves: Moves, cancel: &Cancel) -> Result<BitGrid> {
        Links::between(&self.open, moves.passes_corners()).flood(start, cancel)
    }
}
