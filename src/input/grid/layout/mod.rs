//! Cutting text into rows and cells. Nothing here guesses: that is all in `guess`.
//!
//! `lines` cuts a text into lines, and a `Separator` cuts a line into fields. A `Survey` measures
//! the `Outline` of each row, and `Positions` remembers where in the text each cell stands.

pub(super) mod lines;
#[cfg(feature = "server")]
pub(super) mod locator;
pub(super) mod outline;
pub(super) mod painting;
pub(super) mod positions;
pub(super) mod separators;
pub(super) mod survey;
