//! The shapes that a grid comes in, a file for each.

pub(super) mod clean;
mod json_string;
mod matrix;
mod moving_ai;
mod row_list;
mod table;
mod text;

use serde::Deserialize;

use self::text::{Origin, TextReader};
use super::alphabet::Alphabet;
use super::canvas::{Canvas, Vocabulary};
use super::foreign::refuse_foreign_file;
use super::layout::lines::{self, Lines, after_empty_lines};
use super::layout::painting::Painting;
use super::note::Note;
use super::options::{ReadOptions, Source};
use super::symbol::Symbol;
use super::tiles::Tiles;
use crate::input::text::{as_text, without_variation_selectors};
use crate::solver::{Error, Result};

/// As `read`, by the fast path if the grid is clean.
pub(super) fn read_tiles<'a>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Result<Painting<Tiles<'a>>> {
    match clean::read(source, alphabet, options) {
        Some(canvas) => {
            let notes = Vec::new();
            check_shape(
                Painting {
                    canvas,
                    notes,
                    places: None,
                },
                source,
                options,
            )
        }
        None => read(source, &alphabet, options),
    }
}

/// Reads any shape, and forgives what people's tools do to a grid.
pub(super) fn read<V: Vocabulary>(
    source: Source,
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    let read_text = |text: &str| {
        let text = without_variation_selectors(text);
        read_lines(
            &lines::split(&text)?,
            Origin::OneString,
            vocabulary,
            options,
        )
    };
    // Someone who skips rows may know what the file is, as with the header of a plain PGM.
    let check_kind = |bytes: &[u8]| {
        if options.skip.is_some() {
            Ok(())
        } else {
            refuse_foreign_file(bytes)
        }
    };
    let painting = match source {
        Source::Text(bytes) => {
            check_kind(bytes)?;
            read_text(as_text(bytes)?)
        }
        Source::Json(json) => match JsonShape::of(json, options)? {
            JsonShape::String => json_string::with_text(json, |text| {
                check_kind(text.as_bytes())?;
                read_text(text)
            }),
            JsonShape::RowList => read_lines(
                &row_list::rows(json, options)?,
                Origin::List,
                vocabulary,
                options,
            ),
            JsonShape::Matrix => matrix::read_nested(json, vocabulary, options),
            JsonShape::Flat => matrix::read_flat(json, vocabulary, options),
        },
    };
    check_shape(painting?, source, options)
}

fn read_lines<V: Vocabulary>(
    lines: &Lines<impl AsRef<str>>,
    origin: Origin,
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    let kept: Vec<&str> = lines.kept.iter().map(AsRef::as_ref).collect();
    if let Some(vocabulary) = &vocabulary.for_moving_ai()
        && moving_ai::has_header(&kept)
    {
        return moving_ai::read(
            &kept,
            &TextReader {
                origin,
                vocabulary,
                options,
            },
        );
    }
    let skipped = options.skip.unwrap_or_default().rows;
    let unskipped = kept
        .get(skipped.saturating_sub(lines.empty_before)..)
        .unwrap_or_default();
    let rows = after_empty_lines(unskipped);
    let mut painting = TextReader {
        origin,
        vocabulary,
        options,
    }
    .read(rows)?;

    let has_dropped_empty_rows = lines.empty_before > skipped || rows.len() < unskipped.len();
    if origin == Origin::List && has_dropped_empty_rows {
        painting.notes.push(Note::new(
            "blank_lines",
            "Empty rows at the start of the list were dropped.",
        ));
    } else if lines.empty_before > 0 && skipped > 0 {
        let message = "The text starts with empty lines, which counted towards `skip_rows`.";
        painting.notes.push(Note::new("blank_lines", message));
    }
    Ok(painting)
}

/// The checks and notes that every grid gets.
fn check_shape<C: Canvas>(
    mut painting: Painting<C>,
    source: Source,
    options: &ReadOptions,
) -> Result<Painting<C>> {
    let size = painting.canvas.size();
    if let Some(cols) = options.cols
        && cols != size.cols
        && cols != size.cols + options.skip.unwrap_or_default().cols
    {
        let message = format!(
            "`cols` is {cols}, but the grid's rows have {} cells. Only a flat list needs it.",
            size.cols
        );
        return Err(Error::request("cols", message));
    }
    let is_one_line =
        |text: &[u8]| !text.trim_ascii().contains(&b'\n') && !text.trim_ascii().contains(&b'\r');
    if size.rows == 1 && matches!(source, Source::Text(text) if is_one_line(text)) {
        let message = "The grid is a single row. `curl -d @file` strips line ends: \
                       use `--data-binary @file`.";
        painting.notes.push(Note::new("single_row", message));
    }
    Ok(painting)
}

enum JsonShape {
    String,
    RowList,
    Matrix,
    Flat,
}

impl JsonShape {
    /// Tells the shape from the first item.
    fn of(json: &[u8], options: &ReadOptions) -> Result<Self> {
        let items = match json.trim_ascii_start() {
            [b'"', ..] => return Ok(Self::String),
            [b'[', items @ ..] => items.trim_ascii_start(),
            _ => {
                refuse_foreign_file(json)?;
                return Err(Error::request("grid", "`grid` must be a string or a list."));
            }
        };
        Ok(match items.first() {
            Some(b'[') => Self::Matrix,
            // With `cols`, ["0", "1"] is flat, but ["01", "10"] is still two rows.
            Some(b'"') if options.cols.is_some() && starts_with_one_character(items) => Self::Flat,
            Some(b'"') => Self::RowList,
            _ => Self::Flat,
        })
    }
}

fn starts_with_one_character(strings: &[u8]) -> bool {
    match Symbol::deserialize(&mut serde_json::Deserializer::from_slice(strings)) {
        Ok(Symbol::Char(char)) => !char.is_ascii_digit() || strings.get(2) == Some(&b'"'),
        _ => false,
    }
}
