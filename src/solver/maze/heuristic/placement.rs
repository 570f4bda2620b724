//! Choosing a maze's landmarks, and measuring from them.

use super::landmarks::{Distances, Landmarks, UNREACHED};
use super::symmetric::SymmetricGraph;
use crate::solver::grid::Regions;
use crate::solver::maze::data::Maze;
use crate::solver::maze::data::Moves;
use crate::solver::maze::search::{Dijkstra, Labels, Visit};
use crate::solver::{Result, WorkLimit};

const FINEST_UNITS: u64 = 100_000;

/// Each landmark is the cell of the largest region that is farthest from all those before it. That takes one more search
/// than their `count`.
pub(in crate::solver::maze) fn place_landmarks(
    maze: &Maze,
    moves: Moves,
    regions: &Regions,
    count: usize,
    work: &WorkLimit,
) -> Result<Landmarks> {
    let size = maze.size();
    let mut table = Distances::unreached(size, count);
    let Some((seed, _)) = regions.sizes(&maze.open).max_by_key(|&(_, cells)| cells) else {
        return Ok(Landmarks::new(size, FINEST_UNITS, table));
    };

    let mut dijkstra = Dijkstra::new(Labels::new(size.cells()));
    let (mut farthest, mut radius) = (seed, 0);
    let fine = SymmetricGraph::new(maze, moves, FINEST_UNITS);
    dijkstra.search(&fine, &[seed], work, |cell, distance| {
        (farthest, radius) = (cell, distance);
        Visit::Expand
    })?;

    let units = units_for(2 * radius);
    let graph = SymmetricGraph::new(maze, moves, units);
    for landmark in 0..count {
        dijkstra.search(&graph, &[farthest], work, |_, _| Visit::Expand)?;
        let loneliest = record(&mut table, size.cells(), landmark, &dijkstra);
        farthest = loneliest.map_or(seed, |index| size.cell_at(index));
    }
    Ok(Landmarks::new(size, units, table))
}

/// Fills in one landmark's distances. Returns the cell that is now the farthest from any.
fn record(
    table: &mut Distances,
    cells: usize,
    landmark: usize,
    searched: &Dijkstra,
) -> Option<u32> {
    let (mut loneliest, mut greatest) = (None, 0);
    for index in 0..cells {
        let Some(distance) = searched.cost(index) else {
            continue;
        };
        let distances = table.of_mut(index);
        // A cap can only narrow the gap between two cells, so the bound stays true.
        distances[landmark] = i32::try_from(distance).unwrap_or(UNREACHED);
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
