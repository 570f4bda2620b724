//! The ways to what is out of reach that need the fewest walls and monsters removed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::draft::Gap;
use super::outer_walls::{Breach, OuterWalls};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Size, Window, ones};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

/// The price of one removal. Each has up to a quarter more added at random, which varies the choice
/// among ways that are about as good.
const REMOVAL: u64 = 1 << 8;
/// Each kind of breach costs more than all the lesser removals that a repair has time for.
const BESIDE_OUTSIDE: u64 = 1 << 24;
const ON_EDGE: u64 = 1 << 38;

/// The cells of a `BitGrid::neighbourhood` that a step each way stays next to, or on.
///
/// ```text
/// east   . x x      south-east   . . .
///        . x x                   . x x
///        . x x                   . x x
/// ```
const OVERLAPS: [usize; 8] = [0o666, 0o660, 0o770, 0o330, 0o333, 0o033, 0o077, 0o066];

/// Scratch space for such searches.
pub(super) struct RemovalSearch {
    size: Size,
    outer_walls: OuterWalls,
    /// For each cell, the least price found times 8, plus the direction of arrival, plus 1. It is 0
    /// for a cell that is safe already, or has not been reached.
    labels: Vec<u64>,
    labelled: Vec<u32>,
    /// How many cells all its searches have taken up.
    pub searched: usize,
    most_searched: usize,
}

impl RemovalSearch {
    pub fn new(size: Size, outer_walls: OuterWalls, most_searched: usize) -> Self {
        Self {
            size,
            outer_walls,
            labels: vec![0; size.cells()],
            labelled: Vec::new(),
            searched: 0,
            most_searched,
        }
    }

    /// The walls and monsters in the way across `gap`. It clears the way to the cheapest target, and then goes on from
    /// there too, as Prim's algorithm does. It stops early at one of `enough`, or once `most_searched` is reached.
    pub fn find(
        &mut self,
        mut dungeon: Dungeon,
        gap: Gap,
        enough: Option<&BitGrid>,
        salt: u64,
        work: &WorkLimit,
    ) -> Result<Vec<Cell>> {
        for index in self.labelled.drain(..) {
            self.labels[index as usize] = 0;
        }
        let Gap {
            reached: mut safe,
            targets,
            ..
        } = gap;
        let (directions, mut targets_left) = (dungeon.steps(), targets.count());
        let rim = safe.without(&safe.interior());
        let mut queue = BinaryHeap::new();
        // The cells that have become safe, which cost nothing and so need no order.
        let mut fresh: Vec<Cell> = rim.cells().collect();
        let (mut removals, mut has_enough) = (Vec::new(), false);
        loop {
            work.spend(Work(100))?;
            self.searched += 1;
            if targets_left == 0 || has_enough || self.searched > self.most_searched {
                return Ok(removals);
            }
            let (price, cell) = match fresh.pop() {
                Some(cell) => (0, cell),
                None => match queue.pop() {
                    Some(Reverse((price, index))) => (price, self.size.cell_at(index)),
                    None => return Ok(removals),
                },
            };
            let label = self.label(cell);
            if price > 0 && label.is_none_or(|(least, _)| least < price) {
                continue;
            }
            if label.is_some() && (price == 0 || targets.get(cell)) {
                let mut at = cell;
                while let Some((_, arrival)) = self.label(at) {
                    let from = at.step(arrival.reverse());
                    for obstacle in obstacles(
                        &dungeon,
                        from,
                        arrival,
                        dungeon.monsters.neighbourhood(from),
                    ) {
                        // Steps around a monster that is gone may now be free.
                        if dungeon.monsters.get(obstacle) {
                            fresh.extend(
                                Window::of(obstacle)
                                    .with_border(self.size)
                                    .cells()
                                    .filter(|&near| safe.get(near)),
                            );
                        }
                        dungeon.open.set(obstacle);
                        dungeon.monsters.clear(obstacle);
                        removals.push(obstacle);
                    }
                    self.labels[self.size.index(at)] = 0;
                    safe.set(at);
                    targets_left -= usize::from(targets.get(at));
                    has_enough |= enough.is_some_and(|enough| enough.get(at) && targets.get(at));
                    fresh.push(at);
                    at = from;
                }
                continue;
            }
            // The monsters that the last step removed are not paid for again.
            let removed = label.map_or(0, |(_, arrival)| overlap(arrival.reverse()));
            let monsters = dungeon.monsters.neighbourhood(cell) & !removed;
            for &direction in directions {
                let next = cell.step(direction);
                if !self.size.contains(next) || safe.get(next) {
                    continue;
                }
                let toll: u64 = obstacles(&dungeon, cell, direction, monsters)
                    .map(|obstacle| self.price_of(obstacle, &dungeon, salt))
                    .sum();
                let onward = price + toll;
                let index = self.size.index(next);
                if self.label(next).is_none_or(|(least, _)| onward < least) {
                    if self.labels[index] == 0 {
                        self.labelled.push(index as u32);
                    }
                    self.labels[index] = onward * 8 + u64::from(direction.eighths()) + 1;
                    match onward {
                        0 => fresh.push(next),
                        _ => queue.push(Reverse((onward, index as u32))),
                    }
                }
            }
        }
    }

    #[inline]
    fn label(&self, cell: Cell) -> Option<(u64, Direction)> {
        let label = self.labels[self.size.index(cell)].checked_sub(1)?;
        Some((label / 8, Direction::from_eighths(label as u8)))
    }

    #[inline]
    fn price_of(&self, obstacle: Cell, dungeon: &Dungeon, salt: u64) -> u64 {
        match self.outer_walls.breach(obstacle, dungeon) {
            Breach::Edge => return ON_EDGE,
            Breach::Outside => return BESIDE_OUTSIDE,
            Breach::None => {}
        }
        // The top six bits of a multiplicative hash.
        let seed = (self.size.index(obstacle) as u64 + 1).wrapping_mul(salt | 1);
        REMOVAL + ((seed ^ seed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58)
    }
}

#[inline]
fn overlap(direction: Direction) -> usize {
    OVERLAPS[usize::from(direction.eighths())]
}

/// What must go for a step to be safe: a wall that it enters, and those of the neighbourhood's
/// `monsters` that are on or next to both its cells.
#[inline]
fn obstacles(
    dungeon: &Dungeon,
    from: Cell,
    direction: Direction,
    monsters: usize,
) -> impl Iterator<Item = Cell> + use<> {
    let to = from.step(direction);
    let is_wall = !dungeon.open.get(to) && !dungeon.monsters.get(to);
    let watchers = ones((monsters & overlap(direction)) as u64);
    let watchers =
        watchers.map(move |bit| Cell::new(from.row + bit / 3 - 1, from.col + bit % 3 - 1));
    watchers.chain(is_wall.then_some(to))
}
