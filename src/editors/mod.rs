//! Maps as Tiled and LDtk save them. Only the command line reads these, since they refer to other files.
//!
//! `tiled` and `ldtk` each read their files into a `scene` of layers, tiles and objects. Each of those has `traits`,
//! by which a `selector` of the `legend` picks it, and the `vocabulary` lists what there is to pick by. `paint` then
//! gives each cell of a `canvas` its role. `shape` finds the cells under an object, and `walls` which of those it closes.
//! `body` writes the result as a request, which is then read like any other. `suggestion` is for a user with no legend.

mod body;
mod canvas;
mod ldtk;
mod legend;
mod loader;
mod paint;
mod scene;
mod selector;
mod shape;
mod suggestion;
mod tiled;
mod traits;
mod vocabulary;
mod walls;

pub(crate) use canvas::Origin;
pub(crate) use legend::{NameLegend, World};
pub(crate) use loader::{Loader, editor_of_file, is_companion};
pub(crate) use paint::Placement;
pub(crate) use scene::Scene;
pub(crate) use vocabulary::Vocabulary;
