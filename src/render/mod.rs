//! SVG drawings of answers.

mod drawing;
mod grids;
mod lander;
mod maze;
mod sheet;

pub(crate) use grids::{climb, dungeon};
pub(crate) use lander::flight;
pub(crate) use maze::{field, journey, map};
