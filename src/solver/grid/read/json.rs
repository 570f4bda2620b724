//! The four JSON shapes of a grid, read as they stream past: no value is built for a cell.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::canvas::Canvas;
use super::lines::{BYTE_ORDER_MARK, Lines};
use super::margins::uneven_row;
use super::symbols::Symbol;
use super::{Options, empty_grid};
use crate::solver::grid::{Cell, MAX_SIDE, Size};
use crate::solver::{Error, Result};

pub(super) enum Shape {
    String,
    RowStrings,
    Matrix,
    Flat,
}

impl Shape {
    /// Tells the shape from the first item.
    pub fn of(json: &[u8], cols: Option<usize>) -> Result<Self> {
        let items = match json.trim_ascii_start() {
            [b'"', ..] => return Ok(Self::String),
            [b'[', items @ ..] => items.trim_ascii_start(),
            _ => return Err(Error::request("grid", "`grid` must be a string or a list.")),
        };
        let starts_with_one_symbol =
            || Symbol::deserialize(&mut serde_json::Deserializer::from_slice(items));
        Ok(match items.first() {
            Some(b'[') => Self::Matrix,
            // With `cols`, ["0", "1"] is flat, but ["01", "10"] is still two rows.
            Some(b'"')
                if cols.is_none() || !is_one_character(items, starts_with_one_symbol().ok()) =>
            {
                Self::RowStrings
            }
            _ => Self::Flat,
        })
    }
}

fn is_one_character(items: &[u8], symbol: Option<Symbol>) -> bool {
    matches!(symbol, Some(Symbol::Char(char)) if !char.is_ascii_digit() || items.get(2) == Some(&b'"'))
}

/// serde_json's message without its position, which counts from the start of the value and not of the body.
pub(crate) fn json_message(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message
        .rsplit_once(" at line ")
        .map_or(message.clone(), |(cause, _)| cause.to_owned())
}

/// Carries our own error through serde, whose errors are only text.
#[derive(Default)]
struct Failure(Option<Error>);

impl Failure {
    fn hold<T, E: de::Error>(&mut self, result: Result<T>) -> std::result::Result<T, E> {
        result.map_err(|error| {
            self.0 = Some(error);
            E::custom("held")
        })
    }

    /// `wrong_type` explains JSON that is well formed but not what the visitor expected.
    fn explain(self, error: &serde_json::Error, wrong_type: impl FnOnce(String) -> Error) -> Error {
        self.0.unwrap_or_else(|| match error.is_data() {
            true => wrong_type(json_message(error)),
            false => Error::malformed(format!("The grid is not valid JSON: {error}.")),
        })
    }
}

fn visit<'de, V: Visitor<'de>>(json: &'de [u8], visitor: V) -> serde_json::Result<V::Value> {
    let mut deserializer = serde_json::Deserializer::from_slice(json);
    let value = deserializer.deserialize_any(visitor)?;
    deserializer.end().map(|()| value)
}

/// Lends the unescaped text of a JSON string to `read`, which saves a copy of it.
pub(super) fn with_string<T>(json: &[u8], read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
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

    visit(json, Lend(read)).map_err(|error| Failure::default().explain(&error, Error::grid))?
}

/// The rows of a list of strings, each without its own line end.
pub(super) fn row_strings(json: &[u8]) -> Result<Vec<Cow<'_, str>>> {
    let mut reader = RowStrings::default();
    match visit(json, &mut reader) {
        Ok(()) => Ok(reader.lines.kept),
        Err(error) => Err(reader.failure.explain(&error, |cause| {
            let row = reader.seen;
            Error::grid(format!(
                "Row {row} is not a string like the first: {cause}."
            ))
            .at_row(row)
        })),
    }
}

#[derive(Default)]
struct RowStrings<'de> {
    lines: Lines<Cow<'de, str>>,
    seen: usize,
    failure: Failure,
}

