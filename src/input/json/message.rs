//! From serde's errors to ours.

use serde::de::{self, Deserializer, Visitor};

use crate::solver::{Error, Result};

/// serde_json's message without its position, which counts from the start of one value.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(" at line ") {
        Some((cause, _)) => cause.to_owned(),
        None => message,
    }
}

/// The offset just past the byte at which serde stopped.
fn offset_after(json: &[u8], error: &serde_json::Error) -> usize {
    let lines = json.split_inclusive(|&byte| byte == b'\n');
    let line_start: usize = lines
        .take(error.line().saturating_sub(1))
        .map(<[u8]>::len)
        .sum();
    (line_start + error.column()).min(json.len())
}

/// The offset of the byte at which serde stopped.
pub(crate) fn offset_of(json: &[u8], error: &serde_json::Error) -> usize {
    offset_after(json, error).saturating_sub(1)
}

/// The number, if serde stopped at `NaN` or `Infinity`, which Python writes though JSON has neither.
pub(crate) fn non_finite_at(json: &[u8], error: &serde_json::Error) -> Option<f64> {
    let (before, after) = json.split_at(offset_after(json, error));
    let is_letter = |byte: &&u8| byte.is_ascii_alphabetic();
    let start = before.len() - before.iter().rev().take_while(is_letter).count();
    let end = before.len() + after.iter().take_while(is_letter).count();
    let number = str::from_utf8(&json[start..end]).ok()?.parse().ok();
    number.filter(|_| error.is_syntax())
}

/// Shows the whole of `json` to `visitor`.
pub(crate) fn visit<'de, V: Visitor<'de>>(
    json: &'de [u8],
    visitor: V,
) -> serde_json::Result<V::Value> {
    let mut deserializer = serde_json::Deserializer::from_slice(json);
    let value = deserializer.deserialize_any(visitor)?;
    deserializer.end()?;
    Ok(value)
}

/// Carries our own error out through serde, whose errors are only text.
#[derive(Default)]
pub(crate) struct Relay(Option<Error>);

impl Relay {
    /// Keeps the error, and gives serde a stand-in that makes it stop.
    pub fn carry<T, E: de::Error>(&mut self, result: Result<T>) -> std::result::Result<T, E> {
        result.map_err(|error| {
            self.0 = Some(error);
            E::custom("relayed")
        })
    }

    /// Why serde stopped. `wrong_type` explains sound JSON that is not what was expected.
    pub fn explain(
        self,
        error: &serde_json::Error,
        wrong_type: impl FnOnce(String) -> Error,
    ) -> Error {
        match self.0 {
            Some(carried) => carried,
            None if error.is_data() => wrong_type(cause_of(error)),
            None => Error::malformed(format!("The grid is not valid JSON: {error}.")),
        }
    }
}
