//! Reading a maze, a table of costs, a dungeon or heights.

use std::str::FromStr;

use super::alphabet::{Alphabet, Dialect};
use super::canvas::Canvas;
use super::echo::Echo;
use super::formats;
use super::guess::labels::possible_labels_among;
use super::guess::shape::single_column_note;
use super::guess::symbols::{no_walls_note, spelled_wall_note};
use super::layout::painting::Painting;
use super::layout::positions::Positions;
use super::legend::Legend;
use super::note::Note;
use super::numbers::{AsCosts, AsHeights, NumberKind, Numbers};
use super::options::{ReadOptions, Source};
use super::symbol::Symbol;
use super::tiles::Tiles;
use crate::solver::dungeon::{Dungeon, RogueMoves};
use crate::solver::grid::Size;
use crate::solver::maze::{Heights, Maze, Moves, Terrain};
use crate::solver::{Error, Result, Work};

/// A world, and how its grid was read.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading<T> {
    pub world: T,
    pub size: Size,
    pub notes: Vec<Note>,
    pub echo: Option<Echo>,
    pub positions: Option<Positions>,
}

impl<T> Reading<T> {
    fn map<U>(self, make: impl FnOnce(T) -> U) -> Reading<U> {
        Reading {
            world: make(self.world),
            size: self.size,
            notes: self.notes,
            echo: self.echo,
            positions: self.positions,
        }
    }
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
        positions,
    } = read_tiles(source, Dialect::Maze, legend, options)?;
    let open = tiles.open.finish(size);
    notes.extend(no_walls_note(legend, || open.count() == size.cells()));
    let terrain = Terrain::of_classes(tiles.palette, tiles.classes);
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
        positions,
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
        positions,
    } = read_tiles(source, Dialect::Dungeon, legend, options)?;
    let rogue = match options.rogue {
        Some([row, col]) => size.checked_cell("start", row, col)?,
        None => tiles.markers.start.ok_or_else(|| no_rogue(legend))?,
    };
    let world = Dungeon {
        rogue,
        moves: RogueMoves::default(),
        exits: tiles.exits.finish(size).into(),
        open: tiles.open.finish(size),
        gold: tiles.gold.finish(size).into(),
        monsters: tiles.monsters.finish(size),
    };
    if !world.open.get(rogue) {
        let message =
            format!("The start at {rogue} is a wall or a monster. The rogue needs floor.");
        return Err(Error::request("start", message).at(rogue));
    }
    notes.extend(no_walls_note(legend, || {
        world.open.count() + world.monsters.count() == size.cells()
    }));
    if options.is_level {
        tiles
            .symbols_seen
            .add_level_notes(&world, legend, &mut notes);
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
        positions,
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
        positions,
    } = formats::read_tiles(source, Alphabet { dialect, legend }, options)?;
    notes.extend(tiles.symbols_seen.notes(tiles.alphabet));
    Ok(Reading {
        size: tiles.size(),
        notes,
        echo: tiles.take_echo(),
        positions,
        world: tiles,
    })
}

pub(crate) fn read_heights(source: Source, options: &ReadOptions) -> Result<Reading<Heights>> {
    let reading = read_numbers(source, AsHeights, options)?;
    let size = reading.size;
    Ok(reading.map(|values| Heights { size, values }))
}

/// Reads a maze in which each number is its cell's cost. `legend` may name numbers as walls.
pub(crate) fn read_costs(
    source: Source,
    legend: &Legend,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    let kind = AsCosts(legend);
    let mut reading = read_numbers(source, kind, options)?;
    let size = reading.size;
    options.work.spend(Work(15) * size.cells())?;
    reading
        .notes
        .extend(spelled_wall_note(legend, &reading.world));
    for number in &mut reading.world {
        *number = kind.cost(*number);
    }
    Ok(reading.map(|costs| Maze::of_table(size, costs)))
}

fn read_numbers<K: NumberKind>(
    source: Source,
    kind: K,
    options: &ReadOptions,
) -> Result<Reading<Vec<K::Value>>> {
    let Painting {
        canvas,
        mut notes,
        positions,
    } = formats::read(source, &Numbers(kind), options)?;
    let (size, values) = (canvas.size(), canvas.values);
    if options.skip.is_none() && notes.iter().any(|note| note.code == "separator") {
        notes.extend(possible_labels_among::<K>(size, &values));
    }
    notes.extend(single_column_note(size, options, K::NOUN));
    let cells = values.iter().map(|&value| Symbol::float(value.into()));
    let echo = options.echo.then(|| Echo {
        cells: cells.collect(),
        meanings: None,
    });
    Ok(Reading {
        world: values,
        size,
        notes,
        echo,
        positions,
    })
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
    ///
    /// # Errors
    ///
    /// If the text cannot be read without guessing, or has over 25,000,000 cells.
    pub fn parse(text: &str) -> Result<Self> {
        let source = Source::Text(text.as_bytes());
        Ok(read_maze(source, &Legend::default(), &ReadOptions::default())?.world)
    }

    /// Reads a table of numbers, such as CSV, in which each is its cell's cost. Zero or less is a wall.
    ///
    /// # Errors
    ///
    /// As [`Maze::parse`], or if a cost is not from 0.01 to 10,000.
    pub fn parse_costs(text: &str) -> Result<Self> {
        let source = Source::Text(text.as_bytes());
        Ok(read_costs(source, &Legend::default(), &ReadOptions::default())?.world)
    }
}

impl Heights {
    /// Reads heights from digits, or from a table of whole numbers.
    ///
    /// # Errors
    ///
    /// As [`Maze::parse`], or if a height is beyond ±1,000,000.
    pub fn parse(text: &str) -> Result<Self> {
        let source = Source::Text(text.as_bytes());
        Ok(read_heights(source, &ReadOptions::default())?.world)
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
    ///
    /// # Errors
    ///
    /// If the text cannot be read without guessing, or has over 25,000,000 cells.
    pub fn parse(text: &str) -> Result<Self> {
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
