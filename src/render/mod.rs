//! SVG drawings of answers.

mod grids;
mod lander;
mod sheet;

pub(crate) use grids::{check_size, climb, dungeon, maze};
pub(crate) use lander::flight;
