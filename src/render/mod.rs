//! SVG drawings of answers, with a file for each world.
//!
//! A grid is painted cell by cell on a `Drawing`. A `Sheet` then puts a caption and a key around that,
//! or around a flight.

mod climb;
mod drawing;
mod dungeon;
mod lander;
mod layout;
mod maze;
mod sheet;
mod traffic;

pub(crate) use climb::climb;
pub(crate) use dungeon::{dungeon, level};
pub(crate) use lander::{FLIGHT_WIDTH, flight};
pub(crate) use maze::{field, map, route};
pub(crate) use sheet::{counted, is_own_drawing};
pub(crate) use traffic::traffic;

/// The most cells in the drawing of an answer.
pub(crate) const DRAWN_CELLS: usize = 1_000_000;
/// Whole maps are drawn up to 1024 by 1024.
pub(crate) const DRAWN_MAP_CELLS: usize = 1 << 20;
/// The most ticks of all the units' routes in a drawing of traffic.
pub(crate) const DRAWN_TICKS: usize = 1_000_000;
