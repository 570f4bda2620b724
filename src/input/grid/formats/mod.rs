//! The shapes that a grid comes in, a file for each.
//!
//! `clean` and `table` are fast paths, which give up on anything unusual. `text` reads all other
//! lines, whether they come from a file, a `json_string`, a `row_list` or a `moving_ai` map. `matrix`
//! reads JSON lists of cells.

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
use super::foreign::{refuse_esri_header, refuse_foreign_file};
use super::guess::{margins, shape};
use super::layout::lines::{self, Lines, after_empty_lines};
use super::layout::painting::Painting;
use super::options::{ReadOptions, Source};
use super::symbol::Symbol;
use super::tiles::Tiles;
use crate::input::text::{as_text, without_variation_selectors};
use crate::solver::{Error, Result, Work};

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
                    positions: None,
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
    // Checking that it is text, and finding its lines or strings.
    options.work.spend(Work(3) * source.bytes().len())?;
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
    lines: &Lines<impl AsRef<str> + Clone + Default>,
    origin: Origin,
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    // Each line is looked at several times before it is painted.
    options.work.spend(Work(200) * lines.kept_count())?;
    let kept = lines.numbered();
    if options.skip.is_none() {
        refuse_esri_header(&kept, lines.empty_before)?;
    }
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
        painting.notes.push(margins::empty_list_rows_note());
    } else if lines.empty_before > 0 && skipped > 0 {
        painting.notes.push(margins::skipped_empty_lines_note());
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
    painting.notes.extend(shape::single_row_note(size, source));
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
