//! What can be reached in a maze, found by passes over its bits and not by a search.
//!
//! A pass is far quicker for each cell than a search, but takes in the whole maze.

use super::data::{Maze, Moves};
use crate::solver::grid::{Adjacency, BitGrid, connected};
use crate::solver::{Cell, Result, Work, WorkLimit};

/// Whether there is a route from `start` to any of `goals`. All of these cells are open.
pub(super) fn reaches_any(
    maze: &Maze,
    moves: Moves,
    start: Cell,
    goals: &[Cell],
    work: &WorkLimit,
) -> Result<bool> {
    if let [goal] = *goals {
        return connected(&maze.open, start, goal, moves.passes_corners(), work);
    }
    let region = region_of(maze, moves, start, work)?;
    Ok(goals.iter().any(|&goal| region.get(goal)))
}

/// The reachable cells that are closest to `goal` in a straight line. Those closest to `start` come
/// first.
pub(super) fn nearest(
    maze: &Maze,
    moves: Moves,
    start: Cell,
    goal: Cell,
    work: &WorkLimit,
) -> Result<Vec<Cell>> {
    let region = region_of(maze, moves, start, work)?;
    let mut least = u64::MAX;
    let mut nearest = Vec::new();
    for gap in 0..maze.rows() {
        if (gap as u64).pow(2) > least {
            break;
        }
        work.spend(Work(20) + Work(4) * maze.cols())?;
        let rows = [goal.row.wrapping_sub(gap), goal.row + gap]
            .into_iter()
            .filter(|&row| row < maze.rows());
        for cell in rows.flat_map(|row| region.cells_in_row(row)) {
            let distance = cell.squared_distance(goal);
            if distance < least {
                least = distance;
                nearest.clear();
            }
            if distance == least {
                nearest.push(cell);
            }
        }
    }
    nearest.sort_unstable_by_key(|&cell| (cell.squared_distance(start), cell));
    nearest.dedup();
    Ok(nearest)
}

fn region_of(maze: &Maze, moves: Moves, start: Cell, work: &WorkLimit) -> Result<BitGrid> {
    Adjacency::between(&maze.open, moves.passes_corners(), work)?.flood(start, work)
}
