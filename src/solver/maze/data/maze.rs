//! A maze's cells, costs and markers.

use std::f64::consts::SQRT_2;
use std::fmt::{self, Write};
use std::sync::{Arc, OnceLock};

use super::cost_sum::CostSum;
use super::links::{Link, Links};
use super::moves::Moves;
use super::terrain::Terrain;
use crate::solver::grid::{BitGrid, MAX_CELLS, Route, Size};
use crate::solver::{Cell, Error, Work, WorkLimit};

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
    /// `None` if it has none.
    pub(crate) links: Option<Arc<Links>>,
    /// The moves of a request that names none.
    pub(crate) moves: Moves,
    pub(super) columns: Columns,
}

/// The open cells again, with rows and columns swapped. They are made when they are first read.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns(pub OnceLock<BitGrid>);

/// They say nothing that the rows do not.
impl PartialEq for Columns {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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

    pub(crate) fn new(open: BitGrid, terrain: Terrain, markers: Markers, moves: Moves) -> Self {
        Self {
            open,
            terrain,
            markers,
            links: None,
            moves,
            columns: Columns::default(),
        }
    }

    /// `costs` lie in reading order. Each is within `COSTS`, or 0 for a wall.
    pub(crate) fn of_table(size: Size, costs: Vec<f64>) -> Self {
        let open = BitGrid::from_fn(size, |cell| costs[size.index(cell)] > 0.0);
        let terrain = Terrain::of_table(costs);
        Self::new(open, terrain, Markers::default(), Moves::Cardinal)
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
    }

    /// Its links and `more`, whose ends lie inside it.
    pub(crate) fn links_with(
        &self,
        more: &[Link],
        work: &WorkLimit,
    ) -> Result<Option<Arc<Links>>, Error> {
        if more.is_empty() {
            return Ok(self.links.clone());
        }
        let links = Links::new(self.size(), self.links.as_deref(), more, work)?;
        Ok(Some(Arc::new(links)))
    }

    pub(crate) fn open_among(&self, cells: &[Cell]) -> Vec<Cell> {
        cells
            .iter()
            .copied()
            .filter(|&cell| self.is_open(cell))
            .collect()
    }

    /// What it costs to enter `cell`, which is inside the maze. `None` for a wall.
    pub(crate) fn cost_at(&self, cell: Cell) -> Option<f64> {
        let cost = || self.terrain.cost_at(self.size().index(cell));
        self.open.get(cell).then(cost)
    }

    /// The sum of each step's length times the cost of the cell that it enters.
    pub(crate) fn cost_of(&self, route: &Route, moves: Moves) -> f64 {
        if self.terrain.is_plain() && route.link_steps().next().is_none() {
            return moves.cost(route);
        }
        let (mut straight, mut diagonal) = (CostSum::default(), CostSum::default());
        let cost_at = |cell| self.terrain.cost_at(self.size().index(cell));
        for section in route.sections() {
            let mut at = section.start;
            for leg in &section.legs {
                let is_longer = leg.direction.is_diagonal() && moves.has_long_diagonals();
                let sum = if is_longer {
                    &mut diagonal
                } else {
                    &mut straight
                };
                for _ in 0..leg.steps {
                    at = at.step(leg.direction);
                    sum.add(cost_at(at));
                }
            }
        }
        for (length, entered) in route.link_steps() {
            straight.add(length * cost_at(entered));
        }
        straight.total() + diagonal.total() * SQRT_2
    }

    /// The open cells with rows and columns swapped, so that a column can be read by the word.
    pub(crate) fn columns(&self) -> &BitGrid {
        self.columns.0.get_or_init(|| self.open.transposed())
    }

    /// What the next call of `columns` will take.
    pub(crate) fn work_for_columns(&self) -> Work {
        if self.columns.0.get().is_some() {
            return Work::NONE;
        }
        let blocks = self.rows().div_ceil(64) * self.cols().div_ceil(64);
        Work(600) * blocks
    }

    /// The memory that it takes.
    pub(crate) fn byte_count(&self) -> usize {
        self.open.byte_count()
            + self.columns.0.get().map_or(0, BitGrid::byte_count)
            + self.terrain.byte_count()
            + self.links.as_deref().map_or(0, Links::byte_count)
            + size_of_val(&self.markers.goals[..])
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
