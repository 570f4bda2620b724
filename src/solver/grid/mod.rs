//! What mazes and dungeons share.
//!
//! A `BitGrid` is a set of cells, with a bit for each. Three methods find what is connected in one:
//! `connected` for two cells, `Adjacency::flood` for all that one cell reaches, and `Regions` for
//! every cell at once. `Size`, `Window` and `Route` are the plain types that answers are made of.

mod around;
mod bits;
mod connected;
mod flood;
mod hexagons;
mod regions;
mod route;
mod size;
mod sparse;
mod window;

pub(crate) use around::{Around, around, strides};
pub(crate) use bits::{BitGrid, low_bits, ones};
pub(crate) use connected::{connected, work_to_connect};
pub(crate) use flood::Adjacency;
pub(crate) use hexagons::Hexagons;
pub(crate) use regions::Regions;
pub use route::Route;
pub(crate) use route::{LINK, Leg, STAY};
pub(crate) use size::{MAX_CELLS, MAX_SIDE, Size, too_long_a_side};
pub(crate) use sparse::SparseSet;
pub(crate) use window::Window;
