//! Mazes: can the goal be reached, and by which cheapest route.
//!
//! The parts, each of which imports only from those above it:
//!
//! - `data` is the `Maze` itself, with its edits and links, and the `Unit` that moves on it.
//! - `sight` says which cells see each other, and `goals` is the set of places at which a route may end.
//! - `steps` says which steps a maze has, and so which quick methods it allows.
//! - `graph` turns those into a graph, with whole-number `weights`.
//! - `search` is the one Dijkstra, `jump` is jump point search, and `heuristic` has the lower bounds
//!   that lead both to their goal. `hierarchy` finds octile routes from tables, and `reach` says what
//!   is connected without searching.
//! - `preparation` is what may be worked out in advance for one maze and one kind of move, and the
//!   rule that says when that pays. A `trial` decides which of its tables to keep.
//! - `any_angle` pulls an octile route taut.
//! - `traffic` plans many units together.
//! - `router` is one thread's scratch space, and the only place that picks a method. It answers a
//!   `Query` with a route, a `FieldQuery` with a `Field`, and a `TableQuery` by finding its `ends`.
//!   It follows a `planned` path, and can `straighten` a route.
//! - `prepared` is a maze with its unit and its preparation, from which each thread makes a router.
//!
//! `flow` lists a whole field's arrows for the server. `climb` runs the same Dijkstra over heights.

mod any_angle;
mod climb;
mod data;
mod ends;
mod field;
mod flow;
mod goals;
mod graph;
mod heuristic;
mod hierarchy;
mod jump;
mod planned;
mod preparation;
#[cfg(test)]
mod preparation_tests;
mod prepared;
mod pruning;
mod query;
mod reach;
mod router;
mod search;
mod sight;
mod steps;
mod straighten;
mod table;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod traffic;
mod trial;
mod weights;

pub use climb::Heights;
pub(crate) use climb::LARGEST_HEIGHT;
pub(crate) use data::{
    Barrier, COSTS, CellCosts, Census, DefaultEnds, Effect, Kind, LINK_LENGTHS, Links, MAX_LINKS,
    MAX_UNIT_SIZE, MarkerAmbiguity, Markers, Palette, Terrain, Tile, WorkingCopy, check_cost,
    check_kind_count,
};
pub use data::{Edge, Edit, Link, Maze, Moves, Profile, Side, Unit};
pub(crate) use field::FieldDirection;
pub use field::{Field, FieldQuery};
pub(crate) use goals::{GoalRange, MAX_WITHIN};
pub use planned::PlannedPath;
pub(crate) use preparation::Preparation;
pub use prepared::PreparedMaze;
pub(crate) use query::{Goals, MAX_GOALS};
pub use query::{Obstacle, Query, RouteOutcome};
pub(crate) use router::{Followed, most_work_to_route};
pub use router::{PathCheck, Router};
pub use table::TableQuery;
pub(crate) use table::{MAX_NEAREST, MAX_TABLE_SIDE, check_table_size};
pub use traffic::{Incomplete, TrafficPlan, TrafficQuery, TrafficUnit, UnitPlan};
pub(crate) use traffic::{MAX_HORIZON, MAX_UNITS};
