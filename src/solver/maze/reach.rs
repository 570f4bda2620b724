//! What can be reached in a maze, found by passes over its bits and not by a search.
//!
//! A pass is far quicker for each cell than a search, but takes in the whole maze.

use std::collections::VecDeque;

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
    let Network { maze, links, .. } = network;
    if let Some(goal) = goals.window().only_cell()
        && links.is_none()
        && let Some(squares) = network.steps().squares()
    {
        return connected(squares.open, start, goal, squares.passes_corners, work);
    }
    let reached = flood(network, start, work)?;
    Ok(goals.open_cells(maze).any(|goal| reached.get(goal)))
}

/// No route joins two regions. Within one there is always a route, unless a link or an edge is one-way.
pub(super) fn regions(network: Network, work: &WorkLimit) -> Result<Regions> {
    let mut regions = network.steps().regions(work)?;
    if network.links.is_some() {
        regions.merge(&usable_links(network, work)?);
    }
    Ok(regions)
}

/// The reachable cells that are closest to `goal` in a straight line.
pub(super) fn nearest(
    network: Network,
    start: Cell,
    goal: Cell,
    work: &WorkLimit,
) -> Result<Vec<Cell>> {
    let Network { maze, moves, .. } = network;
    let region = flood(network, start, work)?;
    let mut least = u64::MAX;
    let mut nearest = Vec::new();
    for gap in 0..maze.rows() {
        // Rows of hexagons lie closer than a step, but not twice as close.
        let least_gap = moves.hexagons().map_or(gap, |_| gap / 2);
        if (least_gap as u64).pow(2) > least {
            break;
        }
        work.spend(Work(20) + Work(4) * maze.cols())?;
        let rows = [goal.row.wrapping_sub(gap), goal.row + gap]
            .into_iter()
            .filter(|&row| row < maze.rows());
        for cell in rows.flat_map(|row| region.cells_in_row(row)) {
            let distance = moves.squared_distance(cell, goal);
            if distance < least {
                least = distance;
                nearest.clear();
            }
            if distance == least {
                nearest.push(cell);
            }
        }
    }
    Ok(nearest)
}

fn flood(network: Network, start: Cell, work: &WorkLimit) -> Result<BitGrid> {
    let links = usable_links(network, work)?;
    match network.steps().squares() {
        Some(squares) => Adjacency::between(squares.open, squares.passes_corners, work)?
            .flood_across(start, &links, work),
        None => flood_cell_by_cell(network, start, &links, work),
    }
}

fn flood_cell_by_cell(
    network: Network,
    start: Cell,
    links: &[(Cell, Cell)],
    work: &WorkLimit,
) -> Result<BitGrid> {
    let steps = network.steps();
    let mut reached = BitGrid::empty(network.maze.size());
    reached.set(start);
    let mut to_visit = VecDeque::from([start]);
    while let Some(cell) = to_visit.pop_front() {
        work.spend(Work(25))?;
        let from_here = &links[links.partition_point(|&(from, _)| from < cell)..];
        let across = from_here
            .iter()
            .map_while(|&(from, to)| (from == cell).then_some(to));
        steps
            .out_of(cell)
            .map(|way| cell.step(way))
            .chain(across)
            .for_each(|next| {
                if !reached.get(next) {
                    reached.set(next);
                    to_visit.push_back(next);
                }
            });
    }
    Ok(reached)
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
