//! A dungeon, and its safe moves.

use std::fmt::{self, Write};
use std::sync::Arc;

use serde::Deserialize;

use crate::solver::grid::{Adjacency, BitGrid, Size};
use crate::solver::{Cell, Direction, Error};

/// How the rogue moves: `king` is eight ways, and may pass corners. `cardinal` is four ways. Monsters
/// watch all eight cells around them under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum RogueMoves {
    #[default]
    King,
    Cardinal,
}

/// A rogue, gold, exits, walls and sleeping monsters.
///
/// ```
/// use wayfare::{Cancel, Dungeon};
///
/// let dungeon = Dungeon::parse("@...$\n...g$\n.....")?;
/// assert_eq!((dungeon.gold(&Cancel::default())?, dungeon.total_gold()), (0, 2));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dungeon {
    pub(crate) open: BitGrid,
    /// A repair edits a copy of the dungeon, which shares the gold and the exits.
    pub(crate) gold: Arc<BitGrid>,
    pub(crate) monsters: BitGrid,
    pub(crate) exits: Arc<BitGrid>,
    pub(crate) rogue: Cell,
    pub(crate) moves: RogueMoves,
    pub(crate) outside: Option<Arc<Outside>>,
    /// Why its text may have been misread as a level, though its gold can be counted.
    pub(crate) level_ambiguity: Option<Arc<Error>>,
}

/// The blanks around a level's walls. They count as walls while the level is closed.
#[derive(Debug, PartialEq)]
pub(crate) struct Outside {
    pub cells: BitGrid,
    /// Whether the level's floor is blank too, so that they become floor once it is opened.
    pub looks_like_floor: bool,
}

impl Dungeon {
    /// Lets the rogue move only four ways, and not eight. Monsters still watch all eight cells around
    /// them.
    #[must_use]
    pub fn without_diagonals(self) -> Self {
        Self {
            moves: RogueMoves::Cardinal,
            ..self
        }
    }

    /// How many pieces of gold there are.
    pub fn total_gold(&self) -> usize {
        self.gold.count()
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.size().rows
    }

    /// How many columns it has.
    pub fn cols(&self) -> usize {
        self.size().cols
    }

    /// Where the rogue starts.
    pub fn rogue(&self) -> Cell {
        self.rogue
    }

    pub(crate) fn size(&self) -> Size {
        self.open.size()
    }

    pub(crate) fn byte_count(&self) -> usize {
        (4 + usize::from(self.outside.is_some())) * self.open.byte_count()
    }

    /// The ways in which the rogue can step.
    pub(super) fn steps(&self) -> &'static [Direction] {
        &Direction::ALL[..if self.has_diagonals() { 8 } else { 4 }]
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.moves == RogueMoves::King
    }

    /// The cells that are floor, or would be if the monsters were gone.
    pub(crate) fn not_wall(&self) -> BitGrid {
        self.open.with(&self.monsters)
    }

    pub(crate) fn is_watched(&self, cell: Cell) -> bool {
        Direction::ALL
            .into_iter()
            .any(|direction| self.monsters.get(cell.step(direction)))
    }

    /// Four cells are next to both ends of a straight move, and two to both ends of a diagonal one.
    ///
    /// ```text
    /// m m      m a m      a m      m a      A move between `a` and `b` is safe unless
    /// a b      m b m      m b      b m      a monster is on an `m`.
    /// m m
    /// ```
    pub(super) fn safe_moves(&self) -> Adjacency {
        let Self { open, monsters, .. } = self;
        let floor = open.words();
        let monster = monsters.words();
        let down = open.stride();
        let here_or_east = |at: usize| monster[at] | monsters.east_of(at);
        let either_side = |at: usize| monsters.west_of(at) | monsters.east_of(at);
        let diagonals = if self.has_diagonals() { u64::MAX } else { 0 };
        Adjacency {
            east: open.derive(|at| {
                floor[at] & open.east_of(at) & !(here_or_east(at - down) | here_or_east(at + down))
            }),
            south: open.derive(|at| {
                floor[at] & floor[at + down] & !(either_side(at) | either_side(at + down))
            }),
            south_east: open.derive(|at| {
                floor[at]
                    & open.east_of(at + down)
                    & !(monsters.east_of(at) | monster[at + down])
                    & diagonals
            }),
            south_west: open.derive(|at| {
                floor[at]
                    & open.west_of(at + down)
                    & !(monsters.west_of(at) | monster[at + down])
                    & diagonals
            }),
        }
    }
}

/// A line for each row, with `m` for every monster. [`Dungeon::parse`] reads it back.
impl fmt::Display for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size().all_cells() {
            f.write_char(match cell {
                _ if cell == self.rogue => '@',
                _ if self.gold.get(cell) => '$',
                _ if self.exits.get(cell) => '>',
                _ if self.monsters.get(cell) => 'm',
                _ if self.open.get(cell) => '.',
                _ => '#',
            })?;
            if cell.col + 1 == self.cols() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
