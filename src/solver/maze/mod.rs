//! Mazes: can the goal be reached, and by which cheapest route.

mod around;
mod climb;
mod dijkstra;
mod edit;
mod estimate;
mod even_ground;
mod field;
mod frontier;
mod ground;
mod journey;
mod jump;
mod labels;
#[cfg(test)]
mod landmark_tests;
mod landmarks;
mod moves;
mod outlook;
mod prepared;
mod pruning;
mod queue;
mod quiet;
mod router;
mod scan;
mod straighten;
mod terrain;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use climb::{Heights, climb};
pub(crate) use edit::Tile;
pub(crate) use field::{Field, FieldDirection, FieldQuestion};
pub(crate) use journey::{Goals, Journey, MAX_GOALS, Trip};
pub use moves::Moves;
pub use router::Router;
pub(crate) use terrain::{COSTS, Palette, Terrain};
pub use world::Maze;
pub(crate) use world::{Markers, Obstacle};
