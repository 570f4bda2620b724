//! Wayfare answers "can I get there safely?" for mazes, dungeons with sleeping monsters, and a Mars lander.
//!
//! To solve in your own process, start from [`Maze`], [`Dungeon`] or [`Flight`].

mod solver;

pub use solver::dungeon::Dungeon;
pub use solver::grid::{Cell, Route};
pub use solver::lander::{Command, Effort, Flight, State, Status};
pub use solver::maze::{Maze, Router};
pub use solver::{Cancel, Error, ErrorKind, Moves};
