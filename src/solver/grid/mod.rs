//! What mazes and dungeons share: bit rows, what is connected, and routes.

mod bits;
mod connected;
mod flood;
mod regions;
mod route;
mod size;
mod window;

pub(crate) use bits::{BitGrid, low_bits, ones};
pub(crate) use connected::connected;
pub(crate) use flood::Adjacency;
pub(crate) use regions::Regions;
pub(crate) use route::Leg;
pub use route::Route;
pub(crate) use size::{MAX_CELLS, MAX_SIDE, Size, too_long_a_side};
pub(crate) use window::Window;
