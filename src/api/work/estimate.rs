//! How long a piece of work may take, judged from the parsed request.
//!
//! The figures are rounded up from the benchmarks. They only have to tell a few milliseconds from
//! more.

use std::iter::Sum;
use std::ops::{Add, Mul};
use std::time::Duration;

use super::pool::Lane;
use crate::input::request::Edits;
use crate::solver::dungeon::CheckQuestion;
use crate::solver::grid::Size;
use crate::solver::lander::Flight;
use crate::solver::maze::{FieldQuestion, Maze};

/// Estimated nanoseconds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::api) struct Work(usize);

impl Work {
    pub const NONE: Self = Self(0);
    /// Less than it takes to hand it to another thread.
    pub const TRIVIAL: Self = Self(40_000);
    /// Little enough to do while other requests wait for the store.
    pub const BRIEF: Self = Self(250_000);
    /// The most that the quick lane takes.
    pub const QUICK: Self = Self(4_200_000);
    pub const UNKNOWN: Self = Self(usize::MAX - 1);
    /// The planner's, which has a lane of its own.
    pub const SEARCH: Self = Self(usize::MAX);

    pub fn lane(self) -> Lane {
        match self {
            Self::SEARCH => Lane::Plan,
            _ if self <= Self::QUICK => Lane::Quick,
            _ => Lane::Heavy,
        }
    }

    /// How long lighter work that arrives later may still go first.
    pub fn courtesy(self) -> Duration {
        Duration::from_nanos(16 * self.0.min(Self::QUICK.0) as u64)
    }

    pub fn json(bytes: usize) -> Self {
        Self(8) * bytes
    }

    pub fn tiles(bytes: usize) -> Self {
        // Short lines can be padded to a grid far larger than their bytes.
        let padding = (bytes / 16).saturating_pow(2).min(1_000_000);
        Self((bytes + padding / 2).min(bytes.max(Self::QUICK.0)))
    }

    pub fn heights(bytes: usize) -> Self {
        Self(16) * bytes
    }

    /// Reachability, and the gold in a dungeon.
    pub fn flood(size: Size) -> Self {
        Self(2) * size.cells()
    }

    /// Several goals, like costs, call for a search cell by cell.
    pub fn route(maze: &Maze, goals: usize) -> Self {
        let is_jumping = maze.terrain.is_plain() && goals <= 1;
        Self(if is_jumping { 40 } else { 100 }) * maze.size().cells()
    }

    pub fn field(maze: &Maze, question: &FieldQuestion) -> Self {
        let radius = question.max_cost.unwrap_or(f64::MAX) / maze.terrain.palette.cheapest();
        let around_each = (2.0 * radius + 3.0).powi(2) as usize;
        // Around several sources, the window may still be the whole maze.
        let cells = if question.sources.len() == 1 {
            around_each
        } else {
            usize::MAX
        };
        Self(150) * cells.min(maze.size().cells())
    }

    /// Encoding or decoding a stored map.
    pub fn map_record(bytes: usize) -> Self {
        Self(2) * bytes
    }

    /// Copying a maze, and changing it.
    pub fn editing(maze: &Maze, edits: &Edits) -> Self {
        Self(maze.size().cells() / 8) + Self(1) * edits.area() + Self(100) * edits.count()
    }

    pub fn climb(size: Size) -> Self {
        Self(100) * size.cells()
    }

    /// Each piece may take a search, up to a budget.
    pub fn walk(size: Size, pieces: usize) -> Self {
        let searched = size.cells().saturating_mul(pieces + 1);
        Self(30) * searched.min(3 * size.cells() + 1_000_000)
    }

    /// Even on a small level, ordering a walk or a repair takes many milliseconds.
    pub fn check(size: Size, question: CheckQuestion) -> Self {
        if question.walk || question.repair {
            Self::UNKNOWN
        } else {
            Self(40) * size.cells()
        }
    }

    pub fn listing(items: usize) -> Self {
        Self(200) * items
    }

    pub fn drawing(size: Size) -> Self {
        Self(1000) * size.cells()
    }

    /// Checking a surface, and flying over it.
    pub fn flight(points: usize, turns: usize) -> Self {
        Self(2000) + Self(2) * points * points + (Self(50) + Self(3) * points) * turns
    }

    /// Flying so many turns, with their frames. `None` stands for a search.
    pub fn piloting(flight: &Flight, turns: Option<usize>) -> Self {
        let points = flight.surface.points().len();
        turns.map_or(Self::SEARCH, |turns| {
            Self::flight(points, turns) + Self::frames(turns)
        })
    }

    /// Writing out or drawing the turns of a flight.
    pub fn frames(turns: usize) -> Self {
        Self(2500) * turns
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0).min(Self::UNKNOWN.0))
    }
}

impl Mul<usize> for Work {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times).min(Self::UNKNOWN.0))
    }
}

impl Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}
