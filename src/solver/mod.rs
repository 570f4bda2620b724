//! The synchronous core. It does no I/O and imports nothing else from this crate.

mod cancel;
pub(crate) mod dungeon;
mod error;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub(crate) mod grid;
pub(crate) mod lander;
pub(crate) mod maze;
pub(crate) mod number;
#[cfg(test)]
pub(crate) mod testing;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, excerpt};
pub use maze::Moves;
