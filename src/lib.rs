//! Wayfare answers "can I get there safely?" for mazes, dungeons with sleeping monsters, and a Mars
//! lander.
//!
//! ```
//! use wayfare::{Cancel, Cell, Maze, Moves, Unit};
//!
//! // Each number is what its cell costs to enter, and 0 is a wall.
//! let maze = Maze::from_costs(&[[1.0, 9.0, 1.0], [1.0, 2.0, 1.0], [1.0, 0.0, 1.0]])?;
//! let cancel = Cancel::default();
//! let world = maze.prepare(Unit::new(Moves::Cardinal), &cancel)?;
//!
//! let mut router = world.router();
//! let route = router.route(Cell::new(0, 0), Cell::new(0, 2), &cancel)?.expect("there is a way");
//! assert_eq!((route.steps(), route.cost()), (4, 5.0));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! | to | start from |
//! |---|---|
//! | make a maze, edit it and link its cells | [`Maze`], [`Edit`], [`Link`] |
//! | read one from text, in your own symbols | [`Maze::parse_with`], [`ParseOptions`], [`Legend`] |
//! | share one between threads, and change it | [`Maze::prepare`], [`Unit`], [`PreparedMaze`] |
//! | find routes, fields and tables of costs | [`Router`], [`Query`], [`FieldQuery`], [`TableQuery`] |
//! | learn whether a path still holds | [`Router::check_path`] |
//! | climb as little as possible | [`Heights`] |
//! | count safe gold, or check and repair a level | [`Dungeon`], [`LevelCheck`] |
//! | fly the lander, or plan a landing | [`Flight`] |
//!
//! Bad input gives an [`Error`] that names the cause, and never a panic. Each call that may take long
//! has a [`Cancel`] flag.
//!
//! The default feature `server` adds `run`, which is the whole program. Turn it off to build only
//! the solvers.

// The default build checks for these. Without the server, its helpers are simply left unused.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod answers;
#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod editors;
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
pub use input::grid::Legend;
pub use input::parse::ParseOptions;
pub use solver::dungeon::{
    Cause, Dungeon, Fault, FaultKind, Fix, LevelCheck, LevelReport, LevelRule, RepairAction, Tour,
};
pub use solver::grid::Route;
pub use solver::lander::{Command, CrashReason, Flight, Landscape, State, Status};
pub use solver::maze::{
    Edge, Edit, Field, FieldQuery, Heights, Incomplete, Link, Maze, Moves, Obstacle, PathCheck,
    PlannedPath, PreparedMaze, Profile, Query, RouteOutcome, Router, Side, TableQuery, TrafficPlan,
    TrafficQuery, TrafficUnit, Unit, UnitPlan,
};
pub use solver::{Cancel, Cell, Effort, Error, ErrorKind, Refusal, Remedy, Role, Setting, Stop};

/// What `scripts/fuzz.sh` runs. Only its builds have it.
#[cfg(fuzzing)]
pub use input::fuzz;

/// `cargo test` runs the manual's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
