//! A JSON list with a string for each row.

use std::borrow::Cow;
use std::fmt;

use memchr::memchr2;
use serde::Deserialize;
use serde::de::{SeqAccess, Visitor};

use crate::input::grid::options::ReadOptions;
use crate::input::grid::text::MAX_UNTRIMMED;
use crate::input::json::{Relay, visit};
use crate::input::text::{BYTE_ORDER_MARK, without_variation_selectors};
use crate::solver::grid::too_long_a_side;
use crate::solver::{Error, Refusal, Result};

/// The rows, each without its own line end.
pub(crate) fn rows<'a>(json: &'a [u8], options: &ReadOptions) -> Result<Vec<Cow<'a, str>>> {
    let mut list = RowList::default();
    let Err(error) = visit(json, &mut list) else {
        return Ok(list.rows);
    };
    let empty = list.rows.iter().take_while(|row| row.is_empty()).count();
    let row = list
        .rows
        .len()
        .saturating_sub(options.skip_rows.unwrap_or(0).max(empty));
    let error = list.relay.explain(&error, |cause| {
        Error::refused(
            Refusal::NotACell,
            format!("The row is not a string like the first: {cause}."),
        )
    });
    Err(if error.refusal().is_some() {
        error.at_row(row)
    } else {
        error
    })
}

#[derive(Default)]
struct RowList<'de> {
    rows: Vec<Cow<'de, str>>,
    relay: Relay,
}

impl<'de> RowList<'de> {
    fn push(&mut self, text: Cow<'de, str>) -> Result<()> {
        let text = match text {
            Cow::Borrowed(text) => without_variation_selectors(trim(text)),
            Cow::Owned(text) => Cow::Owned(without_variation_selectors(trim(&text)).into_owned()),
        };
        if memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
            let message = "The row has a line break inside. Use one string for each row.";
            return Err(Error::refused(Refusal::NotACell, message));
        }
        if self.rows.len() >= MAX_UNTRIMMED {
            return Err(too_long_a_side("rows"));
        }
        self.rows.push(text);
        Ok(())
    }
}

fn trim(row: &str) -> &str {
    row.trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(['\r', '\n'])
}

impl<'de> Visitor<'de> for &mut RowList<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> std::result::Result<(), A::Error> {
        #[derive(Deserialize)]
        struct Row<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some(Row(text)) = rows.next_element()? {
            let pushed = self.push(text);
            self.relay.carry(pushed)?;
        }
        Ok(())
    }
}
