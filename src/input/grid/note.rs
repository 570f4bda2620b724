//! What a reader tells of its own choices.

use serde::Serialize;

/// Something that was dropped or assumed on the way to the answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Note {
    /// One of `separator`, `trailing_separator`, `blank_lines`, `indentation`, `trailing_blanks`,
    /// `padded_rows`, `blank_margin`, `labels`, `flipped_tiles`, `assumed_symbols`, `default_end`,
    /// `possible_labels`, `possible_thousands`, `single_row`, `single_column`, `no_walls`,
    /// `nothing_to_check`, `start_blocked`, `starts_watched` and `too_large_to_cache`. More may be
    /// added.
    pub code: &'static str,
    /// The note in words.
    pub message: String,
}

impl Note {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }
}
