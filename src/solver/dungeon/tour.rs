//! A short walk over all the gold that can be had, and perhaps on to an exit.

use std::collections::HashMap;

use super::nearest_first::{Limits, nearest_first};
use super::order::{DistanceTable, MOST_STOPS};
use super::reach::Reach;
use super::search::BreadthFirst;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::{Cell, Result, WorkLimit};

/// Improving a walk takes a search from each piece. These bound the pieces, and the cells in all.
const MOST_PIECES_TO_REORDER: usize = 1000;
const MOST_CELLS_SEARCHED: usize = 30_000_000;

/// A walk that wakes no monster.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tour {
    /// It starts at the rogue.
    pub route: Route,
    /// Whether it is known to be the shortest, which it is for up to 16 pieces of gold.
    pub is_optimal: bool,
}

/// Where a walk ends, if an exit can be reached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    LastPiece,
    /// This is a level's walk, which with few pieces is the shortest, however long that takes.
    Exit,
}

impl Reach<'_> {
    /// `None` if it would turn more than `max_turns` times.
    pub fn tour(&self, ending: Ending, max_turns: usize, work: &WorkLimit) -> Result<Option<Tour>> {
        let (rogue, pieces) = (self.dungeon.rogue, self.collectable());
        let (count, cells) = (pieces.count(), self.cells.count());
        let exits = (ending == Ending::Exit && self.has_exit()).then_some(&*self.dungeon.exits);
        let can_reorder = count <= MOST_PIECES_TO_REORDER && count * cells <= MOST_CELLS_SEARCHED;
        let is_optimal = count <= MOST_STOPS && (can_reorder || ending == Ending::Exit);

        let search = &mut BreadthFirst::new(&self.adjacency, work);
        let mut route = if is_optimal {
            let places: Vec<Cell> = [rogue].into_iter().chain(pieces.cells()).collect();
            let order = distances(search, &places, &pieces, exits)?.shortest(work)?;
            visit(search, &places, &order)?
        } else {
            let limits = Limits {
                search_budget: 2 * cells + 1_000_000,
                max_turns,
            };
            match nearest_first(search, rogue, pieces.clone(), limits)? {
                Some(first_walk) if can_reorder => {
                    let places = first_visits(&first_walk, pieces.clone());
                    let order = distances(search, &places, &pieces, exits)?.improved(work)?;
                    visit(search, &places, &order)?
                }
                Some(first_walk) => first_walk,
                None => return Ok(None),
            }
        };
        if let Some(exits) = exits {
            let end = route.end();
            search.extend(&mut route, end, |cell| exits.get(cell))?;
        }
        Ok(Some(Tour { route, is_optimal }))
    }
}

/// The route's start, and then `pieces` in the order that it meets them.
fn first_visits(route: &Route, mut pieces: BitGrid) -> Vec<Cell> {
    let mut places = vec![route.start()];
    for cell in route.cells() {
        if pieces.get(cell) {
            pieces.clear(cell);
            places.push(cell);
        }
    }
    places
}

/// `places` are the start and the `pieces`. The end is the nearest of `exits`, or with none,
/// wherever the walk stops.
fn distances(
    search: &mut BreadthFirst,
    places: &[Cell],
    pieces: &BitGrid,
    exits: Option<&BitGrid>,
) -> Result<DistanceTable> {
    let indices: HashMap<Cell, usize> = places.iter().copied().zip(0..).collect();
    let mut rows: Vec<Vec<u32>> = Vec::new();
    for (from, &origin) in places.iter().enumerate() {
        // The searches from the earlier places have found their steps to this one.
        let mut row: Vec<u32> = rows.iter().map(|earlier| earlier[from]).collect();
        row.resize(places.len(), 0);
        let mut unseen = places.len() - from - 1;
        let mut to_end = exits.is_none().then_some(0);
        search.spread(origin, None, |cell, steps| {
            if pieces.get(cell) && indices[&cell] > from {
                row[indices[&cell]] = steps;
                unseen -= 1;
            }
            if exits.is_some_and(|exits| exits.get(cell)) {
                to_end.get_or_insert(steps);
            }
            unseen == 0 && to_end.is_some()
        })?;
        row.extend(to_end);
        rows.push(row);
    }
    let from_end = rows
        .iter()
        .map(|row| row[places.len()])
        .chain([0])
        .collect();
    rows.push(from_end);
    Ok(DistanceTable(rows))
}

/// Walks through `places` in `order`, which also has the end.
fn visit(search: &mut BreadthFirst, places: &[Cell], order: &[usize]) -> Result<Route> {
    let (mut route, mut at) = (Route::starting_at(places[0]), places[0]);
    for &place in order.iter().filter_map(|&index| places.get(index)) {
        at = search.extend(&mut route, at, |cell| cell == place)?;
    }
    Ok(route)
}
