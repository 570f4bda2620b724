//! Changing rectangles of a maze, and changing them back.
//!
//! All of it takes work in proportion to the rectangles, and not to the maze. So a caller that
//! shares a large maze can keep one copy of it, and for each request edit that copy and revert it.

use super::edges::{Edge, Side};
use super::kinds::KindName;
use super::maze::Maze;
use super::terrain::{COSTS, check_cost};
use crate::solver::grid::{Size, Window};
use crate::solver::{Cell, Error, Result, Stop};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tile {
    Wall,
    Floor {
        cost: Option<f64>,
    },
    /// One that the maze declares.
    Kind(KindName),
    /// Floor costs this much more, and walls stay.
    AddCost(f64),
    /// The cells stay as they are, but for this side.
    Edge(Side, Edge),
}

impl Tile {
    pub fn of_kind(name: &str) -> Result<Self> {
        Ok(match KindName::new(name)? {
            KindName::WALL => Self::Wall,
            KindName::FLOOR => Self::Floor { cost: None },
            name => Self::Kind(name),
        })
    }
}

/// A change to one cell of a maze, or to a rectangle.
///
/// ```
/// use wayfare::{Cancel, Cell, Edit, Maze};
///
/// let mut maze = Maze::from_fn(2, 4, |_| true)?;
/// let wall = Edit::wall(Cell::new(0, 1)).spanning(2, 2);
/// let door = Edit::floor(Cell::new(1, 1));
/// maze.edit(&[wall, door], &Cancel::default())?;
/// assert_eq!(maze.to_string(), ".##.\n..#.\n");
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub(crate) window: Window,
    pub(crate) tile: Tile,
}

/// How an edited maze differs from its original. Of two differences, the greater describes both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    None,
    /// Cells were only closed or made costlier, so no route has become cheaper.
    Harder,
    /// Some cell was opened or made cheaper.
    Easier,
}

impl Edit {
    /// Makes `cell` a wall.
    pub fn wall(cell: Cell) -> Self {
        Self::of(cell, Tile::Wall)
    }

    /// Makes `cell` floor that costs 1.
    pub fn floor(cell: Cell) -> Self {
        Self::of(cell, Tile::Floor { cost: None })
    }

    /// Makes `cell` floor with a cost, from 0.01 to 10,000.
    pub fn floor_with_cost(cell: Cell, cost: f64) -> Self {
        Self::of(cell, Tile::Floor { cost: Some(cost) })
    }

    /// Adds from 0 to 10,000 to what `cell` costs, unless it is a wall. Units then avoid it, but can pass.
    pub fn add_cost(cell: Cell, cost: f64) -> Self {
        Self::of(cell, Tile::AddCost(cost))
    }

    /// Gives `cell` a kind that the maze has.
    ///
    /// # Errors
    ///
    /// If that is no name that a kind can have.
    pub fn kind(cell: Cell, name: &str) -> Result<Self> {
        Ok(Self::of(cell, Tile::of_kind(name)?))
    }

    /// Says what lies along one side of `cell`, in place of all that it and its neighbour had there.
    pub fn edge(cell: Cell, side: Side, edge: Edge) -> Self {
        Self::of(cell, Tile::Edge(side, edge))
    }

    /// Extends it over a rectangle whose top left is its cell.
    #[must_use]
    pub fn spanning(self, rows: usize, cols: usize) -> Self {
        let window = Window {
            rows,
            cols,
            ..self.window
        };
        Self { window, ..self }
    }

    pub(crate) fn of(cell: Cell, tile: Tile) -> Self {
        let window = Window::of(cell);
        Self { window, tile }
    }

    /// The cells that it may change. An edge is also that of a neighbour.
    pub(super) fn reach(&self, grid: Size) -> Window {
        match self.tile {
            Tile::Edge(..) => self.window.with_border(grid),
            _ => self.window,
        }
    }

    pub(crate) fn adds_an_edge(&self) -> bool {
        matches!(self.tile, Tile::Edge(_, Edge::Wall | Edge::OneWay))
    }

    pub(crate) fn check(&self, grid: Size) -> Result<()> {
        let Window {
            row,
            col,
            rows,
            cols,
        } = self.window;
        let corner = grid.checked_cell("edit", row, col)?;
        if rows == 0 || cols == 0 {
            let message = format!("The edit at {corner} needs at least one row and one column.");
            return Err(Error::request("edit", message));
        }
        if rows > grid.rows - row || cols > grid.cols - col {
            let message = format!(
                "The edit of {rows} rows and {cols} columns from {corner} reaches outside the grid \
                 of {} rows and {} columns.",
                grid.rows, grid.cols
            );
            return Err(Error::request("edit", message));
        }
        match self.tile {
            Tile::Floor { cost: Some(cost) } => check_cost(cost).map_err(|error| error.at(corner)),
            Tile::AddCost(extra) if !(0.0..=*COSTS.end()).contains(&extra) => {
                let message = format!("A cost to add is from 0 to {}, not {extra:?}.", COSTS.end());
                Err(Error::request("add_cost", message).at(corner))
            }
            _ => Ok(()),
        }
    }
}

