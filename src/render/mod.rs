//! SVG drawings of answers.

mod climb;
mod drawing;
mod dungeon;
mod lander;
mod maze;
mod sheet;

pub(crate) use climb::climb;
pub(crate) use dungeon::{dungeon, level};
pub(crate) use lander::flight;
pub(crate) use maze::{field, map, route};
