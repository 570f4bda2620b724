//! A short walk over all the gold that can be had, and then to an exit.

use super::order::DistanceTable;
use super::reach::Reach;
use crate::solver::grid::{Adjacency, BitGrid, Route};
use crate::solver::{Cell, Direction, Error, Result, Work, WorkLimit};

/// The work of finding the shortest walk doubles with each piece.
const MOST_PIECES_FOR_OPTIMAL: usize = 16;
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

pub(super) fn tour(reach: &Reach, max_turns: usize, work: &WorkLimit) -> Result<Tour> {
    let pieces = reach.collectable();
    let count = pieces.count();
    let is_optimal = count <= MOST_PIECES_FOR_OPTIMAL;
    let mut search = BreadthFirst::new(&reach.adjacency, work);
    let mut route = if is_optimal {
        let places: Vec<Cell> = [reach.dungeon.rogue]
            .into_iter()
            .chain(pieces.cells())
            .collect();
        let order = search.distances(&places, reach)?.shortest(work)?;
        search.visit(&places, &order)?
    } else {
        let nearest_first = reach
            .walk(max_turns, work)?
            .ok_or_else(|| too_winding(max_turns))?;
        if count <= MOST_PIECES_TO_REORDER && count * reach.cells.count() <= MOST_CELLS_SEARCHED {
            let places = first_visits(&nearest_first, pieces);
            let order = search.distances(&places, reach)?.improved(work)?;
            search.visit(&places, &order)?
        } else {
            nearest_first
        }
    };
    if reach.has_exit() {
        search.extend(&mut route, |cell| reach.dungeon.exits.get(cell))?;
    }
    Ok(Tour { route, is_optimal })
}

fn too_winding(max_turns: usize) -> Error {
    let message =
        format!("The walk would turn more than the limit of {max_turns} times. Leave out `walk`.");
    Error::limit(message).in_field("walk")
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

/// Breadth-first searches over the safe moves.
struct BreadthFirst<'a> {
    adjacency: &'a Adjacency,
    work: &'a WorkLimit,
    /// For each cell, one more than its steps from the latest origin, or 0.
    rings: Vec<u32>,
    /// The cells that have a ring, in the order found.
    found: Vec<u32>,
}

impl<'a> BreadthFirst<'a> {
    fn new(adjacency: &'a Adjacency, work: &'a WorkLimit) -> Self {
        Self {
            adjacency,
            work,
            rings: vec![0; adjacency.size().cells()],
            found: Vec::new(),
        }
    }

    /// Shows cells to `is_done`, nearest first, and returns the one that it stops at.
    fn spread(
        &mut self,
        origin: Cell,
        mut is_done: impl FnMut(Cell, u32) -> bool,
    ) -> Result<Option<Cell>> {
        let size = self.adjacency.size();
        for index in self.found.drain(..) {
            self.rings[index as usize] = 0;
        }
        self.rings[size.index(origin)] = 1;
        self.found.push(size.index(origin) as u32);
        let mut next = 0;
        while let Some(&index) = self.found.get(next) {
            self.work.spend(Work(25))?;
            let cell = size.cell_at(index);
            let ring = self.rings[index as usize];
            if is_done(cell, ring - 1) {
                return Ok(Some(cell));
            }
            for direction in Direction::ALL {
                if self.adjacency.allows(cell, direction) && self.ring(cell.step(direction)) == 0 {
                    let neighbour = size.index(cell.step(direction));
                    self.rings[neighbour] = ring + 1;
                    self.found.push(neighbour as u32);
                }
            }
            next += 1;
        }
        Ok(None)
    }

    #[inline]
    fn ring(&self, cell: Cell) -> u32 {
        self.rings[self.adjacency.size().index(cell)]
    }

    /// The end is the nearest exit, or if none can be reached, wherever the walk stops.
    fn distances(&mut self, places: &[Cell], reach: &Reach) -> Result<DistanceTable> {
        let mut is_place = BitGrid::empty(self.adjacency.size());
        for &place in places {
            is_place.set(place);
        }
        let has_exit = reach.has_exit();
        let mut rows = Vec::new();
        for &origin in places {
            let mut unseen = places.len();
            let mut to_end = if has_exit { None } else { Some(0) };
            self.spread(origin, |cell, steps| {
                unseen -= usize::from(is_place.get(cell));
                if reach.dungeon.exits.get(cell) {
                    to_end.get_or_insert(steps);
                }
                unseen == 0 && to_end.is_some()
            })?;
            let to_places = places.iter().map(|&place| self.ring(place) - 1);
            rows.push(to_places.chain(to_end).collect::<Vec<_>>());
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
    fn visit(&mut self, places: &[Cell], order: &[usize]) -> Result<Route> {
        let mut route = Route::starting_at(places[0]);
        for &place in order.iter().filter_map(|&index| places.get(index)) {
            self.extend(&mut route, |cell| cell == place)?;
        }
        Ok(route)
    }

    /// Takes `route` on to the nearest target by a shortest way, which turns only when it must.
    fn extend(&mut self, route: &mut Route, is_target: impl Fn(Cell) -> bool) -> Result<()> {
        let Some(mut at) = self.spread(route.end(), |cell, _| is_target(cell))? else {
            return Ok(());
        };
        let mut back = Route::starting_at(at);
        while self.ring(at) > 1 {
            let leads_back = |&way: &Direction| {
                self.adjacency.allows(at, way) && self.ring(at.step(way)) == self.ring(at) - 1
            };
            let mut ways = back.heading().into_iter().chain(Direction::ALL);
            let way = ways
                .find(leads_back)
                .expect("each ring was reached from the one before");
            back.extend(way, 1);
            at = at.step(way);
        }
        for leg in back.reversed().legs() {
            route.extend(leg.direction, leg.steps);
        }
        Ok(())
    }
}
