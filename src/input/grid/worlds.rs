//! Reading a maze, a dungeon or heights.

use std::str::FromStr;

use super::alphabet::{Alphabet, Dialect};
use super::canvas::{Canvas, Painting};
use super::formats;
use super::heights::Numbers;
use super::legend::Legend;
use super::note::Note;
use super::options::{ReadOptions, Source};
use crate::solver::dungeon::Dungeon;
use crate::solver::grid::Size;
use crate::solver::maze::{Heights, Markers, Maze, Moves};
use crate::solver::{Error, Result};

/// A world, and how its grid was read.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading<T> {
    pub world: T,
    pub size: Size,
    pub notes: Vec<Note>,
}

pub(crate) fn read_maze(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    let dialect = Dialect::Maze;
    let Painting {
        canvas: tiles,
        mut notes,
    } = formats::read_tiles(source, Alphabet { dialect, legend }, options)?;
    let size = tiles.size();
    let open = tiles.open.finish(size);
    if !legend.is_empty() && open.count() == size.cells() {
        notes.push(no_walls());
    }
    let markers = Markers {
        start: tiles.start,
        goal: tiles.goal,
    };
    let moves = match tiles.alphabet.dialect {
        Dialect::MovingAi => Moves::Octile,
        _ => Moves::Cardinal,
    };
    let world = Maze::new(open, markers, moves);
    Ok(Reading { world, size, notes })
}

pub(crate) fn read_dungeon(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
) -> Result<Reading<Dungeon>> {
    let dialect = Dialect::Dungeon;
    let Painting {
        canvas: tiles,
        mut notes,
    } = formats::read_tiles(source, Alphabet { dialect, legend }, options)?;
    let size = tiles.size();
    let world = Dungeon {
        rogue: tiles.start.ok_or_else(no_rogue)?,
        open: tiles.open.finish(size),
        gold: tiles.gold.finish(size),
        monsters: tiles.monsters.finish(size),
    };
    if !legend.is_empty() && world.open.count() + world.monsters.count() == size.cells() {
        notes.push(no_walls());
    }
    if world.is_watched(world.rogue) {
        let message =
            "The rogue starts next to a monster, and has already spent one turn in its sight.";
        notes.push(Note::new("starts_watched", message));
    }
    Ok(Reading { world, size, notes })
}

pub(crate) fn read_heights(source: Source, options: &ReadOptions) -> Result<Reading<Heights>> {
    let Painting {
        canvas: world,
        notes,
    } = formats::read(source, &Numbers, options)?;
    let size = world.size;
    Ok(Reading { world, size, notes })
}

fn no_walls() -> Note {
    let message = "With this legend the grid has no walls. Check that it names the right symbols.";
    Note::new("no_walls", message)
}

fn no_rogue() -> Error {
    Error::grid(
        "The dungeon has no rogue. Mark exactly one cell with @, or name its symbol in \
         `legend.rogue`.",
    )
}

impl Maze {
    /// Reads a maze from text, by the same rules as the service.
    pub fn parse(text: &str) -> std::result::Result<Self, Error> {
        let source = Source::Text(text.as_bytes());
        Ok(read_maze(source, &Legend::default(), &ReadOptions::default())?.world)
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl Dungeon {
    /// Reads a dungeon from text, by the same rules as the service.
    pub fn parse(text: &str) -> std::result::Result<Self, Error> {
        let source = Source::Text(text.as_bytes());
        Ok(read_dungeon(source, &Legend::default(), &ReadOptions::default())?.world)
    }
}

impl FromStr for Dungeon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}
