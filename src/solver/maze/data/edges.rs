//! What lies between cells: thin walls, and sides that may be crossed only one way.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::maze::Maze;
use super::moves::Moves;
use crate::solver::grid::{Size, Window, around};
use crate::solver::{Cell, Direction, Directions, Error, Result};

/// One side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Bit 1 of a mask.
    Top,
    /// Bit 2.
    Right,
    /// Bit 4.
    Bottom,
    /// Bit 8.
    Left,
}

/// What lies along a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// A thin wall.
    Wall,
    /// Nothing.
    Open,
    /// It may be crossed only out of the cell.
    OneWay,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    pub(crate) fn direction(self) -> Direction {
        match self {
            Self::Top => Direction::NORTH,
            Self::Right => Direction::EAST,
            Self::Bottom => Direction::SOUTH,
            Self::Left => Direction::WEST,
        }
    }

    pub(crate) fn is_in(self, mask: u8) -> bool {
        mask >> self as u8 & 1 == 1
    }
}

/// What a side can be marked as. A cell's marks have four bits for each, from this one up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Barrier {
    ThinWall = 0,
    NoExit = 4,
    NoEntry = 8,
}

impl Barrier {
    const ALL: [Self; 3] = [Self::ThinWall, Self::NoExit, Self::NoEntry];

    #[inline(always)]
    pub(super) fn bit(self, direction: Direction) -> u16 {
        1 << (self as usize + direction.side())
    }

    /// The same, as the cell on the other side has it.
    fn mirrored(self) -> Self {
        match self {
            Self::ThinWall => Self::ThinWall,
            Self::NoExit => Self::NoEntry,
            Self::NoEntry => Self::NoExit,
        }
    }

    /// The straight directions in which `marks` have this or a thin wall.
    #[inline(always)]
    fn blocks(self, marks: u16) -> u8 {
        (marks | marks >> self as u16) as u8 & 0b1111
    }
}

/// Both cells have the marks of the side that they share. The grid's border has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Edges {
    /// In reading order. It may be empty if no cell has any.
    marks: Vec<u16>,
    marked_cells: usize,
    one_way_cells: usize,
}

