//! Maps as Tiled and LDtk save them. Only the command line reads these, since they refer to other files.
//!
//! `tiled` and `ldtk` each read their files into a `scene`, which has named layers, tiles and objects.
//! `paint` gives each cell of a scene the role that a `legend` of those names says, with `shape` for the
//! cells under an object. `body` writes the result as a request, which is then read like any other.

mod body;
mod ldtk;
mod legend;
mod loader;
mod paint;
mod scene;
mod shape;
mod tiled;

pub(crate) use legend::{NameLegend, World};
pub(crate) use loader::{Loader, editor_of_file, is_companion};
pub(crate) use paint::Origin;
pub(crate) use scene::Scene;
