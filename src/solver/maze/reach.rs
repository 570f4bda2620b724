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

/// The reachable cell that is closest to `goal` in a straight line. Of several, the one closest
/// to `start`, and then the first in reading order.
pub(super) fn nearest(
    maze: &Maze,
    moves: Moves,
    start: Cell,
    goal: Cell,
    work: &WorkLimit,
) -> Result<Cell> {
    let region = region_of(maze, moves, start, work)?;
    let rank = |cell: Cell| {
        (
            cell.squared_distance(goal),
            cell.squared_distance(start),
            cell,
        )
    };
    let mut best = start;
    for gap in 0..maze.rows() {
        if (gap as u64).pow(2) > best.squared_distance(goal) {
            break;
        }
        work.spend(Work(20) + Work(4) * maze.cols())?;
        let rows = [goal.row.wrapping_sub(gap), goal.row + gap]
            .into_iter()
            .filter(|&row| row < maze.rows());
        let cells = rows.flat_map(|row| region.cells_in_row(row));
        best = cells
            .chain([best])
            .min_by_key(|&cell| rank(cell))
            .unwrap_or(best);
    }
    Ok(best)
}

fn region_of(maze: &Maze, moves: Moves, start: Cell, work: &WorkLimit) -> Result<BitGrid> {
    Adjacency::between(&maze.open, moves.passes_corners(), work)?.flood(start, work)
}
