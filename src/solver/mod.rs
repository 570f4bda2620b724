//! The synchronous core: algorithms on valid types. It imports nothing else from this crate.

mod cancel;
mod cell;
pub(crate) mod dungeon;
mod error;
pub(crate) mod grid;
pub(crate) mod lander;
pub(crate) mod maze;
#[cfg(test)]
pub(crate) mod testing;

pub use cancel::Cancel;
pub use cell::Cell;
pub(crate) use cell::{Direction, Directions};
pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, excerpt};