impl Edges {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.marked_cells == 0
    }

    pub fn has_one_way(&self) -> bool {
        self.one_way_cells > 0
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(&self.marks[..])
    }

    #[inline]
    pub(super) fn at(&self, index: usize) -> u16 {
        self.marks.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn has_none_in(&self, indices: Range<usize>) -> bool {
        let marks = self.marks.get(indices).unwrap_or_default();
        marks.iter().fold(0, |all, marks| all | marks) == 0
    }

    /// A bit for each way in which a side of the cell cannot be crossed.
    pub(super) fn blocked_at(&self, index: usize) -> u8 {
        let marks = self.at(index);
        Barrier::NoExit.blocks(marks) | Barrier::NoEntry.blocks(marks) << 4
    }

    #[inline]
    pub fn has(&self, index: usize, barrier: Barrier, way: Direction) -> bool {
        self.at(index) & barrier.bit(way) != 0
    }

    /// The mask of a cell's sides that have this barrier.
    pub fn mask_at(&self, index: usize, barrier: Barrier) -> u8 {
        let bit = |side: Side| u8::from(self.has(index, barrier, side.direction())) << side as u8;
        Side::ALL.map(bit).into_iter().sum()
    }

    /// The steps out of a cell that get past `NoExit`, or those into it that get past `NoEntry`. A diagonal has two ways
    /// round, each of two straight steps.
    #[inline(always)]
    pub fn steps(&self, index: usize, cols: usize, barrier: Barrier, moves: Moves) -> Directions {
        let own = barrier.blocks(self.at(index));
        if moves == Moves::Cardinal {
            return Directions::of_bits(!own & 0b1111);
        }
        // Diagonal `n` lies between the sides `n` and `n + 1`. Each of these has a bit for each diagonal that it blocks.
        let turned = |sides: u8| sides >> 1 | (sides & 1) << 3;
        let (mut clockwise, mut anticlockwise) = (own, turned(own));
        let near = around(&self.marks, index, cols);
        for diagonal in 0..4 {
            clockwise |= turned(barrier.blocks(near[diagonal])) & 1 << diagonal;
            anticlockwise |= barrier.blocks(near[(diagonal + 1) % 4]) & 1 << diagonal;
        }
        let diagonals = match moves.passes_corners() {
            true => clockwise & anticlockwise,
            false => clockwise | anticlockwise,
        };
        Directions::of_bits(!(own | diagonals << 4))
    }

    pub(super) fn set(&mut self, size: Size, cell: Cell, marks: u16) {
        let index = size.index(cell);
        let before = self.at(index);
        if marks == before {
            return;
        }
        self.marks.resize(size.cells(), 0);
        self.marks[index] = marks;
        let is_one_way = |marks: u16| usize::from(marks >> Barrier::NoExit as u16 != 0);
        self.marked_cells = self.marked_cells + usize::from(marks != 0) - usize::from(before != 0);
        self.one_way_cells = self.one_way_cells + is_one_way(marks) - is_one_way(before);
    }

    /// Gives one side a barrier or none. Unless it `keeps_others`, that is then all that the side has.
    fn mark(
        &mut self,
        size: Size,
        cell: Cell,
        side: Side,
        barrier: Option<Barrier>,
        keeps_others: bool,
    ) {
        let (outward, next) = (side.direction(), cell.step(side.direction()));
        if !size.contains(next) {
            return;
        }
        for (cell, way, barrier) in [
            (cell, outward, barrier),
            (next, outward.reverse(), barrier.map(Barrier::mirrored)),
        ] {
            let others: u16 = Barrier::ALL.map(|other| other.bit(way)).into_iter().sum();
            let kept = self.at(size.index(cell)) & if keeps_others { u16::MAX } else { !others };
            self.set(
                size,
                cell,
                kept | barrier.map_or(0, |barrier| barrier.bit(way)),
            );
        }
    }

    pub(super) fn fill(&mut self, size: Size, window: Window, side: Side, edge: Edge) {
        let barrier = match edge {
            Edge::Wall => Some(Barrier::ThinWall),
            Edge::Open => None,
            Edge::OneWay => Some(Barrier::NoEntry),
        };
        window
            .cells()
            .for_each(|cell| self.mark(size, cell, side, barrier, false));
    }

    /// `masks` has one for each cell, in reading order.
    pub fn add(&mut self, size: Size, masks: impl IntoIterator<Item = u8>, barrier: Barrier) {
        for (cell, mask) in size.all_cells().zip(masks).filter(|&(_, mask)| mask != 0) {
            for side in Side::ALL.into_iter().filter(|side| side.is_in(mask)) {
                self.mark(size, cell, side, Some(barrier), true);
            }
        }
    }

    /// Undoes `fill` on a copy of `original`.
    pub(super) fn revert(&mut self, size: Size, window: Window, original: &Self) {
        if !(self.is_empty() && original.is_empty()) {
            window
                .cells()
                .for_each(|cell| self.set(size, cell, original.at(size.index(cell))));
        }
    }

    pub(super) fn compact(&mut self) {
        if self.is_empty() {
            self.marks = Vec::new();
        }
    }
}

impl Maze {
    /// Adds thin walls, as a mask for each cell: 1 is its top side, 2 its right, 4 its bottom and 8 its left.
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Maze, Moves};
    ///
    /// let mut maze: Maze = "..\n..".parse()?;
    /// maze.add_thin_walls(&[[2, 0], [0, 0]])?;
    /// let route = maze.router(Moves::Cardinal).route(Cell::new(0, 0), Cell::new(0, 1), &Cancel::default())?;
    /// assert_eq!(route.map(|route| route.steps()), Some(3));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows are not of the maze's size, or a mask is over 15. The maze is then unchanged.
    pub fn add_thin_walls(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<()> {
        self.add_barriers(rows, Barrier::ThinWall, "thin_walls")
    }

    /// As [`Maze::add_thin_walls`], for sides through which a unit may enter the cell, but not leave it.
    ///
    /// # Errors
    ///
    /// As that.
    pub fn add_no_exit(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<()> {
        self.add_barriers(rows, Barrier::NoExit, "no_exit")
    }

    fn add_barriers(
        &mut self,
        rows: &[impl AsRef<[u8]>],
        barrier: Barrier,
        field: &'static str,
    ) -> Result<()> {
        let size = self.size();
        let refuse = |message: String| Err(Error::request(field, format!("`{field}` {message}")));
        if rows.len() != size.rows {
            return refuse(format!(
                "has {} rows, and the grid has {}.",
                rows.len(),
                size.rows
            ));
        }
        for (row, masks) in rows.iter().map(AsRef::as_ref).enumerate() {
            if masks.len() != size.cols {
                return refuse(format!(
                    "has {} cells in row {row}, and the grid has {}.",
                    masks.len(),
                    size.cols
                ));
            }
            if let Some(col) = masks.iter().position(|&mask| mask > 15) {
                return refuse(format!(
                    "has {} at {}, and a mask is from 0 to 15.",
                    masks[col],
                    Cell::new(row, col)
                ));
            }
        }
        self.edges
            .add(size, rows.iter().flat_map(AsRef::as_ref).copied(), barrier);
        Ok(())
    }
}
