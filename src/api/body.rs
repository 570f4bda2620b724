//! From a decoded body to a request type, with errors that name the field.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::problem::{Code, Problem, Result};
use crate::input::grid::Source;
use crate::input::json::cause_of;
use crate::input::text::as_text;

/// Far deeper than any request needs.
const MAX_NESTING: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub bytes: &'a [u8],
    /// The real value of the field `grid`, if `bytes` has only a stand-in there.
    pub lifted_grid: Option<&'a [u8]>,
}

impl<'a> Body<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            lifted_grid: None,
        }
    }

    /// The first character decides what a body is, whatever its Content-Type.
    fn opening(self) -> Option<u8> {
        self.bytes.trim_ascii_start().first().copied()
    }

    /// Whether it is text that does not claim to be JSON.
    pub fn is_bare_text(self) -> bool {
        !matches!(self.opening(), None | Some(b'{' | b'['))
    }

    /// Reads a JSON object. An empty body is an empty object.
    pub fn json<T: Deserialize<'a>>(self) -> Result<T> {
        let bytes = if self.opening().is_none() {
            b"{}"
        } else {
            self.bytes
        };
        // serde would also read a struct from a list.
        if bytes.trim_ascii_start().starts_with(b"{") {
            serde_json::from_slice(bytes).map_err(|_| explain::<T>(bytes))
        } else {
            check_syntax(bytes)?;
            Err(Code::INVALID_REQUEST.because("The body must be a JSON object."))
        }
    }

    /// The fields of a request on a route that also takes a bare grid, which sets none.
    pub fn fields<T: Deserialize<'a> + Default>(self) -> Result<T> {
        if self.opening() == Some(b'{') {
            self.json()
        } else {
            Ok(T::default())
        }
    }

    /// The grid: the request's `field`, or the whole body if that is bare.
    pub fn grid(self, field: Option<&'a RawValue>) -> Result<Source<'a>> {
        match (field, self.opening()) {
            (Some(field), _) => Ok(Source::Json(
                self.lifted_grid.unwrap_or(field.get().as_bytes()),
            )),
            (None, Some(b'{')) => Err(Problem::invalid("grid", "The field `grid` is missing.")),
            (None, Some(b'[')) => Ok(Source::Json(self.bytes)),
            (None, _) => Ok(Source::Text(self.bytes)),
        }
    }
}

/// Parses again, slowly, to tell broken JSON from a wrong field and to find that field.
fn explain<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Problem {
    if let Err(problem) = check_syntax(bytes) {
        return problem;
    }
    match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(bytes))
    {
        // serde_json says "expected value" of a name that is not a string.
        Err(error) => invalid_field(
            error.path(),
            &cause_of(error.inner()).replace("expected value", "expected a string"),
        ),
        Ok(_) => Problem::bug(),
    }
}

fn check_syntax(bytes: &[u8]) -> Result<()> {
    as_text(bytes)?;
    if nests_too_deep(bytes) {
        return Err(Code::LIMIT_EXCEEDED.because(format!(
            "The JSON nests deeper than the limit of {MAX_NESTING} levels."
        )));
    }
    match serde_json::from_slice::<IgnoredAny>(bytes) {
        Ok(_) => Ok(()),
        Err(error) => {
            Err(Code::MALFORMED_BODY.because(format!("The body is not valid JSON: {error}.")))
        }
    }
}

fn nests_too_deep(bytes: &[u8]) -> bool {
    let mut depth = 0usize;
    let mut in_string = false;
    let mut escaped = false;
    bytes.iter().any(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}

/// Turns serde's complaint about the value at `path` into a problem.
pub(super) fn invalid_field(path: &serde_path_to_error::Path, cause: &str) -> Problem {
    let named = ["missing field `", "duplicate field `"]
        .into_iter()
        .find_map(|opening| cause.strip_prefix(opening)?.strip_suffix('`'));
    let field = match (path.iter().len(), named) {
        (0, name) => name.unwrap_or_default().to_owned(),
        (_, None) => shortened(&path.to_string(), 60, 0),
        (_, Some(name)) => format!("{path}.{name}"),
    };
    // What was sent comes first in serde's message, and what was expected last.
    Problem::invalid(
        &field,
        format!("In `{field}`: {}.", shortened(cause, 80, 200)),
    )
}

/// Keeps the first `head` and the last `tail` characters.
fn shortened(text: &str, head: usize, tail: usize) -> String {
    let cut = text
        .char_indices()
        .nth(head)
        .map_or(text.len(), |(index, _)| index);
    let resume = text
        .char_indices()
        .rev()
        .take(tail)
        .last()
        .map_or(text.len(), |(index, _)| index);
    if cut < resume {
        format!("{}…{}", &text[..cut], &text[resume..])
    } else {
        text.to_owned()
    }
}