impl Maze {
    /// Makes the edits in order. The start and the goal stay where they are.
    ///
    /// # Errors
    ///
    /// If an edit reaches outside the maze or has a cost out of range or an unknown kind, nothing is changed. If the
    /// call is stopped, or an added cost would take a cell past 10,000, some edits may have been made.
    pub fn edit(&mut self, edits: &[Edit], stop: &impl Stop) -> Result<()> {
        self.check_edits(edits)?;
        for edit in edits {
            stop.check()?;
            self.make(&self.kinds.priced(edit))?;
            self.kinds.record(self.size(), edit);
        }
        Ok(())
    }

    pub(crate) fn check_edits(&self, edits: &[Edit]) -> Result<()> {
        edits.iter().try_for_each(|edit| match edit.tile {
            Tile::Kind(name) => edit.check(self.size()).and(self.kinds.check_known(name)),
            _ => edit.check(self.size()),
        })
    }

    /// The edits as walls and costs. They have been checked.
    pub(crate) fn priced(&self, edits: &[Edit]) -> Vec<Edit> {
        edits.iter().map(|edit| self.kinds.priced(edit)).collect()
    }

    /// Makes an edit that has been priced.
    pub(super) fn make(&mut self, &Edit { window, tile }: &Edit) -> Result<()> {
        match tile {
            Tile::Wall => self.fill(window, None),
            Tile::Floor { cost } => self.fill(window, Some(cost.unwrap_or(1.0))),
            Tile::AddCost(extra) => self.add_cost(window, extra)?,
            Tile::Edge(side, edge) => self.edges.fill(self.size(), window, side, edge),
            Tile::Kind(_) => unreachable!("it has been priced"),
        }
        Ok(())
    }

    fn add_cost(&mut self, window: Window, extra: f64) -> Result<()> {
        for cell in window.cells() {
            let Some(cost) = self.cost_at(cell).map(|cost| cost + extra) else {
                continue;
            };
            if cost > *COSTS.end() {
                let message = format!(
                    "With what is added, {cell} would cost {cost}, over the limit of {}.",
                    COSTS.end()
                );
                return Err(Error::request("edits", message).at(cell));
            }
            self.terrain.fill(self.size(), Window::of(cell), Some(cost));
        }
        Ok(())
    }

    /// `None` is for walls.
    pub(super) fn fill(&mut self, window: Window, cost: Option<f64>) {
        let is_open = cost.is_some();
        self.terrain.fill(self.size(), window, cost);
        self.open.fill(window, is_open);
        if let Some(columns) = self.columns.0.get_mut() {
            columns.fill(window.transposed(), is_open);
        }
    }

    #[inline]
    pub(super) fn set_open(&mut self, cell: Cell, is_open: bool) {
        self.open.put(cell, is_open);
        if let Some(columns) = self.columns.0.get_mut() {
            columns.put(cell.transposed(), is_open);
        }
    }

    /// Makes this copy of `original` the same as it again, after edits within `windows`.
    pub(super) fn revert(&mut self, windows: &[Window], original: &Self) {
        if original.columns.0.get().is_none() {
            self.columns.0.take();
        }
        for &window in windows {
            self.open.copy_around(window, &original.open);
            if let Some(clear) = &mut self.kinds.clear {
                clear.copy_around(window, original.clear_cells());
            }
            if let Some(columns) = self.columns.0.get_mut() {
                columns.copy_around(window.transposed(), original.columns());
            }
            self.terrain
                .revert(original.size(), window, &original.terrain);
            self.edges.revert(original.size(), window, &original.edges);
        }
    }

    /// Whether `cell` is cheaper than in `other`, or some side of it can be crossed only here.
    #[inline]
    pub(super) fn is_easier_than(&self, other: &Self, cell: Cell) -> bool {
        let cost = |maze: &Self| maze.cost_at(cell).unwrap_or(f64::INFINITY);
        let blocked = |maze: &Self| maze.edges.blocked_at(self.size().index(cell));
        cost(self) < cost(other) || blocked(other) & !blocked(self) != 0
    }

    /// Compares it with `original` within `windows`. So a door that one edit closes and a later one
    /// opens again makes no difference. `may_be_easier` is false if no edit made floor or opened an edge.
    pub(super) fn difference_from(
        &self,
        original: &Self,
        windows: &[Window],
        may_be_easier: bool,
    ) -> Difference {
        let mut difference = Difference::None;
        for cell in windows.iter().flat_map(|window| window.cells()) {
            if self.is_easier_than(original, cell) {
                return Difference::Easier;
            }
            if original.is_easier_than(self, cell) {
                difference = Difference::Harder;
                if !may_be_easier {
                    break;
                }
            }
        }
        difference
    }
}
