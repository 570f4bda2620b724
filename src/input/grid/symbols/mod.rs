//! What can stand in a cell, and what it means: by the built-in alphabet, and by the user's legend.

mod alphabet;
mod legend;
mod symbol;

pub(crate) use alphabet::{Alphabet, Authority, Dialect, Meaning};
pub use legend::Legend;
pub(crate) use symbol::{Symbol, SymbolReader};