impl<'de> Visitor<'de> for &mut RowStrings<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> std::result::Result<(), A::Error> {
        #[derive(Deserialize)]
        struct Row<'a>(#[serde(borrow)] Cow<'a, str>);

        fn trim(row: &str) -> &str {
            row.trim_start_matches(BYTE_ORDER_MARK)
                .trim_end_matches(['\r', '\n'])
        }

        while let Some(Row(row)) = rows.next_element()? {
            let row = match row {
                Cow::Borrowed(row) => Cow::Borrowed(trim(row)),
                Cow::Owned(row) => Cow::Owned(trim(&row).to_owned()),
            };
            self.failure
                .hold(refuse_inner_line_end(&row, self.seen).and_then(|()| self.lines.push(row)))?;
            self.seen += 1;
        }
        Ok(())
    }
}

fn refuse_inner_line_end(text: &str, row: usize) -> Result<()> {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        Some(_) => Err(Error::grid(format!(
            "Row {row} has a line break inside. Send one string for each row."
        ))
        .at_row(row)),
        None => Ok(()),
    }
}

/// Paints a matrix, or with `flat` a single list that is cut into rows.
pub(super) fn paint_cells(
    json: &[u8],
    flat: bool,
    options: &Options,
    canvas: &mut impl Canvas,
) -> Result<()> {
    let flat_cols = options.cols.filter(|_| flat);
    let mut reader = Cells {
        canvas,
        options,
        flat_cols,
        size: Size::default(),
        row: Vec::new(),
        failure: Failure::default(),
    };
    let outcome = if flat {
        visit(json, Row(&mut reader))
    } else {
        visit(json, &mut reader)
    };
    let Cells {
        size, row, failure, ..
    } = reader;
    let next = Cell::new(size.rows, row.len());
    outcome.map_err(|error| {
        failure.explain(&error, |cause| {
            Error::grid(format!(
                "The item at {next} does not fit: {cause}. A grid nests two lists deep at most."
            ))
            .at(next)
        })
    })?;
    match flat_cols {
        _ if size.cells() == 0 && row.is_empty() => Err(empty_grid()),
        _ if row.is_empty() => Ok(()),
        Some(cols) => Err(Error::grid(format!(
            "The flat list has {} cells, which do not fill rows of {cols}. Check `cols`.",
            size.cells() + row.len()
        ))
        .at_row(size.rows)),
        None => Err(missing_cols()),
    }
}

fn missing_cols() -> Error {
    Error::grid("A flat list of cells needs `cols` beside it, to say how long a row is.")
        .in_field("cols")
}

struct Cells<'a, C> {
    canvas: &'a mut C,
    options: &'a Options<'a>,
    flat_cols: Option<usize>,
    /// What has been painted so far.
    size: Size,
    row: Vec<Symbol>,
    failure: Failure,
}

impl<C: Canvas> Cells<'_, C> {
    fn finish_row(&mut self) -> Result<()> {
        self.options.cancel.check()?;
        let grown = Size {
            rows: self.size.rows + 1,
            cols: self.row.len(),
        };
        grown.check_limits(self.options.max_cells)?;
        if self.size.rows == 0 {
            self.canvas.begin(grown);
        } else if grown.cols != self.size.cols {
            return Err(uneven_row(self.size.rows, grown.cols, self.size.cols));
        }
        self.canvas.push_symbols(&self.row)?;
        self.size = grown;
        self.row.clear();
        Ok(())
    }
}

impl<'de, C: Canvas> Visitor<'de> for &mut Cells<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> std::result::Result<(), A::Error> {
        while rows.next_element_seed(Row(self))?.is_some() {
            let finished = self.finish_row();
            self.failure.hold(finished)?;
        }
        Ok(())
    }
}

/// One list of cells.
struct Row<'r, 'a, C>(&'r mut Cells<'a, C>);

impl<'de, C: Canvas> DeserializeSeed<'de> for Row<'_, '_, C> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, C: Canvas> Visitor<'de> for Row<'_, '_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> std::result::Result<(), A::Error> {
        let Self(reader) = self;
        // A row that passes the limit is finished early, which refuses it.
        let full = reader.flat_cols.unwrap_or(usize::MAX).min(MAX_SIDE + 1);
        while let Some(symbol) = cells.next_element()? {
            reader.row.push(symbol);
            if reader.row.len() == full {
                let finished = reader.finish_row();
                reader.failure.hold(finished)?;
            }
        }
        Ok(())
    }
}
