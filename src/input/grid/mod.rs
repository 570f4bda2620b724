//! The one grid reader.
//!
//! A format in `formats` finds rows of symbols, with the help of `layout`, and paints them on a
//! `Canvas`. The canvas gives them their meaning, as `tiles` or as `heights`.

mod alphabet;
mod canvas;
mod census;
mod echo;
mod ends;
mod foreign;
mod formats;
mod heights;
mod layout;
mod legend;
mod note;
mod options;
mod pack;
mod plane;
mod splitter;
mod symbol;
#[cfg(test)]
mod tests;
mod tiles;
mod worlds;

pub(crate) use echo::Echo;
pub(crate) use ends::default_end_note;
pub(crate) use foreign::refuse_foreign_file;
pub(crate) use layout::places::Locator;
pub(crate) use legend::{Legend, Role};
pub(crate) use note::Note;
pub(crate) use options::{CellLimit, ReadOptions, Skip, Source};
pub(crate) use symbol::Symbol;
pub(crate) use worlds::{Reading, read_dungeon, read_heights, read_maze};
