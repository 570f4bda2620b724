//! A JSON string with line breaks.

use std::fmt;

use serde::de::Visitor;

use super::foreign::unless_skipped;
use crate::input::grid::options::ReadOptions;
use crate::input::json::{Relay, visit};
use crate::solver::{Error, Result};

/// Lends the unescaped text to `read`, which saves a copy of it.
pub(crate) fn with_text<T>(
    json: &[u8],
    options: &ReadOptions,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let read = |text: &str| unless_skipped(text.as_bytes(), options).and_then(|()| read(text));
    visit(json, Lend(read)).map_err(|error| Relay::default().explain(&error, Error::malformed))?
}

struct Lend<F>(F);

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Lend<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<T, E> {
        Ok(self.0(text))
    }
}
