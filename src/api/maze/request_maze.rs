//! The maze that a request is about, and what the request changes in it.

use std::sync::Arc;

use crate::api::work::estimate;
use crate::input::request::Changes;
use crate::maps::StoredMap;
use crate::solver::Work;
use crate::solver::maze::{Maze, Profile};

pub(super) enum RequestMaze {
    /// The request's own, under its profile and with its changes made.
    Sent(Arc<Maze>),
    /// One that others share, so the changes wait for a working copy.
    Stored {
        map: StoredMap,
        profile: Profile,
        changes: Changes,
    },
}

impl Changes {
    /// What it takes to make them, for a unit of this `size`.
    pub(super) fn work(&self, size: usize) -> Work {
        let edits = self.edits.sizes().map(|edit| estimate::edit(edit, size));
        edits.sum::<Work>() + estimate::links(self.links.count())
    }
}
