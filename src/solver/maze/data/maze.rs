//! A maze's cells, costs and markers.

use std::f64::consts::SQRT_2;
use std::fmt::{self, Write};
use std::sync::{Arc, OnceLock};

use super::cost_sum::CostSum;
use super::edges::Edges;
use super::kinds::Kinds;
use super::links::{Link, Links};
use super::markers::{DefaultEnds, Markers};
use super::moves::Moves;
use super::palette::Palette;
use super::terrain::{Terrain, check_cost};
use crate::solver::grid::{BitGrid, Leg, Route, Size};
use crate::solver::{Cell, Result, Stop, Work};

/// A rectangle of floor and walls, which may have costs, edges and links. Threads may share one, each with a [`Router`](crate::Router)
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
    pub(crate) edges: Edges,
    pub(crate) kinds: Kinds,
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
    /// # Errors
    ///
    /// If it has no cells, over a million rows or columns, or over a billion cells.
    pub fn from_fn(rows: usize, cols: usize, is_open: impl FnMut(Cell) -> bool) -> Result<Self> {
        let open = BitGrid::from_fn(Size::checked(rows, cols)?, is_open);
        Ok(Self::new(
            open,
            Terrain::default(),
            Markers::default(),
            Moves::Cardinal,
        ))
    }

    /// A maze in which `cost` gives what each cell costs to enter, or `None` for a wall.
    ///
    /// # Errors
    ///
    /// As [`Maze::from_fn`], or if a cost is not from 0.01 to 10,000.
    pub fn from_cost_fn(
        rows: usize,
        cols: usize,
        mut cost: impl FnMut(Cell) -> Option<f64>,
    ) -> Result<Self> {
        let size = Size::checked(rows, cols)?;
        let mut costs = Vec::with_capacity(size.cells());
        for cell in size.all_cells() {
            let cost = cost(cell);
            if let Some(cost) = cost {
                check_cost(cost).map_err(|error| error.at(cell))?;
            }
            costs.push(cost.unwrap_or(0.0));
        }
        Ok(Self::of_table(size, costs))
    }

    /// A maze from rows of what each cell costs to enter. Zero or less is a wall.
    ///
    /// ```
    /// use wayfare::{Cell, Maze};
    ///
    /// let maze = Maze::from_costs(&[[1.0, 2.5], [0.0, 1.0]])?;
    /// assert_eq!(maze.cost(Cell::new(0, 1)), Some(2.5));
    /// assert_eq!(maze.cost(Cell::new(1, 0)), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Maze::from_cost_fn`], or if the rows differ in length.
    pub fn from_costs(rows: &[impl AsRef<[f64]>]) -> Result<Self> {
        let size = Size::of_rows(rows)?;
        Self::from_cost_fn(size.rows, size.cols, |cell| {
            let number = rows[cell.row].as_ref()[cell.col];
            if number <= 0.0 { None } else { Some(number) }
        })
    }

    /// Adds links to those that it has.
    ///
    /// # Errors
    ///
    /// If an end lies outside the maze, a length is not from 1 to 10,000, the maze would have over
    /// 10,000 links, or the call is stopped. The maze is then unchanged.
    pub fn add_links(&mut self, links: &[Link], stop: &impl Stop) -> Result<()> {
        stop.check()?;
        self.links = Links::joined(self.size(), self.links.as_ref(), links)?;
        Ok(())
    }

    /// Removes each link that leads from the first cell of a pair to the second. A link that leads
    /// both ways goes whole.
    ///
    /// # Errors
    ///
    /// If a cell lies outside the maze. The maze is then unchanged.
    pub fn remove_links(&mut self, ends: &[(Cell, Cell)]) -> Result<()> {
        for &(from, to) in ends {
            self.size().check_inside("end of a link", &[from, to])?;
        }
        self.links = Links::changed(self.size(), self.links.as_ref(), [(ends, &[][..])])?;
        Ok(())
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

    /// What it costs to enter `cell`. `None` for a wall, or a cell outside the maze.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.size().contains(cell).then(|| self.cost_at(cell))?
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

    /// [`Maze::start`] and [`Maze::goal`], as the service takes them for a request that gives neither.
    ///
    /// # Errors
    ///
    /// If only one of them is marked, or if neither is and both corners are walls.
    pub fn ends(&self) -> Result<(Cell, Cell)> {
        let both = DefaultEnds {
            start: true,
            goal: true,
        };
        self.markers.check(both, &self.open)?;
        Ok((self.start(), self.goal()))
    }

    pub(crate) fn new(open: BitGrid, terrain: Terrain, markers: Markers, moves: Moves) -> Self {
        Self {
            open,
            terrain,
            edges: Edges::default(),
            kinds: Kinds::default(),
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

    /// As `of_table`, where each cell has the index of its cost.
    pub(crate) fn of_codes(size: Size, mut codes: Vec<u8>, costs: [f64; 256]) -> Self {
        // The palette has its costs in the order in which they first come, as that of a table does.
        let (mut is_met, mut met) = ([false; 256], Vec::new());
        for &code in &codes {
            if !is_met[usize::from(code)] {
                is_met[usize::from(code)] = true;
                met.push(usize::from(code));
            }
        }
        let used: Vec<f64> = met.iter().map(|&code| costs[code]).collect();
        let Some((palette, used_classes)) = Palette::classify(&used) else {
            return Self::of_table(
                size,
                codes.iter().map(|&code| costs[usize::from(code)]).collect(),
            );
        };
        let mut classes = [0; 256];
        for (&code, class) in met.iter().zip(used_classes) {
            classes[code] = class;
        }
        let walls = Vec::from_iter(
            met.iter()
                .filter(|&&code| costs[code] == 0.0)
                .map(|&code| code as u8),
        );
        let open = BitGrid::of_bytes_other_than(size, &codes, &walls);
        codes
            .iter_mut()
            .for_each(|code| *code = classes[usize::from(*code)]);
        let terrain = Terrain::of_palette(palette, codes, used.contains(&1.0));
        Self::new(open, terrain, Markers::default(), Moves::Cardinal)
    }

    /// Gives its terrain the least memory and range of costs that its cells allow.
    pub(crate) fn compact(&mut self) {
        let cells = std::mem::take(&mut self.terrain).into_cells();
        self.terrain = Terrain::compacted(cells, &self.open);
        self.edges.compact();
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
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

    /// About the most cells that walks of up to this cost reach from one place.
    pub(crate) fn cells_within(&self, max_cost: Option<f64>) -> usize {
        let radius = max_cost.unwrap_or(f64::INFINITY) / self.terrain.cheapest();
        ((2.0 * radius + 3.0).powi(2) as usize).min(self.size().cells())
    }

    /// The sum of each step's length times the cost of the cell that it enters.
    pub(crate) fn cost_of(&self, route: &Route, moves: Moves) -> f64 {
        self.cost_over(route, moves, 1.0, |_, _| false)
    }

    /// The same, where each cell that a leg enters is known to cost `usual` if that leg `is_usual`.
    pub(crate) fn cost_over(
        &self,
        route: &Route,
        moves: Moves,
        usual: f64,
        is_usual: impl Fn(Cell, Leg) -> bool,
    ) -> f64 {
        if self.terrain.is_plain() && route.link_steps().next().is_none() {
            return moves.cost(route);
        }
        let is_uniform = self.terrain.is_uniform();
        let usual = if is_uniform {
            self.terrain.cheapest()
        } else {
            usual
        };
        let cost_at = |cell| self.terrain.cost_at(self.size().index(cell));
        let (mut sums, mut usual_steps) = ([CostSum::default(), CostSum::default()], [0_u64; 2]);
        route.placed_legs().for_each(|(from, leg)| {
            let kind = usize::from(leg.direction.is_diagonal() && moves.has_long_diagonals());
            if is_uniform || is_usual(from, leg) {
                usual_steps[kind] += u64::from(leg.steps);
            } else {
                leg.cells_from(from)
                    .for_each(|cell| sums[kind].add(cost_at(cell)));
            }
        });
        for (sum, steps) in sums.iter_mut().zip(usual_steps) {
            sum.add(usual * steps as f64);
        }
        let [mut straight, diagonal] = sums;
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
            + self.edges.byte_count()
            + self.kinds.byte_count()
            + self.links.as_deref().map_or(0, Links::byte_count)
            + size_of_val(&self.markers.goals[..])
    }
}

/// A line for each row, of `.`, `#` and any markers. [`Maze::parse`] reads it back, without the
/// costs, edges and links.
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
