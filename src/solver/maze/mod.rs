//! Mazes: can the goal be reached, and by which cheapest route.

mod climb;
mod edit;
mod field;
mod flow;
mod ground;
mod guide;
mod journey;
mod jump;
mod moves;
mod preparation;
mod prepared;
mod pruning;
mod router;
mod search;
mod straighten;
mod terrain;
#[cfg(test)]
mod testing;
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
