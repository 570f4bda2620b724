//! What can be reached in a maze, found by passes over its bits and not by a search.
//!
//! A pass is far quicker for each cell than a search, but takes in the whole maze.

use super::goals::GoalSet;
use super::graph::Network;
use crate::solver::grid::{Adjacency, BitGrid, Regions, connected};
use crate::solver::{Cell, Result, Work, WorkLimit};

/// Whether there is a route from `start`, which is open, to any of `goals`.
pub(super) fn reaches_any(
    network: Network,
    start: Cell,
    goals: &GoalSet,
    work: &WorkLimit,
) -> Result<bool> {
    let Network { maze, moves, links } = network;
    if let Some(goal) = goals.window().only_cell()
        && links.is_none()
    {
        return connected(&maze.open, start, goal, moves.passes_corners(), work);
    }
    let reached = flood(network, start, work)?;
    Ok(goals.open_cells(maze).any(|goal| reached.get(goal)))
}

/// No route joins two regions. Within one there is always a route, unless a link is one-way.
pub(super) fn regions(network: Network, work: &WorkLimit) -> Result<Regions> {
    let mut regions = Regions::label(&network.maze.open, network.moves.passes_corners(), work)?;
    if network.links.is_some() {
        regions.merge(&usable_links(network, work)?);
    }
    Ok(regions)
}

/// The reachable cells that are closest to `goal` in a straight line. Those closest to `start` come
/// first.
pub(super) fn nearest(
    network: Network,
    start: Cell,
    goal: Cell,
    work: &WorkLimit,
) -> Result<Vec<Cell>> {
    let maze = network.maze;
    let region = flood(network, start, work)?;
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

fn flood(network: Network, start: Cell, work: &WorkLimit) -> Result<BitGrid> {
    let adjacency = Adjacency::between(&network.maze.open, network.moves.passes_corners(), work)?;
    adjacency.flood_across(start, &usable_links(network, work)?, work)
}

/// Each way across a link whose ends are both open, sorted.
fn usable_links(
    Network { maze, links, .. }: Network,
    work: &WorkLimit,
) -> Result<Vec<(Cell, Cell)>> {
    let crossings = links.map_or(&[][..], |links| links.forward.all());
    work.spend(Work(100) * crossings.len())?;
    let ends = crossings
        .iter()
        .map(|crossing| (crossing.from, crossing.to));
    Ok(ends
        .filter(|&(from, to)| maze.is_open(from) && maze.is_open(to))
        .collect())
}
