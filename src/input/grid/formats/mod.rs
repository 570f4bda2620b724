//! The shapes that a grid comes in, a file for each.

pub(super) mod clean;
mod json_string;
mod matrix;
mod moving_ai;
mod row_list;
mod text;

use serde::Deserialize;

use self::text::Origin;
use super::alphabet::Alphabet;
use super::canvas::{Canvas, Painting, Vocabulary};
use super::layout::lines;
use super::note::Note;
use super::options::{ReadOptions, Source};
use super::symbol::Symbol;
use super::tiles::Tiles;
use crate::input::text::as_text;
use crate::solver::{Error, Result};

/// As `read`, by the fast path if the grid is clean.
pub(super) fn read_tiles<'a>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Result<Painting<Tiles<'a>>> {
    match clean::read(source, alphabet, options.limit) {
        Some(canvas) => {
            let notes = Vec::new();
            check_shape(Painting { canvas, notes }, source, options)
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
    let read_text =
        |text: &str| read_lines(&lines::split(text)?, Origin::OneString, vocabulary, options);
    let painting = match source {
        Source::Text(bytes) => read_text(as_text(bytes)?),
        Source::Json(json) => match JsonShape::of(json, options)? {
            JsonShape::String => json_string::with_text(json, read_text),
            JsonShape::RowList => {
                let rows = row_list::rows(json)?;
                let lines: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
                read_lines(&lines, Origin::List, vocabulary, options)
            }
            JsonShape::Matrix => matrix::read_nested(json, vocabulary, options),
            JsonShape::Flat => matrix::read_flat(json, vocabulary, options),
        },
    };
    check_shape(painting?, source, options)
}

fn read_lines<V: Vocabulary>(
    lines: &[&str],
    origin: Origin,
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    match vocabulary.for_moving_ai() {
        Some(vocabulary) if moving_ai::has_header(lines) => {
            moving_ai::read(lines, origin, &vocabulary, options)
        }
        _ => text::read(lines, origin, vocabulary, options),
    }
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
    {
        let message = format!(
            "`cols` is {cols}, but the grid's rows have {} cells. Only a flat list needs it.",
            size.cols
        );
        return Err(Error::request("cols", message));
    }
    if size.rows == 1 && matches!(source, Source::Text(_)) {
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
            _ => return Err(Error::request("grid", "`grid` must be a string or a list.")),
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
