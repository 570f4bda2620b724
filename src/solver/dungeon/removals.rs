//! The way to something out of reach that needs the fewest walls and monsters removed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::outer_walls::{Breach, OuterWalls};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Size, ones};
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

    /// The walls and monsters in the way from the `safe` cells to the cheapest of `targets`.
    /// There are none if `most_searched` is reached first.
    pub fn find(
        &mut self,
        dungeon: &Dungeon,
        safe: &BitGrid,
        targets: &BitGrid,
        salt: u64,
        work: &WorkLimit,
    ) -> Result<Vec<Cell>> {
        for index in self.labelled.drain(..) {
            self.labels[index as usize] = 0;
        }
        let directions = dungeon.steps();
        let rim = safe.without(&safe.interior());
        let mut queue: BinaryHeap<_> = rim
            .cells()
            .map(|cell| Reverse((0, self.size.index(cell) as u32)))
            .collect();
        while let Some(Reverse((price, index))) = queue.pop() {
            work.spend(Work(150))?;
            self.searched += 1;
            if self.searched > self.most_searched {
                break;
            }
            let cell = self.size.cell_at(index);
            let label = self.label(cell);
            if label.is_some_and(|(least, _)| least < price) {
                continue;
            }
            if targets.get(cell) {
                return Ok(self.obstacles_before(cell, dungeon));
            }
            // The monsters that the last step removed are not paid for again.
            let removed = label.map_or(0, |(_, arrival)| overlap(arrival.reverse()));
            let monsters = dungeon.monsters.neighbourhood(cell) & !removed;
            for &direction in directions {
                let next = cell.step(direction);
                if !self.size.contains(next) || safe.get(next) {
                    continue;
                }
                let toll: u64 = obstacles(dungeon, cell, direction, monsters)
                    .map(|obstacle| self.price_of(obstacle, dungeon, salt))
                    .sum();
                let onward = price + toll;
                let index = self.size.index(next);
                if self.label(next).is_none_or(|(least, _)| onward < least) {
                    if self.labels[index] == 0 {
                        self.labelled.push(index as u32);
                    }
                    self.labels[index] = onward * 8 + u64::from(direction.eighths()) + 1;
                    queue.push(Reverse((onward, index as u32)));
                }
            }
        }
        Ok(Vec::new())
    }

    #[inline]
    fn label(&self, cell: Cell) -> Option<(u64, Direction)> {
        let label = self.labels[self.size.index(cell)].checked_sub(1)?;
        Some((label / 8, Direction::from_eighths(label as u8)))
    }

    fn obstacles_before(&self, mut cell: Cell, dungeon: &Dungeon) -> Vec<Cell> {
        let mut found = Vec::new();
        while let Some((_, arrival)) = self.label(cell) {
            cell = cell.step(arrival.reverse());
            found.extend(obstacles(
                dungeon,
                cell,
                arrival,
                dungeon.monsters.neighbourhood(cell),
            ));
        }
        found.sort_unstable();
        found.dedup();
        found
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
