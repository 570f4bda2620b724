//! A maze as plain data. Nothing in this folder imports a search.
//!
//! A `Maze` has its open cells, its `Terrain` of costs and its markers. `edit` changes rectangles
//! of it, and undoes that. `Moves` says which steps are legal on it.

mod cost_sum;
mod edit;
mod maze;
mod moves;
mod palette;
mod terrain;

pub(crate) use edit::{Difference, Edit, Tile};
pub(crate) use maze::Markers;
pub use maze::Maze;
pub use moves::Moves;
pub(crate) use palette::Palette;
pub(crate) use terrain::{COSTS, CellCosts, Terrain};
