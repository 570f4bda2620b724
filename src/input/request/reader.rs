//! Reads the options that a request declares, from its body and its query string.

use std::borrow::Cow;

use bytes::Bytes;

use super::body::{self, Entry, invalid_field, shortened};
use super::fields::{Fields, Request, Sent, Value};
use crate::input::grid::refuse_foreign_file;
use crate::input::json::scan::guess_grid;
use crate::input::text::to_utf8;
use crate::solver::{Error, Result, WorkLimit};

/// Takes the place of a grid while serde reads the rest of its request.
const STAND_IN: &[u8] = b"[]";

/// Query keys, each with the value to take if a request has that option and does not give it.
pub(crate) type Defaults = &'static [(&'static str, &'static str)];

/// The first character decides what a body is, whatever its Content-Type. An empty one has no
/// fields.
pub(crate) fn parse<R: Request>(body: &Bytes, query: &str) -> Result<R> {
    parse_within(body, query, &[], &WorkLimit::default())
}

pub(crate) fn parse_within<R: Request>(
    body: &Bytes,
    query: &str,
    defaults: Defaults,
    _work: &WorkLimit,
) -> Result<R> {
    let body = match to_utf8(body)? {
        Cow::Borrowed(content) => body.slice_ref(content),
        Cow::Owned(recoded) => Bytes::from(recoded),
    };
    // Copying the rest pays only if it is the smaller part.
    if R::HAS_GRID
        && let Some(place) = guess_grid(&body)
        && place.len() > body.len() / 2
    {
        let rest = [&body[..place.start], STAND_IN, &body[place.end..]].concat();
        let is_stand_in = |(name, json): &Entry| {
            name == "grid" && std::ptr::eq(json.as_ptr(), &rest[place.start])
        };
        if let Some(entries) = body::split(&rest)
            && entries.iter().any(is_stand_in)
        {
            let grid = body.slice(place);
            return Reader::new(&body, Some(entries), Some(grid), query, defaults).read();
        }
    }
    parse_whole(&body, query, defaults)
}

/// As `parse`, with serde stepping over the grid.
fn parse_whole<R: Request>(body: &Bytes, query: &str, defaults: Defaults) -> Result<R> {
    let entries = match opening(body) {
        None => Some(Vec::new()),
        Some(b'{') => body::split(body),
        Some(_) => None,
    };
    Reader::new(body, entries, None, query, defaults).read()
}

fn opening(body: &[u8]) -> Option<u8> {
    body.trim_ascii_start().first().copied()
}

struct Reader<'a> {
    body: &'a Bytes,
    /// `None` unless the body is a sound JSON object.
    entries: Option<Vec<Entry<'a>>>,
    lifted_grid: Option<Bytes>,
    /// Whether the request has taken the body as a grid or as text.
    is_bare: bool,
    query: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    defaults: Defaults,
    known_fields: Vec<&'static str>,
    known_keys: Vec<&'static str>,
    query_mistake: Option<Error>,
    body_mistake: Option<Error>,
}

impl<'a> Reader<'a> {
    fn new(
        body: &'a Bytes,
        entries: Option<Vec<Entry<'a>>>,
        lifted_grid: Option<Bytes>,
        query: &'a str,
        defaults: Defaults,
    ) -> Self {
        Self {
            body,
            entries,
            lifted_grid,
            is_bare: false,
            query: form_urlencoded::parse(query.as_bytes()).collect(),
            defaults,
            known_fields: Vec::new(),
            known_keys: Vec::new(),
            query_mistake: None,
            body_mistake: None,
        }
    }

    /// Of several mistakes, one in the query is reported first, then broken JSON, then an unknown
    /// field.
    fn read<R: Request>(mut self) -> Result<R> {
        let request = R::declare(&mut self);
        let keys = self.query.iter().map(|(key, _)| key);
        if let Some(mistake) =
            first_stray(keys, &self.known_keys, "query key").or(self.query_mistake.take())
        {
            return Err(mistake);
        }
        if self.known_fields.is_empty() {
            return Ok(request);
        }
        if R::HAS_GRID && !self.is_bare && self.json_of("grid").is_none() {
            refuse_foreign_file(self.body)?;
        }
        if self.entries.is_none() && !self.is_bare {
            return Err(body::not_an_object(self.body));
        }
        let names = self.entries.iter().flatten().map(|(name, _)| name);
        match first_stray(names, &self.known_fields, "field").or(self.body_mistake) {
            None => Ok(request),
            Some(mistake) if self.lifted_grid.is_some() => {
                Err(body::unless_broken(self.body, mistake))
            }
            Some(mistake) => Err(mistake),
        }
    }

    /// A field's JSON, unless it is absent or `null`.
    fn json_of(&self, name: &str) -> Option<&'a str> {
        let (_, json) = self
            .entries
            .iter()
            .flatten()
            .find(|(found, _)| found == name)?;
        Some(*json).filter(|&json| json != "null")
    }
}

