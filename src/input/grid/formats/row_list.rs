//! A JSON list with a string for each row.

use std::borrow::Cow;
use std::fmt;

use memchr::memchr2;
use serde::Deserialize;
use serde::de::{SeqAccess, Visitor};

use crate::input::grid::layout::lines::Lines;
use crate::input::grid::options::ReadOptions;
use crate::input::json::{Relay, visit};
use crate::input::text::{BYTE_ORDER_MARK, without_variation_selectors};
use crate::solver::{Error, Result};

/// The rows, each without its own line end.
pub(super) fn rows<'a>(json: &'a [u8], options: &ReadOptions) -> Result<Lines<Cow<'a, str>>> {
    let mut list = RowList {
        skipped: options.skip.unwrap_or_default().rows,
        ..RowList::default()
    };
    let Err(error) = visit(json, &mut list) else {
        return Ok(list.lines);
    };
    let row = list.next_row();
    Err(list.relay.explain(&error, |cause| {
        Error::grid(format!(
            "Row {row} is not a string like the first: {cause}."
        ))
        .at_row(row)
    }))
}

#[derive(Default)]
struct RowList<'de> {
    lines: Lines<Cow<'de, str>>,
    count: usize,
    skipped: usize,
    relay: Relay,
}

impl<'de> RowList<'de> {
    /// Its number in the grid as it will be read.
    fn next_row(&self) -> usize {
        self.count
            .saturating_sub(self.skipped.max(self.lines.empty_before))
    }

    fn push(&mut self, text: Cow<'de, str>) -> Result<()> {
        let text = match text {
            Cow::Borrowed(text) => without_variation_selectors(trim(text)),
            Cow::Owned(text) => Cow::Owned(without_variation_selectors(trim(&text)).into_owned()),
        };
        if memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
            let row = self.next_row();
            let message =
                format!("Row {row} has a line break inside. Use one string for each row.");
            return Err(Error::grid(message).at_row(row));
        }
        self.count += 1;
        self.lines.push(text)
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
