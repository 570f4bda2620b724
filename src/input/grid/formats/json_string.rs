//! A JSON string with line breaks.

use std::fmt;

use serde::de::Visitor;

use crate::input::json::{Relay, visit};
use crate::solver::{Error, Result};

/// Lends the unescaped text to `read`, which saves a copy of it.
pub(super) fn with_text<T>(json: &[u8], read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    visit(json, Lend(read)).map_err(|error| Relay::default().explain(&error, Error::grid))?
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
