//! The legs that each edge stands for. Copying a shortcut's legs is several times as quick as taking
//! it apart, edge by edge.

use crate::solver::grid::Leg;
use crate::solver::{Cell, Direction};

/// A longer shortcut is taken apart, which then costs little beside the copying.
const MOST_LEGS_OF_A_SHORTCUT: usize = 48;

/// By the edge's index, from its lower node to its higher one. A shortcut may have none.
pub(super) struct EdgeLegs {
    /// One more than there are edges, since each ends where the next starts.
    starts: Vec<u32>,
    legs: Vec<Leg>,
    /// Shortcuts get no legs once there are this many.
    enough: usize,
}

impl EdgeLegs {
    pub fn new(enough: usize) -> Self {
        Self {
            starts: vec![0],
            legs: Vec::new(),
            enough,
        }
    }

    #[inline]
    pub fn of(&self, edge: usize) -> &[Leg] {
        &self.legs[self.starts[edge] as usize..self.starts[edge + 1] as usize]
    }

    /// Adds the next edge, which joins two cells that see each other.
    pub fn push_direct(&mut self, from: Cell, to: Cell) {
        self.legs.extend(legs_between(from, to));
        self.starts.push(self.legs.len() as u32);
    }

    /// Adds the next edge, which leads back along one earlier edge and then on along another.
    pub fn push_shortcut(&mut self, down: usize, up: usize) {
        let (down, up) = (self.of(down), self.of(up));
        let has_both = !down.is_empty() && !up.is_empty();
        let is_short = down.len() + up.len() <= MOST_LEGS_OF_A_SHORTCUT;
        if has_both && is_short && self.legs.len() < self.enough {
            let mut joined: Vec<Leg> = backwards(down).chain(up.iter().copied()).collect();
            joined.dedup_by(|next, kept| {
                let is_alike = next.direction == kept.direction;
                if is_alike {
                    kept.steps += next.steps;
                }
                is_alike
            });
            self.legs.extend(joined);
        }
        self.starts.push(self.legs.len() as u32);
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of::<Leg>() * self.legs.capacity()
    }
}

/// The same way, from its other end.
#[inline]
pub(super) fn backwards(legs: &[Leg]) -> impl Iterator<Item = Leg> {
    legs.iter().rev().map(|leg| leg.reversed())
}

/// The cheapest way between two cells on open ground: a diagonal leg, and then a straight one. It
/// leaves out one that has no steps.
#[inline]
pub(super) fn legs_between(from: Cell, to: Cell) -> impl Iterator<Item = Leg> {
    let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let (is_southward, is_eastward) = (to.row > from.row, to.col > from.col);
    let diagonal = match (is_southward, is_eastward) {
        (true, true) => Direction::SOUTH_EAST,
        (true, false) => Direction::SOUTH_WEST,
        (false, true) => Direction::NORTH_EAST,
        (false, false) => Direction::NORTH_WEST,
    };
    let straight = match (down > across, is_southward, is_eastward) {
        (true, true, _) => Direction::SOUTH,
        (true, false, _) => Direction::NORTH,
        (false, _, true) => Direction::EAST,
        (false, _, false) => Direction::WEST,
    };
    let leg = |direction, steps: usize| Leg {
        direction,
        steps: steps as u32,
    };
    let legs = [
        leg(diagonal, down.min(across)),
        leg(straight, down.abs_diff(across)),
    ];
    legs.into_iter().filter(|leg| leg.steps > 0)
}
