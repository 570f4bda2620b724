//! Reads the options that a request declares, from its body and its query string.

use std::borrow::Cow;
use std::ops::Range;

use bytes::Bytes;
use smallvec::SmallVec;

use super::body::{self, Entry, invalid_field, shortened};
use super::encoding::to_utf8;
use super::fields::{BodyForm, Fields, Request, SentGrid, Syntax, Value};
use crate::input::grid::refuse_foreign_file;
use crate::input::json::spans::find_grid;
use crate::solver::{Error, Result};

/// Takes the place of a grid while serde reads the rest of its request.
const STAND_IN: &[u8] = b"[]";

/// Query keys, each with the value to take if a request has that option and does not give it.
pub(crate) type Defaults = &'static [(&'static str, &'static str)];

/// Keys and their values, as a query string or the command line gives them.
pub(crate) type Query<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// The first character decides what a body is, whatever its Content-Type. An empty one has no
/// fields.
pub(crate) fn parse<R: Request>(body: &Bytes, query: Query) -> Result<R> {
    parse_within(body, query, &[], usize::MAX)
}

/// As `parse`, for a grid that is known to be text, even if it starts as JSON would.
pub(crate) fn parse_bare_text<R: Request>(text: &Bytes, query: Query) -> Result<R> {
    Reader::new(text, Body::Grid(Syntax::Text), query, &[]).read()
}

/// As `parse`. It gives `Error::out_of_work` if the body has over `most_option_bytes` beside its grid.
pub(crate) fn parse_within<R: Request>(
    body: &Bytes,
    query: Query,
    defaults: Defaults,
    most_option_bytes: usize,
) -> Result<R> {
    let bytes = match to_utf8(body)? {
        Cow::Borrowed(content) => body.slice(body.len() - content.len()..),
        Cow::Owned(recoded) => Bytes::from(recoded),
    };
    if opening(&bytes) != Some(b'{') {
        return Reader::new(&bytes, Body::bare(&bytes, R::BODY), query, defaults).read();
    }

    let grid = if R::BODY.has_grid() {
        find_grid(&bytes).unwrap_or_default()
    } else {
        0..0
    };
    if bytes.len() - grid.len() > most_option_bytes {
        return Err(Error::out_of_work());
    }
    // Copying the rest pays only if it is the smaller part.
    if grid.len() <= bytes.len() / 2 {
        let whole = Body::whole_object(&bytes);
        // serde cannot step over a `NaN`, but the grid's reader can explain it.
        if !matches!(whole, Body::Unusable) || !body::stops_at_non_finite(&bytes) {
            return Reader::new(&bytes, whole, query, defaults).read();
        }
    }
    let rest = [&bytes[..grid.start], STAND_IN, &bytes[grid.end..]].concat();
    let body = Body::without_grid(&rest, grid).unwrap_or_else(|| Body::whole_object(&bytes));
    Reader::new(&bytes, body, query, defaults).read()
}

fn opening(body: &[u8]) -> Option<u8> {
    body.trim_ascii_start().first().copied()
}

/// What was sent, as the endpoint takes it.
enum Body<'a> {
    /// A sound JSON object, or nothing at all.
    Object {
        entries: Vec<Entry<'a>>,
        /// Where the grid stands, if it was cut out before serde read the rest.
        lifted_grid: Option<Range<usize>>,
    },
    Grid(Syntax),
    Text,
    /// Broken JSON, or something that the endpoint does not take.
    Unusable,
}

impl<'a> Body<'a> {
    /// For a body that does not start as an object.
    fn bare(bytes: &[u8], form: BodyForm) -> Self {
        match (form, opening(bytes)) {
            (BodyForm::FieldsOrGrid, Some(b'[')) => Self::Grid(Syntax::Json),
            (BodyForm::FieldsOrGrid, _) => Self::Grid(Syntax::Text),
            (_, None) => Self::object(Vec::new()),
            (BodyForm::FieldsOrText, Some(first)) if first != b'[' => Self::Text,
            _ => Self::Unusable,
        }
    }

