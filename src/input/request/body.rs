//! A JSON object cut into its fields, and the errors that name them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use super::fields::Value;
use crate::input::json::spans::strings;
use crate::input::json::{cause_of, non_finite_at, offset_of, visit};
use crate::input::text::as_text;
use crate::solver::{Error, ErrorKind, InputPosition, Result};

/// More than any request has, so any beyond these would follow an unknown or repeated one.
const MOST_FIELDS: usize = 64;

/// For any string outside the grid. The longest legend fits, even escaped.
const LONGEST_STRING: usize = 2_000_000;

/// One field of a JSON object.
pub(super) struct Entry<'a> {
    pub name: Cow<'a, str>,
    pub json: &'a str,
    /// Where `json` starts in the object.
    pub offset: usize,
}

/// `None` unless `json` is a sound object.
pub(super) fn split(json: &[u8]) -> Option<Vec<Entry<'_>>> {
    visit(json, Entries(json)).ok()
}

struct Entries<'de>(&'de [u8]);

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Vec<Entry<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        // serde gives no offsets, but only blanks and one mark stand before each name or value.
        let skip = |from: usize, marks: &[u8]| {
            let is_between = |byte: &&u8| byte.is_ascii_whitespace() || marks.contains(byte);
            from + self.0[from..].iter().take_while(is_between).count()
        };
        let mut entries = Vec::new();
        let mut end = 0;
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let (quoted_name, json) = (name.get(), value.get());
            let offset = skip(skip(end, b"{,") + quoted_name.len(), b":");
            end = offset + json.len();
            let Name(name) = serde_json::from_str(quoted_name).map_err(de::Error::custom)?;
            if entries.len() < MOST_FIELDS {
                entries.push(Entry { name, json, offset });
            }
        }
        Ok(entries)
    }
}

/// Says why a body is not a sound JSON object.
pub(super) fn not_an_object(body: &[u8]) -> Error {
    let other_json = Error::new(ErrorKind::InvalidRequest, "This must be a JSON object.");
    check_syntax(body).err().unwrap_or(other_json)
}

/// Broken JSON is reported before any other `mistake`, and with its place in the whole body.
pub(super) fn unless_broken(body: &[u8], mistake: Error) -> Error {
    // The reader of a table of costs names the cell of a `NaN`, and the remedy.
    let is_explained = mistake.cell().is_some() && stops_at_non_finite(body);
    if is_explained || split(body).is_some() {
        mistake
    } else {
        not_an_object(body)
    }
}

/// Whether the first thing wrong with `body` is a `NaN` or an `Infinity`.
pub(super) fn stops_at_non_finite(body: &[u8]) -> bool {
    let outcome = serde_json::from_slice::<IgnoredAny>(body);
    outcome.is_err_and(|error| non_finite_at(body, &error).is_some())
}

fn check_syntax(body: &[u8]) -> Result<()> {
    as_text(body)?;
    match serde_json::from_slice::<IgnoredAny>(body) {
        Ok(_) => Ok(()),
        Err(error) => {
            let offset = offset_of(body, &error);
            let mistake = Error::malformed(format!("This is not valid JSON: {error}."));
            Err(mistake.at_position(InputPosition::Body { offset }))
        }
    }
}

/// Reads the JSON of the field `name`. `null` is absent.
pub(super) fn read_field<T: Value>(name: &str, json: &str) -> Result<Option<T>> {
    if json.len() > T::LONGEST_JSON {
        let message = format!(
            "`{name}` is longer than the limit of {} bytes.",
            T::LONGEST_JSON
        );
        return Err(Error::limit(message).in_field(name));
    }
    // serde would copy such a string several times over to complain of it.
    if json.len() > LONGEST_STRING
        && strings(json.as_bytes()).any(|string| string.len() > LONGEST_STRING)
    {
        let cause = format!("a string is longer than the limit of {LONGEST_STRING} bytes");
        return Err(invalid_field(name, &cause));
    }
    serde_json::from_str(json).or_else(|_| read_with_path(name, json))
}

/// Slower, but it knows where in the field a mistake is.
fn read_with_path<T: DeserializeOwned>(name: &str, json: &str) -> Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
        let mut path = name.to_owned();
        for segment in error.path() {
            let dot = if matches!(segment, Segment::Seq { .. }) {
                ""
            } else {
                "."
            };
            path = format!("{path}{dot}{segment}");
        }
        // serde_json says "expected value" of a name that is not a string.
        let cause = cause_of(error.inner()).replace("expected value", "expected a string");
        if let Some(inner) = field_named_by(&cause) {
            path = format!("{path}.{inner}");
        }
        invalid_field(&path, &cause)
    })
}

/// serde puts these mistakes at the object, and names the field only in its message.
fn field_named_by(cause: &str) -> Option<&str> {
    let rest = cause
        .strip_prefix("missing field `")
        .or_else(|| cause.strip_prefix("duplicate field `"))?;
    rest.strip_suffix('`')
}

pub(super) fn invalid_field(path: &str, cause: &str) -> Error {
    let field = shortened(path, 60, 0);
    // What was sent comes first in serde's message, and what was expected last.
    let message = format!("In `{field}`: {}.", shortened(cause, 80, 300));
    Error::request(field, message)
}

/// Keeps the first `head` and the last `tail` characters.
pub(super) fn shortened(text: &str, head: usize, tail: usize) -> String {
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
