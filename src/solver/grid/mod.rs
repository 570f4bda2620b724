//! What mazes and dungeons share: reading a grid, its bit rows, what is connected, and routes.

mod bits;
mod connected;
mod flood;
mod geometry;
pub(crate) mod read;
mod route;

pub(crate) use bits::BitGrid;
pub(crate) use connected::connected;
pub(crate) use flood::Links;
pub use geometry::Cell;
pub(crate) use geometry::{DEFAULT_MAX_CELLS, Direction, MAX_CELLS_CEILING, MAX_SIDE, Size};
pub(crate) use route::Leg;
pub use route::Route;