    /// serde steps over any grid in it.
    fn whole_object(bytes: &'a [u8]) -> Self {
        body::split(bytes).map_or(Self::Unusable, Self::object)
    }

    /// `rest` is the object with a stand-in for its `grid`. `None` unless that proves to be the
    /// value of the field `grid`.
    fn without_grid(rest: &'a [u8], grid: Range<usize>) -> Option<Self> {
        let entries = body::split(rest)?;
        let is_stand_in = |entry: &Entry| entry.name == "grid" && entry.offset == grid.start;
        entries.iter().any(is_stand_in).then_some(Self::Object {
            entries,
            lifted_grid: Some(grid),
        })
    }

    fn object(entries: Vec<Entry<'a>>) -> Self {
        Self::Object {
            entries,
            lifted_grid: None,
        }
    }

    fn entries(&self) -> &[Entry<'a>] {
        match self {
            Self::Object { entries, .. } => entries,
            _ => &[],
        }
    }

    /// A field, unless it is absent or `null`.
    fn field(&self, name: &str) -> Option<&Entry<'a>> {
        let entry = self.entries().iter().find(|entry| entry.name == name)?;
        (entry.json != "null").then_some(entry)
    }
}

/// No request has more, so they take no allocation.
type Names<'a> = SmallVec<[&'a str; 24]>;

struct Reader<'a> {
    bytes: &'a Bytes,
    body: Body<'a>,
    query: Query<'a>,
    defaults: Defaults,
    known_fields: Names<'static>,
    known_keys: Names<'static>,
    query_mistake: Option<Error>,
    body_mistake: Option<Error>,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a Bytes, body: Body<'a>, query: Query<'a>, defaults: Defaults) -> Self {
        Self {
            bytes,
            body,
            query,
            defaults,
            known_fields: Names::new(),
            known_keys: Names::new(),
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
            return self.body_mistake.map_or(Ok(request), Err);
        }
        let has_sent_grid = matches!(self.body, Body::Grid(_)) || self.body.field("grid").is_some();
        if R::BODY.has_grid() && !has_sent_grid {
            refuse_foreign_file(self.bytes)?;
            self.refuse_misnamed_grid()?;
        }
        let names = self.body.entries().iter().map(|entry| &entry.name);
        let mistake = first_stray(names, &self.known_fields, "field").or(self.body_mistake);
        match (&self.body, mistake) {
            (Body::Unusable, _) => Err(body::not_an_object(self.bytes)),
            (_, None) => Ok(request),
            (
                Body::Object {
                    lifted_grid: Some(_),
                    ..
                },
                Some(mistake),
            ) => Err(body::unless_broken(self.bytes, mistake)),
            (_, Some(mistake)) => Err(mistake),
        }
    }

    /// For a body with no `grid`, in which just one unknown field holds something like one.
    fn refuse_misnamed_grid(&self) -> Result<()> {
        let mut candidates = self.body.entries().iter().filter(|entry| {
            !self.known_fields.contains(&entry.name.as_ref()) && is_like_a_grid(entry.json)
        });
        let (Some(entry), None) = (candidates.next(), candidates.next()) else {
            return Ok(());
        };
        let name = shortened(&entry.name, 60, 0);
        let cause = format!(
            "unknown field `{name}`, which seems to hold the grid. If so, rename it to `grid`"
        );
        Err(invalid_field(&name, &cause))
    }
}

/// Whether `json` is a string with line breaks, or a list of rows or of several numbers.
fn is_like_a_grid(json: &str) -> bool {
    match json.strip_prefix('[').map(str::trim_ascii_start) {
        Some(items) if items.starts_with(['[', '"']) => true,
        // Two or three numbers are more likely a position.
        Some(items) => !items.starts_with('{') && items.split(',').nth(3).is_some(),
        None => json.starts_with('"') && json.contains(r"\n"),
    }
}

