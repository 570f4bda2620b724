//! The part of a map's record that formats 6 and 7 add. Never edit its types: add a format.

use serde::{Deserialize, Serialize};

use crate::solver::maze::{Barrier, Kind, Maze};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PlanesV6 {
    /// Empty, or for each cell its mask of thin walls, plus 16 times its mask of sides with no exit.
    edges: Vec<u8>,
    /// Each one's name and cost.
    kinds: Vec<(String, f64)>,
    /// If there are any, each cell's place among those plus 1, or 0.
    kinds_of_cells: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PlanesV7 {
    planes: PlanesV6,
    /// For each kind.
    are_opaque: Vec<bool>,
}

impl From<PlanesV6> for PlanesV7 {
    fn from(planes: PlanesV6) -> Self {
        Self {
            are_opaque: vec![false; planes.kinds.len()],
            planes,
        }
    }
}

impl PlanesV7 {
    pub fn of(maze: &Maze) -> Self {
        Self {
            planes: PlanesV6::of(maze),
            are_opaque: maze
                .kinds
                .declared
                .iter()
                .map(|kind| kind.is_opaque)
                .collect(),
        }
    }

    /// `None` if it does not fit the maze.
    pub fn add_to(self, maze: &mut Maze) -> Option<()> {
        self.planes.add_to(maze, &self.are_opaque)
    }
}

impl PlanesV6 {
    fn of(maze: &Maze) -> Self {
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
            kinds: maze
                .kinds
                .declared
                .iter()
                .map(|kind| (kind.name.to_string(), kind.cost))
                .collect(),
            kinds_of_cells: maze.kinds.cells.clone(),
        }
    }

    /// About its length.
    pub fn bytes_for(maze: &Maze) -> usize {
        usize::from(!maze.edges.is_empty()) * maze.size().cells() + maze.kinds.cells.len()
    }

    fn add_to(self, maze: &mut Maze, are_opaque: &[bool]) -> Option<()> {
        let size = maze.size();
        let highest = self.kinds_of_cells.iter().copied().max().unwrap_or(0);
        let is_sound = [0, size.cells()].contains(&self.edges.len())
            && are_opaque.len() == self.kinds.len()
            && self.kinds_of_cells.len()
                == if self.kinds.is_empty() {
                    0
                } else {
                    size.cells()
                }
            && (usize::from(highest)..=u8::MAX.into()).contains(&self.kinds.len());
        if !is_sound {
            return None;
        }
        let kinds = self
            .kinds
            .iter()
            .zip(are_opaque)
            .map(|((name, cost), &is_opaque)| {
                Some(Kind::new(name, *cost).ok()?.opaque_if(is_opaque))
            });
        maze.set_kinds(kinds.collect::<Option<_>>()?, self.kinds_of_cells);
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
