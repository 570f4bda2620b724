//! Tiled's maps, tilesets and templates.
//!
//! `format` has their JSON form, and `xml` puts the XML form into that. `map` makes a scene, with `data` for
//! a layer's tiles, `objects` for its objects, `tileset` for what tiles are, `stagger` for hexagons, and `parts` for the files that it
//! refers to.

mod data;
mod format;
mod map;
mod objects;
mod parts;
mod stagger;
mod tileset;
mod xml;

pub(super) use map::read_map;
pub(super) use parts::Parts;
pub(super) use stagger::Stagger;
