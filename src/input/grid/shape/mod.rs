//! The shapes that a grid comes in. A `json_string` and a `row_list` hold lines. A `matrix` and an `npy`
//! file hold cells, and so skip the stages that cut text.

mod foreign;
mod json_string;
mod matrix;
mod npy;
mod row_list;

use serde::Deserialize;

pub(crate) use self::foreign::{Editor, editor_of, refuse_foreign_file};
pub(super) use self::json_string::with_text;
pub(super) use self::matrix::{locate_cell, offset_of_item, paint_cells};
pub(crate) use self::npy::array_as_json;
pub(super) use self::npy::paint_array;
pub(super) use self::row_list::rows;
use super::options::{ReadOptions, Source};
use super::symbols::Symbol;
use crate::solver::{Error, Result};

pub(super) enum Shape {
    Text,
    String,
    RowList,
    Array,
    Cells { is_flat: bool },
}

impl Shape {
    /// JSON is told by its first item.
    pub fn of(source: Source, options: &ReadOptions) -> Result<Self> {
        let json = match source {
            Source::Text(file) if file.starts_with(npy::MAGIC) => return Ok(Self::Array),
            Source::Text(text) => {
                return foreign::unless_skipped(text, options).map(|()| Self::Text);
            }
            Source::Json(json) => json,
        };
        let items = match json.trim_ascii_start() {
            [b'"', ..] => return Ok(Self::String),
            [b'[', items @ ..] => items.trim_ascii_start(),
            _ => {
                refuse_foreign_file(json)?;
                return Err(Error::request("grid", "`grid` must be a string or a list."));
            }
        };
        Ok(match items.first() {
            Some(b'[') => Self::Cells { is_flat: false },
            // With `cols`, ["0", "1"] is flat, but ["01", "10"] is still two rows.
            Some(b'"') if options.cols.is_none() || !starts_with_one_character(items) => {
                Self::RowList
            }
            _ => Self::Cells { is_flat: true },
        })
    }
}

fn starts_with_one_character(strings: &[u8]) -> bool {
    match Symbol::deserialize(&mut serde_json::Deserializer::from_slice(strings)) {
        Ok(Symbol::Char(char)) => !char.is_ascii_digit() || strings.get(2) == Some(&b'"'),
        _ => false,
    }
}
