//! A maze, and what can be reached in it.

use std::fmt::{self, Write};

use serde::Serialize;

use super::moves::Moves;
use super::prepared::Prepared;
use super::terrain::Terrain;
use crate::solver::grid::{Adjacency, BitGrid, MAX_CELLS, Size, connected};
use crate::solver::{Cancel, Cell, Error};

/// Why the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstacle {
    StartBlocked,
    GoalBlocked,
    NoRoute,
}

/// The cells that a grid marks as its start and its goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Markers {
    pub start: Option<Cell>,
    /// Only a user's own marker may stand in several cells.
    pub goals: Vec<Cell>,
}

/// A rectangle of floor and walls. Threads may share one, each with a [`Router`](crate::Router)
/// of its own.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves};
///
/// let maze = Maze::from_fn(3, 3, |cell| cell.col != 1 || cell.row == 2)?;
/// assert_eq!(maze.to_string(), ".#.\n.#.\n...\n");
///
/// let mut router = maze.router(Moves::Cardinal);
/// let route = router.route(maze.start(), Cell::new(0, 2), &Cancel::default())?;
/// assert_eq!(route.map(|route| route.steps()), Some(6));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    pub(crate) open: BitGrid,
    pub(crate) terrain: Terrain,
    pub(crate) markers: Markers,
    /// The moves of a request that names none.
    pub(crate) moves: Moves,
    pub(super) prepared: Prepared,
}

impl Maze {
    /// A maze whose floor is the cells for which `is_open` is true.
    ///
    /// It is an error to have no cells, over a million rows or columns, or over a billion cells.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let size = Size { rows, cols };
        size.check_sides()?;
        if size.cells() == 0 {
            return Err(Error::grid("A maze needs at least one row and one column."));
        }
        if size.cells() > MAX_CELLS {
            return Err(Error::limit(format!(
                "The maze has more cells than the limit of {MAX_CELLS}."
            )));
        }
        let open = BitGrid::from_fn(size, is_open);
        Ok(Self::new(
            open,
            Terrain::default(),
            Markers::default(),
            Moves::Cardinal,
        ))
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.size().rows
    }

    /// How many columns it has.
    pub fn cols(&self) -> usize {
        self.size().cols
    }

    /// Whether `cell` is floor. A cell outside the maze is not.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.open.get(cell)
    }

    /// The cell marked `S`, or else the top left.
    pub fn start(&self) -> Cell {
        self.markers.start.unwrap_or(Cell::new(0, 0))
    }

    /// The cell marked `E`, or else the bottom right.
    pub fn goal(&self) -> Cell {
        self.markers
            .goals
            .first()
            .copied()
            .unwrap_or(self.size().bottom_right())
    }

    /// Whether there is a way from `start` to `goal`. It is an error for either to lie outside the
    /// maze.
    pub fn reachable(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<bool, Error> {
        self.size().check_ends(start, goal)?;
        Ok(self.obstacle(start, &[goal], moves, cancel)?.is_none())
    }

    pub(crate) fn new(open: BitGrid, terrain: Terrain, markers: Markers, moves: Moves) -> Self {
        Self {
            open,
            terrain,
            markers,
            moves,
            prepared: Prepared::default(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
    }

    pub(super) fn open_among(&self, cells: &[Cell]) -> Vec<Cell> {
        cells
            .iter()
            .copied()
            .filter(|&cell| self.is_open(cell))
            .collect()
    }

    /// What keeps `start` from all of `goals`, if anything does.
    pub(super) fn obstacle(
        &self,
        start: Cell,
        goals: &[Cell],
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<Option<Obstacle>, Error> {
        if let Some(blocked) = self.blocked_end(start, goals) {
            return Ok(Some(blocked));
        }
        let is_connected = match *goals {
            [goal] => connected(&self.open, start, goal, moves.passes_corners(), cancel)?,
            _ => {
                let region = self.region(start, moves, cancel)?;
                goals.iter().any(|&goal| region.get(goal))
            }
        };
        Ok((!is_connected).then_some(Obstacle::NoRoute))
    }

    pub(super) fn blocked_end(&self, start: Cell, goals: &[Cell]) -> Option<Obstacle> {
        if !self.is_open(start) {
            return Some(Obstacle::StartBlocked);
        }
        goals
            .iter()
            .all(|&goal| !self.is_open(goal))
            .then_some(Obstacle::GoalBlocked)
    }

    /// The reachable cell that is closest to `goal` in a straight line. Of several, the one closest
    /// to `start`, and then the first in reading order.
    pub(super) fn nearest(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cancel: &Cancel,
    ) -> Result<Cell, Error> {
        let region = self.region(start, moves, cancel)?;
        let rank = |cell: Cell| {
            (
                cell.squared_distance(goal),
                cell.squared_distance(start),
                cell,
            )
        };
        let mut best = start;
        for gap in 0..self.rows() {
            if (gap as u64).pow(2) > best.squared_distance(goal) {
                break;
            }
            cancel.spend(self.cols() / 16)?;
            let rows = [goal.row.wrapping_sub(gap), goal.row + gap]
                .into_iter()
                .filter(|&row| row < self.rows());
            let cells = rows.flat_map(|row| region.cells_in_row(row));
            best = cells
                .chain([best])
                .min_by_key(|&cell| rank(cell))
                .unwrap_or(best);
        }
        Ok(best)
    }

    fn region(&self, start: Cell, moves: Moves, cancel: &Cancel) -> Result<BitGrid, Error> {
        cancel.spend(self.open.words().len() / 4)?;
        Adjacency::between(&self.open, moves.passes_corners()).flood(start, cancel)
    }

    pub(super) fn columns(&self) -> &BitGrid {
        self.prepared.columns.get_or_init(|| self.open.transposed())
    }
}

/// A line for each row, of `.`, `#` and any markers. [`Maze::parse`] reads it back.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size().all_cells() {
            f.write_char(match Some(cell) {
                _ if !self.is_open(cell) => '#',
                marked if marked == self.markers.start => 'S',
                _ if self.markers.goals.contains(&cell) => 'E',
                _ => '.',
            })?;
            if cell.col + 1 == self.cols() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