/// Refuses the first name that is unknown or repeated. `kind` is what the names are.
fn first_stray<'n>(
    names: impl Iterator<Item = &'n Cow<'n, str>>,
    known: &[&str],
    kind: &str,
) -> Option<Error> {
    let mut seen = Vec::new();
    for name in names {
        if seen.contains(&name) {
            return Some(invalid_field(name, &format!("duplicate {kind} `{name}`")));
        }
        if !known.contains(&name.as_ref()) {
            let name = shortened(name, 60, 0);
            let expected = match known {
                [] => "there are none".to_owned(),
                _ => format!("expected one of `{}`", known.join("`, `")),
            };
            return Some(invalid_field(
                &name,
                &format!("unknown {kind} `{name}`, {expected}"),
            ));
        }
        seen.push(name);
    }
    None
}

impl Fields for Reader<'_> {
    fn in_body<T: Value>(&mut self, name: &'static str, _: &str) -> Option<T> {
        self.known_fields.push(name);
        let value = body::read_field(name, self.json_of(name)?);
        self.checked(value)
    }

    fn in_query<T: Value>(&mut self, name: &'static str, _: &str) -> Option<T> {
        self.known_keys.push(name);
        let given = self.query.iter().map(|(key, text)| (&**key, &**text));
        let (_, text) = given
            .chain(self.defaults.iter().copied())
            .find(|&(key, _)| key == name)?;
        match T::from_query(text) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.query_mistake
                    .get_or_insert(invalid_field(name, &cause));
                None
            }
        }
    }

    fn required<T: Value + Default>(&mut self, name: &'static str, about: &str) -> T {
        // A bare grid has no room for it.
        self.is_bare = false;
        self.in_body(name, about).unwrap_or_else(|| {
            self.refuse(invalid_field(name, &format!("missing field `{name}`")));
            T::default()
        })
    }

    fn grid(&mut self) -> Option<Sent> {
        self.known_fields.push("grid");
        let body = self.body.clone();
        if let Some(grid) = self.lifted_grid.clone() {
            return Some(Sent::Lifted { grid, body });
        }
        self.is_bare = opening(&body) != Some(b'{');
        match opening(&body) {
            Some(b'{') => Some(Sent::Json(body.slice_ref(self.json_of("grid")?.as_bytes()))),
            Some(b'[') => Some(Sent::Json(body)),
            _ => Some(Sent::Text(body)),
        }
    }

    fn bare_text(&mut self) -> Option<Bytes> {
        self.is_bare = !matches!(opening(self.body), None | Some(b'{' | b'['));
        self.is_bare.then(|| self.body.clone())
    }

    fn forbid(&mut self, name: &'static str, reason: &str) {
        let is_given =
            self.json_of(name).is_some() || self.query.iter().any(|(key, _)| key == name);
        if is_given {
            self.refuse(Error::request(name, reason));
        }
        self.query.retain(|(key, _)| key != name);
        if let Some(entries) = &mut self.entries {
            entries.retain(|(found, _)| found != name);
        }
    }

    fn refuse(&mut self, mistake: Error) {
        self.body_mistake.get_or_insert(mistake);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::input::grid::{Legend, ReadOptions, Role, read_maze};
    use crate::input::request::GridInput;
    use crate::solver::testing::seeded;

    struct Probe(GridInput, Option<String>);

    impl Request for Probe {
        const HAS_GRID: bool = true;

        fn declare(fields: &mut impl Fields) -> Self {
            Self(GridInput::declare(fields), fields.in_body("other", ""))
        }
    }

    /// With every symbol allowed, only the syntax can be wrong.
    fn describe(request: Result<Probe>) -> Result<String> {
        let Probe(grid, other) = request?;
        let mut legend = Legend::default();
        legend.other = Some(Role::Floor);
        let maze = grid.read(ReadOptions::default(), |source, options| {
            read_maze(source, &legend, options)
        })?;
        Ok(format!("{maze:?} {other:?}"))
    }

    const BEFORE: [&str; 3] = [
        "",
        r#""other": {"grid": [1]},"#,
        r#""other": "\"grid\":[","#,
    ];
    const GRIDS: [&str; 4] = [
        r#""...........\n...........\n...........\n...........""#,
        r#"["..........", "..........", "..........", ".........."]"#,
        r#"["]]]]]]]]]]", "\"\"[\\......", "[[[[[[[[[\\", ".........."]"#,
        "[[0,1,0,1,0,1,0],[0,1,0,1,0,1,0],[0,1,0,1,0,1,0]]",
    ];

    #[test]
    fn a_grid_of_each_shape_is_lifted() {
        for grid in GRIDS {
            let body = Bytes::from(format!(r#"{{ "grid" : {grid}}}"#));
            let Probe(input, _) = parse(&body, "").unwrap();
            assert!(
                matches!(input.sent, Some(Sent::Lifted { grid: lifted, .. }) if lifted == grid)
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(4000))]

        #[test]
        fn a_body_with_any_typo_reads_as_it_does_through_serde(
            before in select(&BEFORE[..]),
            grid in select(&GRIDS[..]),
            place: Index,
            typo in prop::option::of(select(b"\"\\[],}1\x01\x0c\xff".to_vec())),
            replaced in 0..=1usize,
        ) {
            let mut json = format!(r#"{{{before} "grid" : {grid}}}"#).into_bytes();
            let place = place.index(json.len());
            json.splice(place..place + replaced, typo);

            let body = Bytes::from(json);
            let lifted = describe(parse(&body, ""));
            prop_assert_eq!(lifted, describe(parse_whole(&body, "", &[])), "{}", body.escape_ascii());
        }
    }
}
