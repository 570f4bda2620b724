//! Wayfare answers "can I get there safely?" for mazes, dungeons with sleeping monsters, and a Mars lander.
//!
//! To solve in your own process, start from [`Maze`], [`Dungeon`] or [`Flight`]. [`run`] is the whole program.

mod api;
mod cli;
mod input;
mod playground;
mod render;
mod sessions;
mod solver;

pub use cli::run;
pub use solver::dungeon::Dungeon;
pub use solver::grid::Route;
pub use solver::lander::{Command, Effort, Flight, State, Status};
pub use solver::maze::{Maze, Moves, Router};
pub use solver::{Cancel, Cell, Error, ErrorKind};

/// What `scripts/fuzz.sh` runs. Only its builds have it.
#[cfg(fuzzing)]
pub use input::fuzz;
