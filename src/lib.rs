//! Wayfare answers "can I get there safely?" for mazes, dungeons with sleeping monsters, and a Mars
//! lander.
//!
//! To solve in your own process, start from [`Maze`], [`Dungeon`] or [`Flight`]:
//!
//! ```
//! use wayfare::{Cancel, Maze, Moves};
//!
//! let maze: Maze = "S.#\n..#\n#.E".parse()?;
//! let route = maze.router(Moves::Cardinal).route(maze.start(), maze.goal(), &Cancel::default())?;
//! assert_eq!(route.map(|route| route.steps()), Some(4));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! The default feature `server` adds `run`, which is the whole program. Turn it off to build only
//! the solvers.

// The service uses more of the solvers and readers than the library makes public.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod answers;
#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
mod input;
#[cfg(feature = "server")]
mod maps;
#[cfg(feature = "server")]
mod playground;
#[cfg(feature = "server")]
mod render;
#[cfg(feature = "server")]
mod sessions;
mod solver;
#[cfg(feature = "server")]
mod store;

#[cfg(feature = "server")]
pub use cli::run;
pub use solver::dungeon::Dungeon;
pub use solver::grid::Route;
pub use solver::lander::{Command, CrashReason, Effort, Flight, State, Status};
pub use solver::maze::{Maze, Moves, Router};
pub use solver::{Cancel, Cell, Error, ErrorKind};

/// What `scripts/fuzz.sh` runs. Only its builds have it.
#[cfg(fuzzing)]
pub use input::fuzz;
