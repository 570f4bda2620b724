//! The one grid reader. `clean` is the fast path; the other modules forgive what people's tools do to a grid.

mod canvas;
mod clean;
mod json;
mod lines;
mod margins;
mod moving_ai;
mod pack;
mod separators;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

use serde::Serialize;
use utoipa::ToSchema;

use self::canvas::{Canvas, TileCanvas};
pub(crate) use self::canvas::{Heights, Tiles};
use self::json::Shape;
pub(crate) use self::json::json_message;
pub(crate) use self::lines::as_text;
use self::symbols::Alphabet;
pub(crate) use self::symbols::{Dialect, Legend, Role, Symbol};
use self::text::{Origin, TextReader};
use super::{DEFAULT_MAX_CELLS, Size};
use crate::solver::{Cancel, Error, Result};

/// A grid's bytes, not yet known to be valid.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Text(&'a [u8]),
    /// A JSON string or list.
    Json(&'a [u8]),
}

pub(crate) struct Options<'a> {
    pub legend: &'a Legend,
    /// The length of a row. A flat list needs it, and any other shape must agree with it.
    pub cols: Option<usize>,
    pub max_cells: usize,
    pub cancel: &'a Cancel,
}

impl Options<'_> {
    /// Lends `read` the options of a request that sets none.
    pub fn with_defaults<T>(read: impl FnOnce(&Options) -> T) -> T {
        read(&Options {
            legend: &Legend::default(),
            cols: None,
            max_cells: DEFAULT_MAX_CELLS,
            cancel: &Cancel::default(),
        })
    }
}

/// Something that was dropped or assumed on the way to the answer.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Note {
    /// One of `separator`, `trailing_separator`, `blank_lines`, `indentation`, `trailing_blanks`, `padded_rows`,
    /// `blank_margin`, `single_row`, `no_walls` and `starts_watched`. More may be added.
    pub code: &'static str,
    /// The same for a person to read.
    pub message: String,
}

impl Note {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
        }
    }
}

pub(crate) fn read_tiles<const PLANES: usize>(
    source: Source,
    dialect: Dialect,
    options: &Options,
) -> Result<(Tiles<PLANES>, Vec<Note>)> {
    let alphabet = Alphabet::new(dialect, options.legend);
    let (tiles, mut notes) = match clean::read(source, alphabet, options.max_cells) {
        Some(tiles) => (tiles, Vec::new()),
        None => read_tiles_forgivingly(source, alphabet, options)?,
    };
    let size = tiles.planes[0].size();
    finish(source, size, options, &mut notes)?;
    // Gold is also open, so it is left out of the count.
    let not_walls = || {
        tiles
            .planes
            .iter()
            .step_by(2)
            .map(|plane| plane.count())
            .sum::<usize>()
    };
    if !options.legend.is_empty() && not_walls() == size.cells() {
        notes.push(Note::new(
            "no_walls",
            "With this legend the grid has no walls. Check that it names the right symbols.",
        ));
    }
    Ok((tiles, notes))
}

fn read_tiles_forgivingly<const PLANES: usize>(
    source: Source,
    alphabet: Alphabet,
    options: &Options,
) -> Result<(Tiles<PLANES>, Vec<Note>)> {
    let mut canvas = TileCanvas::new(alphabet, |_| false);
    let notes = read_any_shape(source, options, &mut canvas, |lines, origin, canvas| {
        let header = match alphabet.dialect {
            Dialect::Maze => moving_ai::take_header(lines, options.max_cells)?,
            _ => None,
        };
        let Some((claimed, rows)) = header else {
            return TextReader {
                alphabet: Some(&alphabet),
                origin,
                options,
            }
            .read(lines, canvas);
        };
        let alphabet = Alphabet::new(Dialect::MovingAi, options.legend);
        *canvas = TileCanvas::new(alphabet, |_| false);
        let notes = TextReader {
            alphabet: Some(&alphabet),
            origin,
            options,
        }
        .read(rows, canvas)?;
        moving_ai::check_size(claimed, canvas.tiles.planes[0].size()).map(|()| notes)
    })?;
    Ok((canvas.tiles, notes))
}

pub(crate) fn read_heights(source: Source, options: &Options) -> Result<(Heights, Vec<Note>)> {
    let mut heights = Heights::default();
    let mut notes = read_any_shape(source, options, &mut heights, |lines, origin, heights| {
        TextReader {
            alphabet: None,
            origin,
            options,
        }
        .read(lines, heights)
    })?;
    finish(source, heights.size, options, &mut notes)?;
    Ok((heights, notes))
}

/// Paints a shape that is made of cells, or hands one that is made of lines to `read_lines`.
fn read_any_shape<C: Canvas>(
    source: Source,
    options: &Options,
    canvas: &mut C,
    read_lines: impl FnOnce(&[&str], Origin, &mut C) -> Result<Vec<Note>>,
) -> Result<Vec<Note>> {
    let json = match source {
        Source::Text(bytes) => {
            return read_lines(&lines::split(as_text(bytes)?)?, Origin::OneString, canvas);
        }
        Source::Json(json) => json,
    };
    match Shape::of(json, options.cols)? {
        Shape::String => json::with_string(json, |text| {
            read_lines(&lines::split(text)?, Origin::OneString, canvas)
        }),
        Shape::RowStrings => {
            let rows = json::row_strings(json)?;
            read_lines(
                &rows.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
                Origin::List,
                canvas,
            )
        }
        Shape::Matrix => json::paint_cells(json, false, options, canvas).map(|()| Vec::new()),
        Shape::Flat => json::paint_cells(json, true, options, canvas).map(|()| Vec::new()),
    }
}

/// The checks and notes that every grid gets.
fn finish(source: Source, size: Size, options: &Options, notes: &mut Vec<Note>) -> Result<()> {
    if let Some(cols) = options.cols.filter(|&cols| cols != size.cols) {
        let message = format!(
            "`cols` is {cols}, but the grid's rows have {} cells. Only a flat list needs it.",
            size.cols
        );
        return Err(Error::request("cols", message));
    }
    if size.rows == 1 && matches!(source, Source::Text(_)) {
        let message = "The body is a single row. `curl -d @file` strips line ends: use `--data-binary @file`.";
        notes.push(Note::new("single_row", message));
    }
    Ok(())
}

fn empty_grid() -> Error {
    Error::grid("The grid is empty. Send at least one cell.")
}
