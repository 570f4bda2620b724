//! What a request adds to its grid or its stored map.

use super::edits::Edits;
use super::fields::Fields;
use super::links::GivenLinks;
use crate::input::grid::CellLimit;
use crate::solver::maze::Maze;
use crate::solver::{Cancel, Result};

pub(crate) struct Changes {
    pub edits: Edits,
    pub links: GivenLinks,
}

impl Changes {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            edits: Edits::declare(fields),
            links: GivenLinks::declare(fields),
        }
    }

    /// The cells that they name.
    pub fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.edits.corners().chain(self.links.ends())
    }

    pub fn apply_to(&self, maze: &mut Maze, limit: CellLimit, cancel: &Cancel) -> Result<()> {
        maze.edit(&self.edits.checked(maze, limit)?, cancel)?;
        maze.add_links(&self.links.checked(maze.size(), "links")?, cancel)
    }
}
