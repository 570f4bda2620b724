//! Everything that the reader assumes about a grid, and the note that reports each assumption.
//!
//! The rule is that a grid gives the clean grid's answer, or a note says what was assumed, or an
//! error names the cause. So each file here has both the evidence for a guess and its note.
//!
//! | file | guesses | notes |
//! |---|---|---|
//! | `separator` | what stands between cells | `separator`, `trailing_separator`, `possible_thousands` |
//! | `joined` | that single spaces join cells, though some cells are blank | `separator` |
//! | `margins` | which blanks around a grid are cells | `blank_lines`, `indentation`, `trailing_blanks`, `padded_rows`, `blank_margin` |
//! | `labels`, with `title` and `ruler` | that lines above a grid are not rows | `labels`, `possible_labels` |
//! | `shape` | that a grid has the shape that was meant | `single_row`, `single_column` |
//! | `symbols` | what a symbol means if the legend does not name it | `assumed_symbols`, `flipped_tiles`, `no_walls`, `nothing_to_check` |
//! | `ends` | where a route starts and ends if nobody says | `default_end` |

#[cfg(feature = "server")]
pub(super) mod ends;
pub(super) mod joined;
pub(super) mod labels;
pub(super) mod margins;
mod ruler;
pub(super) mod separator;
pub(super) mod shape;
pub(super) mod symbols;
mod title;
