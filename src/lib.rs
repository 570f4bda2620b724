//! Wayfare answers "can I get there safely?" for mazes, dungeons with sleeping monsters, and a Mars lander.
//!
//! To solve in your own process, start from [`Maze`], [`Dungeon`] or [`Flight`]. [`run`] is the whole program.

mod api;
mod cli;
mod playground;
mod render;
mod sessions;
mod solver;

pub use cli::run;
pub use solver::dungeon::Dungeon;
pub use solver::grid::{Cell, Route};
pub use solver::lander::{Command, Effort, Flight, State, Status};
pub use solver::maze::{Maze, Router};
pub use solver::{Cancel, Error, ErrorKind, Moves};
