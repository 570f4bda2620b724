//! A maze as plain data. Nothing in this folder imports a search.
//!
//! A `Maze` has its open cells, its `Terrain` of costs, its `Edges`, its markers and its `Links`. `edit` changes
//! rectangles of it, with some `Effect`, and a `Census` keeps its terrain narrow under edits that last.
//! If it is nearly plain, `uneven` finds the cells that are not.
//! Its `Kinds` say what its cells are, so that a `Profile` can make a maze with other costs of it.
//! A `Unit` has its `Moves` and a size, and `inflate` makes the maze that a larger one
//! sees. A `View` puts those together: a maze as one unit sees it, with edits that can be undone.

mod census;
mod cost_sum;
mod edges;
mod edit;
mod effect;
mod inflate;
mod kinds;
mod links;
mod markers;
mod maze;
mod moves;
mod palette;
mod profile;
mod terrain;
mod uneven;
mod unit;
mod view;

pub(crate) use census::Census;
pub(crate) use cost_sum::CostSum;
pub(crate) use edges::{Barrier, Edges};
pub use edges::{Edge, Side};
pub use edit::Edit;
pub(crate) use edit::{Difference, Tile};
pub(crate) use effect::Effect;
pub(crate) use kinds::{Kind, check_kind_count};
pub use links::Link;
pub(crate) use links::{Crossing, Crossings, LINK_LENGTHS, Links, MAX_LINKS};
pub(crate) use markers::{DefaultEnds, MarkerAmbiguity, Markers};
pub use maze::Maze;
pub use moves::Moves;
pub(crate) use palette::Palette;
pub use profile::Profile;
pub(crate) use terrain::{COSTS, CellCosts, Terrain, check_cost};
pub(crate) use unit::MAX_UNIT_SIZE;
pub use unit::Unit;
pub(crate) use view::{View, WorkingCopy};
