//! The one grid reader. It gives the grid that was meant, or refuses and names what would settle it.
//!
//! `world` has the entry points, and `pipeline` runs a grid through these stages, once and in order:
//!
//! | stage | decides |
//! |---|---|
//! | `shape` | text, a list of rows, a matrix, a flat list, a NumPy array, or a foreign file |
//! | `lines` | where lines end, and what only wraps them, such as a code fence or a format's header |
//! | `labels` | which lines are titles, rulers or footers |
//! | `cells` | the separator, the margins and the empty lines |
//! | `roles` | what each symbol means |
//! | `world` | the start and the goal, the rogue, and whether any ambiguous blank can be reached |
//!
//! `advice` tries the choices of a refusal before they are offered, and `repaired` writes a repair into a grid.
//! `clean` is the fast path past the first four. `puzzle` recognises a dungeon whose layout is beyond question. The stages share `symbols`, which has the legend,
//! `text`, which cuts lines into cells, and `scan`, which has the vector code.

mod advice;
mod cells;
mod clean;
mod labels;
mod lines;
mod options;
mod pipeline;
mod puzzle;
mod reading;
mod repaired;
mod roles;
mod scan;
mod shape;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod world;

pub(crate) use advice::Settings;
pub(crate) use options::{CellLimit, Purpose, Question, ReadOptions, Room, Source};
pub(crate) use reading::{Echo, Note, Positions, Reading};
pub(crate) use repaired::{Repaired, SentLevel};
pub(crate) use shape::{Editor, array_as_json, editor_of, refuse_foreign_file};
pub use symbols::Legend;
pub(crate) use symbols::{Dialect, Symbol, SymbolReader};
pub(crate) use world::{read_dungeon, read_heights, read_maze};
