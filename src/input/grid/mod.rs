//! The one grid reader. `worlds` has its entry points.
//!
//! A format in `formats` finds rows of symbols, and paints them on a `Canvas`. For text, `layout`
//! does the cutting, and `guess` decides whatever the text leaves open. The canvas gives the symbols
//! their meaning: as `tiles`, by the built-in `alphabet` and the user's `legend`, or as `numbers`.

mod alphabet;
mod canvas;
mod echo;
mod foreign;
mod formats;
mod guess;
mod layout;
mod legend;
mod note;
mod numbers;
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
pub(crate) use foreign::refuse_foreign_file;
pub(crate) use guess::ends::default_end_note;
pub(crate) use layout::positions::Locator;
pub(crate) use legend::{Legend, Role};
pub(crate) use note::Note;
pub(crate) use options::{CellLimit, ReadOptions, Skip, Source};
pub(crate) use symbol::{Symbol, SymbolReader};
pub(crate) use worlds::{Reading, read_costs, read_dungeon, read_heights, read_maze};
