//! Choosing a maze's landmarks, and measuring from them.

use std::ops::RangeInclusive;

use super::even_ground::EvenGround;
use super::landmarks::{COUNT, Distances, Landmarks};
use crate::solver::grid::Regions;
use crate::solver::maze::moves::Moves;
use crate::solver::maze::search::{Dijkstra, Verdict};
use crate::solver::maze::world::Maze;
use crate::solver::{Cancel, Result};

/// Smaller mazes are quick to search anyway, and larger ones would hold up a worker for too long.
pub(in crate::solver::maze) const CELLS_FOR_LANDMARKS: RangeInclusive<usize> = 1 << 14..=1 << 22;
/// How many times the whole maze is searched to place them.
pub(super) const SEARCHES: usize = COUNT + 1;
const FINEST_UNITS: u64 = 100_000;

/// Each landmark is the cell of the largest region that is farthest from all those before it.
pub(in crate::solver::maze) fn place_landmarks(
    maze: &Maze,
    moves: Moves,
    cancel: &Cancel,
) -> Result<Landmarks> {
    let size = maze.size();
    let mut table = vec![Distances::default(); size.cells()];
    let regions = Regions::label(&maze.open, moves.passes_corners(), cancel)?;
    let Some((seed, _)) = regions.sizes(&maze.open).max_by_key(|&(_, cells)| cells) else {
        return Ok(Landmarks::new(size, FINEST_UNITS, table));
    };

    let mut dijkstra = Dijkstra::new(size);
    let (mut farthest, mut radius) = (seed, 0);
    let fine = EvenGround::new(maze, moves, FINEST_UNITS);
    dijkstra.search(&fine, &[seed], cancel, |cell, distance| {
        (farthest, radius) = (cell, distance);
        Verdict::Expand
    })?;

    let units = units_for(2 * radius);
    let ground = EvenGround::new(maze, moves, units);
    for landmark in 0..COUNT {
        dijkstra.search(&ground, &[farthest], cancel, |_, _| Verdict::Expand)?;
        let loneliest = record(&mut table, landmark, &dijkstra);
        farthest = loneliest.map_or(seed, |index| size.cell_at(index));
    }
    Ok(Landmarks::new(size, units, table))
}

/// Fills in one landmark's distances. Returns the cell that is now the farthest from any.
fn record(table: &mut [Distances], landmark: usize, searched: &Dijkstra) -> Option<u32> {
    let (mut loneliest, mut greatest) = (None, 0);
    for (index, Distances(distances)) in table.iter_mut().enumerate() {
        let distance = searched.cost(index).unwrap_or(0);
        // A cap can only narrow the gap between two cells, so the bound stays true.
        distances[landmark] = i32::try_from(distance).unwrap_or(i32::MAX);
        let to_nearest = distances[..=landmark]
            .iter()
            .copied()
            .fold(i32::MAX, i32::min);
        if to_nearest > greatest {
            (loneliest, greatest) = (Some(index as u32), to_nearest);
        }
    }
    loneliest
}

/// The finest power of ten in which a distance fits. It is given in the finest of all.
fn units_for(mut distance: u64) -> u64 {
    let mut units = FINEST_UNITS;
    while units > 1 && distance > i32::MAX as u64 {
        units /= 10;
        distance /= 10;
    }
    units
}
