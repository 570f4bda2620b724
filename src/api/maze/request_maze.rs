//! The maze that a request is about, and what the request changes in it.

use std::sync::Arc;

use crate::api::work::estimate;
use crate::input::grid::CellLimit;
use crate::input::request::{Edits, GivenLinks};
use crate::maps::StoredMap;
use crate::solver::maze::Maze;
use crate::solver::{Cancel, Result, Work};

pub(super) enum RequestMaze {
    /// The request's own, with its changes made.
    Sent(Arc<Maze>),
    /// One that others share, so the changes wait for a working copy.
    Stored { map: StoredMap, changes: Changes },
}

/// What a request adds to its grid or its stored map.
pub(super) struct Changes {
    pub edits: Edits,
    pub links: GivenLinks,
}

impl Changes {
    /// What it takes to make them, for a unit of this `size`.
    pub fn work(&self, size: usize) -> Work {
        let edits = self.edits.sizes().map(|edit| estimate::edit(edit, size));
        edits.sum::<Work>() + estimate::links(self.links.count())
    }

    pub fn apply_to(&self, maze: &mut Maze, limit: CellLimit, cancel: &Cancel) -> Result<()> {
        maze.edit(&self.edits.checked(maze.size(), limit)?, cancel)?;
        maze.add_links(&self.links.checked(maze.size(), "links")?, cancel)
    }
}
