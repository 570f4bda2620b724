//! One straight stretch between two places: whether it is open, and what it costs.

use std::ops::Sub;

use crate::solver::grid::Leg;
use crate::solver::maze::data::{CostSum, Maze, Moves};
use crate::solver::maze::steps::Steps;
use crate::solver::{Cell, Direction, Directions};

/// A place, or the way from one to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub row: i64,
    pub col: i64,
}

impl Point {
    pub fn of(cell: Cell) -> Self {
        Self {
            row: cell.row as i64,
            col: cell.col as i64,
        }
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    /// Its sign tells on which side of this way the `other` lies. It is 0 if they are in line.
    pub fn cross(self, other: Self) -> i64 {
        self.row * other.col - self.col * other.row
    }

    /// The point that lies so many rows and columns from this one, in the quadrant of `way`.
    pub fn towards(self, way: Self, rows: i64, cols: i64) -> Self {
        Self {
            row: self.row + rows * way.row.signum(),
            col: self.col + cols * way.col.signum(),
        }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            row: self.row - other.row,
            col: self.col - other.col,
        }
    }
}

/// The segments of one maze.
#[derive(Clone, Copy)]
pub(in crate::solver::maze) struct Segments<'a> {
    pub(super) maze: &'a Maze,
    steps: Steps<'a>,
}

impl<'a> Segments<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            steps: Steps::new(maze, Moves::Octile),
        }
    }

    /// The first place that the unit would overlap and cannot, on its way from an open place to another one.
    pub fn first_blocked(&self, from: Cell, to: Cell) -> Option<Cell> {
        let (start, way) = (Point::of(from), Point::of(to) - Point::of(from));
        let (rows, cols) = (way.row.abs(), way.col.abs());
        let first_step = start.towards(way, 1, 1).cell();
        let direction = Direction::ALL
            .into_iter()
            .find(|&direction| from.step(direction) == first_step)?;
        if !direction.is_diagonal() {
            return self.steps.first_blocked(
                from,
                Leg {
                    direction,
                    steps: (rows + cols) as u32,
                },
            );
        }
        let mut squares = (0..rows).flat_map(|row| {
            let crossed = cols * row / rows..(cols * (row + 1) + rows - 1) / rows;
            crossed.map(move |col| start.towards(way, row, col).cell())
        });
        let corner = squares.find(|&corner| !self.steps.out_of(corner).contains(direction))?;
        let mut beside = [-1, 1]
            .map(|eighths| corner.step(direction.turn(eighths)))
            .into_iter();
        Some(
            beside
                .find(|&place| !self.maze.open.get(place))
                .unwrap_or(corner.step(direction)),
        )
    }

    /// It has a part for each step along its longer side. Each pays for the costliest cell that the line crosses there.
    pub fn cost(&self, from: Cell, to: Cell) -> f64 {
        let terrain = &self.maze.terrain;
        if terrain.is_uniform() || from == to {
            return from.distance(to) * terrain.cheapest();
        }
        let (start, way) = (Point::of(from), Point::of(to) - Point::of(from));
        let (rows, cols) = (way.row.abs(), way.col.abs());
        let (parts, rise) = (rows.max(cols), rows.min(cols));
        let cost_at = |along, across| {
            let place = match rows > cols {
                true => start.towards(way, along, across),
                false => start.towards(way, across, along),
            };
            terrain.cost_at(self.maze.size().index(place.cell()))
        };
        let mut sum = CostSum::default();
        // Where the line enters the next part's column: the row, and how far past that row's border, in halves of `parts`.
        let (mut across, mut past) = ((rise + parts) / (2 * parts), (rise + parts) % (2 * parts));
        for along in 1..=parts {
            let mut cost = cost_at(along, across);
            past += 2 * rise;
            if past > 2 * parts {
                cost = cost.max(cost_at(along, across + 1));
            }
            if past >= 2 * parts {
                (across, past) = (across + 1, past - 2 * parts);
            }
            sum.add(cost);
        }
        sum.total() * (from.distance(to) / parts as f64)
    }

    /// The squares around an open place that may be crossed in any direction, as the diagonals that lead through them.
    #[inline]
    pub(super) fn free_squares(&self, place: Cell) -> Directions {
        self.steps.at(place, false).and(self.steps.at(place, true))
    }
}
