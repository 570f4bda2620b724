//! Which cells see each other.

use std::cmp::Ordering;
use std::ops::Range;

use super::data::{Barrier, Maze, Moves};
use crate::solver::{Cell, Direction, Error, Result};

/// The most cells that one query may cast a ray to.
const MAX_CELLS_IN_RANGE: usize = 5_000_000;

/// Refuses a line of sight to so many `goals`, if it cannot be had.
pub(super) fn check_sight(within: Option<usize>, goals: usize, moves: Moves) -> Result<()> {
    let refuse = |message: &str| Err(Error::request("line_of_sight", message));
    let Some(within) = within else {
        return refuse("`line_of_sight` needs a range, so give `within` too.");
    };
    if moves.hexagons().is_some() {
        return refuse(
            "`line_of_sight` is for square cells, so it does not go with hexagonal `moves`.",
        );
    }
    let cells = goals * (2 * within + 1).pow(2);
    if cells > MAX_CELLS_IN_RANGE {
        let message = format!(
            "The squares `within` {within} of {goals} goals have {cells} cells, over the limit of {MAX_CELLS_IN_RANGE} for \
             `line_of_sight`. Give fewer goals, or a shorter range."
        );
        return Err(Error::limit(message).in_field("line_of_sight"));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub maze: &'a Maze,
    /// The cells that have been made floor for the unit to leave.
    pub vacated: &'a [Cell],
}

impl Sight<'_> {
    /// Whether the line between their centres enters no opaque cell between them, and crosses no thin wall.
    pub fn joins(&self, from: Cell, to: Cell) -> bool {
        let (rows, cols) = (
            from.row.abs_diff(to.row) as isize,
            from.col.abs_diff(to.col) as isize,
        );
        let down = if to.row < from.row {
            Direction::NORTH
        } else {
            Direction::SOUTH
        };
        let across = if to.col < from.col {
            Direction::WEST
        } else {
            Direction::EAST
        };
        let enter = |at: Cell, way: Direction| {
            let next = at.step(way);
            (!self.has_thin_wall(at, way) && (next == to || self.is_clear(next))).then_some(next)
        };
        // Its sign tells whether the line next leaves its row or its column.
        let (mut at, mut balance) = (from, cols - rows);
        while at != to {
            let (next, change) = match balance.cmp(&0) {
                Ordering::Less => (enter(at, down), cols),
                Ordering::Greater => (enter(at, across), -rows),
                Ordering::Equal => {
                    let round = |first, second| enter(enter(at, first)?, second);
                    (
                        round(down, across).or_else(|| round(across, down)),
                        cols - rows,
                    )
                }
            };
            let Some(next) = next else {
                return false;
            };
            (at, balance) = (next, balance + 2 * change);
        }
        true
    }

    /// Shows `found` runs of the cells that see `goal`, each as a row and its columns. `range` gives the columns to look at
    /// in each of the `rows`, and they include the goal's. It may leave out walls, but not the goal.
    pub fn around(
        &self,
        goal: Cell,
        rows: Range<usize>,
        range: impl Fn(usize) -> Range<usize>,
        mut found: impl FnMut(usize, Range<usize>),
    ) {
        let mut look_at = |row: usize, clear: &mut Range<usize>| {
            let cols = range(row);
            // A line keeps within the rectangle of its ends. So where that is all clear, it needs no ray.
            let is_clear = |col: &usize| {
                Cell::new(row, *col) == goal || self.maze.clear_cells().get(Cell::new(row, *col))
            };
            let left = (clear.start.max(cols.start)..goal.col + 1)
                .rev()
                .take_while(is_clear)
                .count();
            let right = (goal.col..clear.end.min(cols.end))
                .take_while(is_clear)
                .count();
            *clear = goal.col + 1 - left..goal.col + right;
            let (mut col, mut start) = (cols.start, cols.start);
            while col < cols.end {
                let cell = Cell::new(row, col);
                if clear.contains(&col) {
                    col = clear.end;
                    continue;
                }
                if cell != goal && !(self.maze.open.get(cell) && self.joins(cell, goal)) {
                    if start < col {
                        found(row, start..col);
                    }
                    start = col + 1;
                }
                col += 1;
            }
            if start < cols.end {
                found(row, start..cols.end);
            }
        };
        let mut clear = if self.maze.edges.is_empty() {
            range(goal.row)
        } else {
            goal.col + 1..goal.col
        };
        look_at(goal.row, &mut clear);
        let mut clear_above = clear.clone();
        (rows.start..goal.row)
            .rev()
            .for_each(|row| look_at(row, &mut clear_above));
        (goal.row + 1..rows.end).for_each(|row| look_at(row, &mut clear));
    }

    #[inline]
    fn is_clear(&self, cell: Cell) -> bool {
        self.maze.clear_cells().get(cell) || self.vacated.contains(&cell)
    }

    #[inline]
    fn has_thin_wall(&self, cell: Cell, way: Direction) -> bool {
        self.maze
            .edges
            .has(self.maze.size().index(cell), Barrier::ThinWall, way)
    }
}
