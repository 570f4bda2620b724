//! The synchronous core: algorithms on valid types. It imports nothing else from this crate.
//!
//! `maze`, `dungeon` and `lander` are the three worlds, and `grid` has what the first two share.
//! Every fallible function returns the one `Error`. Long loops poll a `Cancel` flag, and those on
//! grids do so by spending from a `WorkLimit`.

mod cancel;
mod cell;
pub(crate) mod dungeon;
mod effort;
mod error;
pub(crate) mod grid;
pub(crate) mod lander;
pub(crate) mod maze;
mod refusal;
mod role;
#[cfg(test)]
pub(crate) mod testing;
mod work;

pub use cancel::Cancel;
pub use cell::Cell;
pub(crate) use cell::{Direction, Directions};
pub use effort::Effort;
pub use error::{Error, ErrorKind};
pub(crate) use error::{InputPosition, Result, excerpt};
pub use refusal::{Refusal, Remedy, Setting};
pub(crate) use refusal::{either, quoted};
pub use role::Role;
pub use work::Stop;
pub(crate) use work::{Work, WorkLimit};
