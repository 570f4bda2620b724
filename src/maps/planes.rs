//! The part of a map's record that format 6 adds. Never edit its types: add a format.

use serde::{Deserialize, Serialize};

use crate::solver::maze::{Barrier, Maze};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PlanesV6 {
    /// Empty, or for each cell its mask of thin walls, plus 16 times its mask of sides with no exit.
    edges: Vec<u8>,
}

impl PlanesV6 {
    pub fn of(maze: &Maze) -> Self {
        let edges = &maze.edges;
        let masks_at = |index| {
            edges.mask_at(index, Barrier::ThinWall) | edges.mask_at(index, Barrier::NoExit) << 4
        };
        let cells = if edges.is_empty() {
            0
        } else {
            maze.size().cells()
        };
        Self {
            edges: (0..cells).map(masks_at).collect(),
        }
    }

    /// About its length.
    pub fn bytes_for(maze: &Maze) -> usize {
        usize::from(!maze.edges.is_empty()) * maze.size().cells()
    }

    /// `None` if it does not fit the maze.
    pub fn add_to(self, maze: &mut Maze) -> Option<()> {
        let size = maze.size();
        if ![0, size.cells()].contains(&self.edges.len()) {
            return None;
        }
        maze.edges.add(
            size,
            self.edges.iter().map(|masks| masks % 16),
            Barrier::ThinWall,
        );
        maze.edges.add(
            size,
            self.edges.iter().map(|masks| masks / 16),
            Barrier::NoExit,
        );
        Some(())
    }
}
