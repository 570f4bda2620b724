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
#[cfg(all(test, feature = "server"))]
mod tests;
mod tiles;
mod worlds;

#[cfg(feature = "server")]
pub(crate) use self::{
    echo::Echo,
    foreign::refuse_foreign_file,
    guess::ends::default_end_note,
    layout::locator::Locator,
    legend::{Legend, Role},
    note::Note,
    options::{CellLimit, ReadOptions, Skip, Source},
    symbol::{Symbol, SymbolReader},
    worlds::{Reading, read_costs, read_dungeon, read_heights, read_maze},
};
