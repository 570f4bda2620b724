//! Reading a maze, a dungeon or heights.

use std::str::FromStr;

use super::alphabet::{Alphabet, Dialect};
use super::canvas::Canvas;
use super::echo::Echo;
use super::formats;
use super::heights::{Numbers, possible_labels};
use super::layout::painting::Painting;
use super::layout::places::Places;
use super::legend::Legend;
use super::note::Note;
use super::options::{ReadOptions, Source};
use super::symbol::Symbol;
use super::tiles::Tiles;
use crate::solver::dungeon::Dungeon;
use crate::solver::grid::Size;
use crate::solver::maze::{Heights, Maze, Moves};
use crate::solver::{Error, Result};

/// A world, and how its grid was read.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading<T> {
    pub world: T,
    pub size: Size,
    pub notes: Vec<Note>,
    pub echo: Option<Echo>,
    pub places: Option<Places>,
}

pub(crate) fn read_maze(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    let Reading {
        world: tiles,
        size,
        mut notes,
        echo,
        places,
    } = read_tiles(source, Dialect::Maze, legend, options)?;
    let open = tiles.open.finish(size);
    if legend.bears_on_walls() && open.count() == size.cells() {
        notes.push(no_walls());
    }
    let mut terrain = tiles.terrain;
    if terrain.palette.given.is_empty() {
        terrain.classes = Vec::new();
    }
    let moves = match tiles.alphabet.dialect {
        Dialect::MovingAi => Moves::Octile,
        _ => Moves::Cardinal,
    };
    let world = Maze::new(open, terrain, tiles.markers, moves);
    Ok(Reading {
        world,
        size,
        notes,
        echo,
        places,
    })
}

pub(crate) fn read_dungeon(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
) -> Result<Reading<Dungeon>> {
    let Reading {
        world: tiles,
        size,
        mut notes,
        echo,
        places,
    } = read_tiles(source, Dialect::Dungeon, legend, options)?;
    let rogue = match options.rogue {
        Some([row, col]) => size.checked_cell("start", row, col)?,
        None => tiles.markers.start.ok_or_else(|| no_rogue(legend))?,
    };
    let world = Dungeon {
        rogue,
        exits: tiles.exits.finish(size),
        open: tiles.open.finish(size),
        gold: tiles.gold.finish(size),
        monsters: tiles.monsters.finish(size),
    };
    if !world.open.get(rogue) {
        let message =
            format!("The start at {rogue} is a wall or a monster. The rogue needs floor.");
        return Err(Error::request("start", message).at(rogue));
    }
    if legend.bears_on_walls() && world.open.count() + world.monsters.count() == size.cells() {
        notes.push(no_walls());
    }
    if world.is_watched(world.rogue) {
        let message =
            "The rogue starts next to a monster, and has already spent one turn in its sight.";
        notes.push(Note::new("starts_watched", message));
    }
    Ok(Reading {
        world,
        size,
        notes,
        echo,
        places,
    })
}

fn read_tiles<'a>(
    source: Source,
    dialect: Dialect,
    legend: &'a Legend,
    options: &ReadOptions,
) -> Result<Reading<Tiles<'a>>> {
    let Painting {
        canvas: mut tiles,
        mut notes,
        places,
    } = formats::read_tiles(source, Alphabet { dialect, legend }, options)?;
    notes.extend(tiles.census.notes(tiles.alphabet));
    Ok(Reading {
        size: tiles.size(),
        notes,
        echo: tiles.take_echo(),
        places,
        world: tiles,
    })
}

pub(crate) fn read_heights(source: Source, options: &ReadOptions) -> Result<Reading<Heights>> {
    let Painting {
        canvas: world,
        mut notes,
        places,
    } = formats::read(source, &Numbers, options)?;
    let size = world.size;
    if options.skip.is_none() && notes.iter().any(|note| note.code == "separator") {
        notes.extend(possible_labels(&world));
    }
    if size.cols == 1 && options.cols != Some(1) {
        let message = "Each row was read as one height. If it is a row of digits, take off its \
                       quotes and commas. If not, give `cols` as 1.";
        notes.push(Note::new("single_column", message));
    }
    let cells = world
        .values
        .iter()
        .map(|&height| Symbol::number(height.into()));
    let echo = options.echo.then(|| Echo {
        cells: cells.collect(),
        meanings: None,
    });
    Ok(Reading {
        world,
        size,
        notes,
        echo,
        places,
    })
}

fn no_walls() -> Note {
    let message = "With this legend the grid has no walls. Check that it names the right symbols.";
    Note::new("no_walls", message)
}

fn no_rogue(legend: &Legend) -> Error {
    let advice = match legend.other {
        Some(_) => "`legend.other` turns the built-in @ off, so name its symbol in `legend.rogue`.",
        None => "Mark exactly one cell with @, give `start`, or name its symbol in `legend.rogue`.",
    };
    Error::grid(format!("The dungeon has no rogue. {advice}"))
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
