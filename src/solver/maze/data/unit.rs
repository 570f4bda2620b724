//! How one body moves on a maze.

use super::moves::Moves;
use crate::solver::{Error, Result};

pub(crate) const MAX_UNIT_SIZE: usize = 16;

/// What moves through a maze: a square of cells, whose place is the cell at its top left.
///
/// It can stand where every cell under it is floor, and pays the highest cost among them.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, Unit};
///
/// let cancel = Cancel::default();
/// let ship = Unit::new(Moves::Octile).with_size(2);
/// let strait = Maze::parse("..#..\n.....")?.prepare(ship, &cancel)?;
/// assert_eq!(strait.router().route(Cell::new(0, 0), Cell::new(0, 3), &cancel)?, None);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub(crate) moves: Moves,
    pub(crate) size: usize,
}

impl Unit {
    /// A unit of one cell.
    pub fn new(moves: Moves) -> Self {
        Self { moves, size: 1 }
    }

    /// Makes it a square of `size` by `size` cells, where `size` is from 1 to 16.
    #[must_use]
    pub fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// The unit that its searches, and so its preparation, are for.
    pub(crate) fn on_grid(self) -> Self {
        Self {
            moves: self.moves.on_grid(),
            ..self
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        if self.size > 1 && self.moves.hexagons().is_some() {
            let message =
                "A `size` above 1 is a square of cells, so it does not go with hexagonal `moves`.";
            return Err(Error::request("size", message));
        }
        if (1..=MAX_UNIT_SIZE).contains(&self.size) {
            return Ok(());
        }
        let message = format!(
            "A unit's size is from 1 to {MAX_UNIT_SIZE}, not {}.",
            self.size
        );
        Err(Error::request("size", message))
    }
}
