//! Mazes: can the goal be reached, and by which cheapest route.

mod climb;
mod dijkstra;
mod journey;
mod jump;
mod labels;
mod moves;
mod prepared;
mod pruning;
mod queue;
mod router;
mod scan;
mod straighten;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use climb::{Heights, climb};
pub(crate) use journey::{Journey, Trip};
pub use moves::Moves;
pub use router::Router;
pub use world::Maze;
pub(crate) use world::{Markers, Obstacle};