/// Refuses the first name that is unknown or repeated. `kind` is what the names are.
fn first_stray<'n>(
    names: impl Iterator<Item = &'n Cow<'n, str>>,
    known: &[&str],
    kind: &str,
) -> Option<Error> {
    let mut seen = Names::new();
    for name in names {
        if seen.contains(&name.as_ref()) {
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
        let value = body::read_field(name, self.body.field(name)?.json);
        self.checked(value)
    }

    fn in_query<T: Value>(&mut self, name: &'static str, _: &str) -> Option<T> {
        self.known_keys.push(name);
        let mut given = self.query.iter().map(|(key, text)| (&**key, &**text));
        let text_of = |(key, text)| (key == name).then_some(text);
        let Some(text) = given.find_map(text_of) else {
            // An endpoint need not have the value that is the default.
            return T::from_query(self.defaults.iter().copied().find_map(text_of)?).ok();
        };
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
        self.in_body(name, about).unwrap_or_else(|| {
            self.refuse(invalid_field(name, &format!("missing field `{name}`")));
            T::default()
        })
    }

    fn grid(&mut self) -> Option<SentGrid> {
        self.known_fields.push("grid");
        let (span, syntax) = match &self.body {
            Body::Grid(syntax) => (0..self.bytes.len(), *syntax),
            Body::Object {
                lifted_grid: Some(span),
                ..
            } => (span.clone(), Syntax::UncheckedJson),
            body => {
                let Entry { json, offset, .. } = body.field("grid")?;
                (*offset..offset + json.len(), Syntax::Json)
            }
        };
        let body = self.bytes.clone();
        Some(SentGrid { body, span, syntax })
    }

    fn bare_text(&mut self) -> Option<Bytes> {
        matches!(self.body, Body::Text).then(|| self.bytes.clone())
    }

    fn forbid(&mut self, name: &'static str, reason: &str) {
        let is_given =
            self.body.field(name).is_some() || self.query.iter().any(|(key, _)| key == name);
        if is_given {
            self.refuse(Error::request(name, reason));
        }
        self.query.retain(|(key, _)| key != name);
        if let Body::Object { entries, .. } = &mut self.body {
            entries.retain(|entry| entry.name != name);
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
    use crate::input::grid::{Legend, Purpose, ReadOptions, read_maze};
    use crate::input::request::GridInput;
    use crate::solver::testing::seeded;

    struct Probe(GridInput, Option<String>);

    impl Request for Probe {
        const BODY: BodyForm = BodyForm::FieldsOrGrid;

        fn declare(fields: &mut impl Fields) -> Self {
            Self(GridInput::declare(fields), fields.in_body("other", ""))
        }
    }

    /// With every symbol allowed, only the syntax can be wrong.
    fn describe(request: Result<Probe>) -> Result<String> {
        let Probe(grid, other) = request?;
        let mut legend = Legend::default();
        legend.other = Some(crate::solver::Role::Floor);
        let maze = grid.read(ReadOptions::default(), |source, options| {
            read_maze(source, &legend, &Purpose::default(), options)
        })?;
        Ok(format!("{maze:?} {other:?}"))
    }

    /// As `parse`, with serde stepping over the grid.
    fn parse_whole(bytes: &Bytes) -> Result<Probe> {
        let body = match opening(bytes) {
            Some(b'{') => Body::whole_object(bytes),
            _ => Body::bare(bytes, Probe::BODY),
        };
        Reader::new(bytes, body, Vec::new(), &[]).read()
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
            let Probe(input, _) = parse(&body, Vec::new()).unwrap();
            let sent = input.sent.unwrap();
            assert!(sent.syntax == Syntax::UncheckedJson && body[sent.span] == *grid.as_bytes());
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
            let lifted = describe(parse(&body, Vec::new()));
            prop_assert_eq!(lifted, describe(parse_whole(&body)), "{}", body.escape_ascii());
        }
    }
}
