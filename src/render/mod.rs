//! SVG drawings of answers, with a file for each world.
//!
//! A grid is painted cell by cell on a `Drawing`. A `Sheet` then puts a caption and a key around that,
//! or around a flight.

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
