//! A grid as it was sent, in which cells can be replaced without touching anything else.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::input::grid::lines;
use crate::input::grid::options::{ReadOptions, Source};
use crate::input::grid::reading::Positions;
use crate::input::grid::shape::{Shape, array_as_json, offset_of_item};
use crate::input::grid::symbols::Symbol;
use crate::input::grid::text::{Line, Spacing};
use crate::input::json::spans::strings;
use crate::input::text::{BYTE_ORDER_MARK, as_text, is_variation_selector};
use crate::solver::dungeon::Fix;
use crate::solver::{Cell, Error, Result};

/// The cells of one row must be replaced in one call, and the rows from the last to the first.
pub(super) enum Sheet<'a> {
    Lines(Lines<'a>),
    Cells(Cells<'a>),
}

pub(super) struct Lines<'a> {
    /// The one text, or each string of a list.
    texts: Vec<String>,
    /// The JSON that holds those, unless the text was sent bare.
    json: Option<&'a str>,
    /// For each row, its text and its bytes in that.
    rows: Vec<(usize, Range<usize>)>,
    spacing: Spacing,
}

/// A matrix or a flat list.
pub(super) struct Cells<'a> {
    json: String,
    is_flat: bool,
    options: &'a ReadOptions,
}

impl<'a> Sheet<'a> {
    /// `source` has been read without error, and gave these `positions` if it has lines.
    pub fn new(
        source: Source<'a>,
        positions: Option<Positions>,
        options: &'a ReadOptions,
    ) -> Result<Self> {
        let (Source::Text(bytes) | Source::Json(bytes)) = source;
        let shape = Shape::of(source, options)?;
        if let Some(positions) = positions {
            return Lines::new(as_text(bytes)?, shape, &positions).map(Self::Lines);
        }
        let json = match array_as_json(bytes) {
            Some(matrix) => matrix,
            None => as_text(bytes)?.to_owned(),
        };
        Ok(Self::Cells(Cells {
            json,
            is_flat: matches!(shape, Shape::Cells { is_flat: true }),
            options,
        }))
    }

    /// The cell as it is written, with any quotes.
    pub fn spelling_of(&self, cell: Cell) -> String {
        match self {
            Self::Cells(cells) => cells.json[cells.span_of(cell)].to_owned(),
            Self::Lines(lines) => {
                let mut row = lines.row(cell.row).to_owned();
                let span = span_in(&mut row, cell.col, lines.spacing);
                row[span].to_owned()
            }
        }
    }

    /// Writes a symbol that the grid lacks. In JSON it is a number, if it and the first cell to change are.
    pub fn spell(&self, symbol: Symbol, fixes: &[Fix]) -> String {
        let is_string = |fix: &Fix| self.spelling_of(fix.cell).starts_with('"');
        match self {
            Self::Cells(_)
                if symbol.as_number().is_none() || fixes.first().is_some_and(is_string) =>
            {
                serde_json::Value::from(symbol.text()).to_string()
            }
            _ => symbol.text(),
        }
    }

    /// `cells` are in one row, from right to left.
    pub fn replace(&mut self, cells: &[Cell], spelling: &str) {
        match self {
            Self::Cells(sheet) => {
                for &cell in cells {
                    sheet.json.replace_range(sheet.span_of(cell), spelling);
                }
            }
            Self::Lines(lines) => {
                let mut row = lines.row(cells[0].row).to_owned();
                for cell in cells {
                    let span = span_in(&mut row, cell.col, lines.spacing);
                    row.replace_range(span, spelling);
                }
                let (text, span) = lines.rows[cells[0].row].clone();
                lines.texts[text].replace_range(span, &row);
            }
        }
    }

