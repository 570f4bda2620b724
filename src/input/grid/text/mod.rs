//! Cutting text into cells, in a way that some stage has already decided.

mod fields;
mod line;
mod spacing;

pub(crate) use fields::{Separator, has_comma_in_number, is_digits, parse_cell, unquoted};
pub(crate) use line::{BLANKS, Line, MAX_UNTRIMMED, trim_lines};
pub(crate) use spacing::Spacing;

use super::options::ReadOptions;
use super::symbols::Alphabet;

/// All that a stage knows of a text, besides its lines.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, 'o> {
    pub alphabet: Alphabet<'a>,
    pub options: &'o ReadOptions,
    /// Each row was quoted on purpose, so its blanks are never layout, and no row is suspect.
    pub is_list: bool,
}
