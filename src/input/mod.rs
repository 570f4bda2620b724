//! All reading: from bytes to the solver's types.

#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub(crate) mod game_text;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod number;
#[cfg(feature = "server")]
pub(crate) mod request;
pub(crate) mod text;
