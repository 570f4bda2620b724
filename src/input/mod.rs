//! All reading: from bytes to the solver's types.
//!
//! `request` reads a request's options from its body and its query string, and cuts its grid out
//! unread. `grid` then reads that grid, and `parse` offers the same to the library. `game_text` reads
//! the lander's text. `text`, `json` and `number` are what they share.

#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub(crate) mod game_text;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod number;
pub(crate) mod parse;
#[cfg(feature = "server")]
pub(crate) mod request;
pub(crate) mod text;
