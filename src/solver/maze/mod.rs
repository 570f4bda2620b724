//! Mazes: can the goal be reached, and by which cheapest route.
//!
//! The parts, each of which imports only from those above it:
//!
//! - `data` is the `Maze` itself, with its edits and links, and the `Unit` that moves on it.
//! - `goals` is the set of places at which a route may end.
//! - `graph` turns a maze and its moves into a graph, with whole-number `weights`.
//! - `search` is the one Dijkstra, `jump` is jump point search, and `heuristic` has the lower bounds
//!   that lead both to their goal. `reach` says what is connected without searching.
//! - `preparation` is what may be worked out in advance for one maze and one kind of move, and the
//!   rule that says when that pays.
//! - `router` is one thread's scratch space, and the only place that picks a method. It answers a
//!   `Query` with a route, a `FieldQuery` with a `Field`, and a `TableQuery` with a `Table`.
//!
//! `climb` runs the same Dijkstra over heights.

mod climb;
mod data;
mod field;
mod flow;
mod goals;
mod graph;
mod heuristic;
mod jump;
mod preparation;
#[cfg(test)]
mod preparation_tests;
mod pruning;
mod query;
mod reach;
mod router;
mod search;
mod straighten;
mod table;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use climb::{Heights, climb};
pub(crate) use data::{
    COSTS, CellCosts, Copies, Edit, LINK_LENGTHS, Link, Links, MAX_LINKS, MAX_UNIT_SIZE, Markers,
    Palette, Terrain, Tile, Unit, View,
};
pub use data::{Maze, Moves};
pub(crate) use field::{Field, FieldDirection, FieldQuery};
pub(crate) use goals::{GoalRange, GoalSet, MAX_WITHIN};
pub(crate) use preparation::Preparation;
pub(crate) use query::{Goals, MAX_GOALS, Obstacle, Query, RouteOutcome};
pub use router::Router;
pub(crate) use router::most_work_to_route;
pub(crate) use table::{MAX_TABLE_SIDE, TableQuery, check_table_size};