    /// The grid, and whether it is JSON.
    pub fn finish(self) -> (String, bool) {
        match self {
            Self::Cells(cells) => (cells.json, true),
            Self::Lines(Lines {
                texts, json: None, ..
            }) => (texts.concat(), false),
            Self::Lines(Lines {
                texts,
                json: Some(json),
                ..
            }) => {
                let (mut rewritten, mut copied) = (String::new(), 0);
                for (span, text) in strings(json.as_bytes()).zip(texts) {
                    rewritten += &json[copied..span.start - 1];
                    rewritten += &serde_json::Value::from(text).to_string();
                    copied = span.end + 1;
                }
                (rewritten + &json[copied..], true)
            }
        }
    }
}

impl Cells<'_> {
    fn span_of(&self, cell: Cell) -> Range<usize> {
        let json = self.json.as_bytes();
        let start = offset_of_item(json, self.is_flat, cell.row, Some(cell.col), self.options);
        let start = start.unwrap_or(json.len());
        let item =
            <&RawValue>::deserialize(&mut serde_json::Deserializer::from_slice(&json[start..]));
        start..start + item.map_or(0, |item| item.get().len())
    }
}

impl<'a> Lines<'a> {
    fn new(sent: &'a str, shape: Shape, positions: &Positions) -> Result<Self> {
        let texts = match shape {
            Shape::RowList => serde_json::from_str(sent),
            Shape::String => serde_json::from_str(sent).map(|text| vec![text]),
            _ => Ok(vec![sent.to_owned()]),
        };
        let texts: Vec<String> = texts.map_err(|error| Error::malformed(error.to_string()))?;
        let is_list = matches!(shape, Shape::RowList);
        let lines = if is_list {
            let rows = texts
                .iter()
                .map(|row| row.trim_start_matches(BYTE_ORDER_MARK));
            rows.zip(0..)
                .map(|(row, number)| Line::new(row, number))
                .collect()
        } else {
            lines::split(&texts[0])?
        };
        let mut rows = Vec::new();
        // Several rows may share a line, so the search goes on from the last row's end.
        let (mut rest, mut rest_column) = (lines[0], 0);
        for row in &positions.rows {
            if row.line != rest.number {
                (rest, rest_column) = (lines[(row.line - lines[0].number) as usize], 0);
            }
            let from_start = after_characters(rest.text, row.first_column - rest_column);
            rest.text = after_characters(from_start, row.end_column - row.first_column);
            rest_column = row.end_column;
            let text = if is_list { row.line as usize } else { 0 };
            let offset = |part: &str| part.as_ptr().addr() - texts[text].as_ptr().addr();
            rows.push((text, offset(from_start)..offset(rest.text)));
        }
        Ok(Self {
            json: (!matches!(shape, Shape::Text)).then_some(sent),
            texts,
            rows,
            spacing: positions.spacing,
        })
    }

    fn row(&self, row: usize) -> &str {
        let (text, span) = &self.rows[row];
        &self.texts[*text][span.clone()]
    }
}

/// A variation selector is part of the character before it.
fn after_characters(text: &str, count: u32) -> &str {
    let mut characters = text
        .char_indices()
        .filter(|&(_, char)| !is_variation_selector(char));
    let start = characters
        .nth(count as usize)
        .map_or(text.len(), |(start, _)| start);
    &text[start..]
}

/// The bytes of a cell. A row that is too short to have it is padded first.
fn span_in(row: &mut String, col: usize, spacing: Spacing) -> Range<usize> {
    let Some(separator) = spacing.separator() else {
        let column = col * spacing.characters_a_cell();
        let length = row
            .chars()
            .filter(|&char| !is_variation_selector(char))
            .count();
        row.extend(std::iter::repeat_n(
            ' ',
            (column + 1).saturating_sub(length),
        ));
        let from_cell = after_characters(row, column as u32);
        return row.len() - from_cell.len()..row.len() - after_characters(from_cell, 1).len();
    };
    let missing = (col + 1).saturating_sub(separator.fields(row).count().max(1));
    row.extend(std::iter::repeat_n(separator.mark.unwrap_or(' '), missing));
    let field = separator
        .fields(row)
        .nth(col)
        .unwrap_or(&row[row.len()..])
        .trim_ascii();
    let start = field.as_ptr().addr() - row.as_ptr().addr();
    start..start + field.len()
}
