//! Reading one file as a level, and finding its cells in that file.

use std::ops::Range;

use bytes::Bytes;

use super::locator::Locator;
use super::options::ReadingFlags;
use crate::cli::remedies;
use crate::input::grid::{ReadOptions, Reading};
use crate::input::request::to_utf8;
use crate::input::request::{self, DungeonInput};
use crate::input::text::{BYTE_ORDER_MARK, as_text, without_variation_selectors};
use crate::solver::Error;
use crate::solver::dungeon::Dungeon;

pub(super) struct Level {
    /// The file as it was read, and where its grid stands if that is JSON.
    text: Bytes,
    json_span: Option<Range<usize>>,
    pub reading: Reading<Dungeon>,
}

/// Why a file is not a level.
pub(super) struct ReadError {
    pub message: String,
    /// Both count from 1. A file that is not text has none.
    pub line_and_column: Option<(usize, usize)>,
}

impl Level {
    /// A file holds what `POST /roguelike/check` would take as its dungeon, and `flags` add to it.
    pub fn read(file: &[u8], flags: &ReadingFlags) -> Result<Self, ReadError> {
        let text = as_the_reader_sees_it(file).map_err(ReadError::unplaced)?;
        let first_byte = text.trim_ascii_start().first();
        let input: Result<DungeonInput, Error> =
            if first_byte.is_some_and(|byte| flags.bracket_tiles.contains(byte)) {
                request::parse_bare_text(&text, &flags.query)
            } else {
                request::parse(&text, &flags.query)
            };
        let input = input.map_err(|error| ReadError {
            message: remedies::message(&error),
            line_and_column: place_of(&error, &text, None),
        })?;

        let DungeonInput { grid, reader } = input.into_level();
        let json_span = grid.json_span();
        let options = ReadOptions {
            locate: true,
            ..ReadOptions::default()
        };
        match grid.read(options, |source, options| reader.read(source, options)) {
            Ok(reading) => Ok(Self {
                text,
                json_span,
                reading,
            }),
            Err(error) => Err(ReadError {
                message: remedies::message(&error),
                line_and_column: place_of(&error, &text, json_span),
            }),
        }
    }

    pub fn locator(&self) -> Locator<'_> {
        let text = str::from_utf8(&self.text).unwrap_or_default();
        Locator::new(text, self.json_span.clone())
    }
}

impl ReadError {
    pub fn unplaced(error: impl ToString) -> Self {
        Self {
            message: error.to_string(),
            line_and_column: None,
        }
    }
}

/// Positions count in the text after these steps, so the reader must not take them on its own copy.
fn as_the_reader_sees_it(file: &[u8]) -> Result<Bytes, Error> {
    let recoded = to_utf8(file)?;
    let Ok(text) = str::from_utf8(&recoded) else {
        return Ok(Bytes::copy_from_slice(&recoded));
    };
    let text = without_variation_selectors(text.trim_start_matches(BYTE_ORDER_MARK));
    Ok(text.into_owned().into())
}

/// A mistake in the text as a whole stands at its start.
fn place_of(error: &Error, file: &[u8], json_span: Option<Range<usize>>) -> Option<(usize, usize)> {
    let locator = Locator::new(as_text(file).ok()?, json_span);
    let place = error.position.and_then(|position| locator.find(position));
    Some(place.unwrap_or((1, 1)))
}
