//! A first walk over a set of pieces, in time linear in the dungeon's size.
//!
//! Going to the nearest piece each time looks natural, but its searches can add up to quadratic
//! time. So they have a budget, and any pieces left after it are visited by one tour of a
//! breadth-first tree.

use super::search::BreadthFirst;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::{Cell, Direction, Result};

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// How many cells the searches for nearest pieces may visit in all.
    pub search_budget: usize,
    pub max_turns: usize,
}

/// Every one of `pieces` must be reachable from `start`. `None` if the walk turns too often.
pub(super) fn nearest_first(
    search: &mut BreadthFirst,
    start: Cell,
    mut pieces: BitGrid,
    limits: Limits,
) -> Result<Option<Route>> {
    let (mut route, mut at) = (Route::starting_at(start), start);
    let is_listable = |route: &Route| route.legs().len() <= limits.max_turns;
    let (mut pieces_left, mut searched) = (pieces.count(), 0);
    while pieces_left > 0 && searched < limits.search_budget && is_listable(&route) {
        let leads_to_a_piece =
            |&way: &Direction| search.allows(at, way) && pieces.get(at.step(way));
        // A piece that lies straight ahead is the one that a search would find.
        if let Some(ahead) = route.heading().filter(leads_to_a_piece) {
            route.extend(ahead, 1);
            at = at.step(ahead);
            searched += 1;
        } else {
            at = search.extend(&mut route, at, |cell| pieces.get(cell))?;
            searched += search.found();
        }
        pieces.clear(at);
        pieces_left -= 1;
    }
    let mut branches = branches_to(&pieces, &route, search)?;
    while pieces_left > 0 && is_listable(&route) {
        // It enters a branch that has not been walked yet, or else goes back towards the root.
        let mut ways = route.heading().into_iter().chain(Direction::ALL);
        let onward = ways
            .find(|&way| branches.get(at.step(way)) && search.arrival(at.step(way)) == Some(way));
        let way = onward
            .or(search.arrival(at).map(Direction::reverse))
            .expect("a piece that is left lies on a branch that has not been walked");
        route.extend(way, 1);
        at = at.step(way);
        pieces_left -= usize::from(onward.is_some() && pieces.get(at));
        branches.clear(at);
    }
    Ok(is_listable(&route).then_some(route))
}

/// Grows one tree from the end of `route` over all `pieces`, and returns the cells that lead to one.
fn branches_to(pieces: &BitGrid, route: &Route, search: &mut BreadthFirst) -> Result<BitGrid> {
    let mut unseen = pieces.count();
    search.spread(route.end(), route.heading(), |cell, _| {
        unseen -= usize::from(pieces.get(cell));
        unseen == 0
    })?;
    let mut branches = BitGrid::empty(pieces.size());
    for piece in pieces.cells() {
        for (cell, _) in search.way_back(piece) {
            if branches.get(cell) {
                break;
            }
            branches.set(cell);
        }
    }
    Ok(branches)
}
