//! When each node is taken, and by which unit. The times between are its safe intervals.

use super::fleet::UnitId;
use super::roads::{Node, Roads};

pub(super) const NEVER: u32 = u32::MAX;

/// A unit's stay at a node, and the safe interval before it.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub first: u32,
    /// `NEVER` if it stays for good.
    pub last: u32,
    pub unit: UnitId,
    /// The latest search that has been in that interval, and the earliest tick at which it was.
    pub search: u32,
    pub earliest: u32,
}

/// It ends each node's list, so that the last safe interval has a stay too.
const END_OF_TIME: Stay = Stay {
    first: NEVER,
    last: NEVER,
    unit: UnitId::MAX,
    search: 0,
    earliest: 0,
};

pub(super) struct Reservations {
    /// For each node, its place in `lists`. The first of those stands for each node that has never been used.
    places: Vec<u32>,
    /// Each is in order of time.
    lists: Vec<Vec<Stay>>,
    stays: usize,
}

impl Reservations {
    pub fn new(roads: &Roads) -> Self {
        Self {
            places: vec![0; roads.node_count()],
            lists: vec![vec![END_OF_TIME]],
            stays: 0,
        }
    }

    /// About the memory that it takes with so many more stays.
    pub fn bytes_with(&self, more: usize) -> usize {
        (self.lists.len() + more.min(self.places.len())) * 128
            + (self.stays + more) * 2 * size_of::<Stay>()
    }

    #[inline(always)]
    pub fn at(&self, node: Node) -> &[Stay] {
        &self.lists[self.places[node as usize] as usize]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, node: Node) -> &mut Vec<Stay> {
        let place = &mut self.places[node as usize];
        if *place == 0 {
            *place = self.lists.len() as u32;
            self.lists.push(vec![END_OF_TIME]);
        }
        &mut self.lists[*place as usize]
    }

    /// The index of the first stay that has not ended before `tick`.
    #[inline(always)]
    pub fn index_at(stays: &[Stay], tick: u32) -> usize {
        stays.partition_point(|stay| stay.last < tick)
    }

    #[inline]
    pub fn occupant(&self, node: Node, tick: u32) -> Option<UnitId> {
        let stays = self.at(node);
        let stay = stays[Self::index_at(stays, tick)];
        (stay.first <= tick).then_some(stay.unit)
    }

    /// The first tick from which a node is free for good, or `NEVER`.
    pub fn free_from(&self, node: Node) -> u32 {
        let stays = self.at(node);
        stays
            .len()
            .checked_sub(2)
            .map_or(0, |last| stays[last].last.saturating_add(1))
    }

    /// Whether some unit moves between two nodes, either way, and arrives at `tick`.
    pub fn is_crossed(&self, [one, other]: [Node; 2], tick: u32) -> bool {
        let moves = |from, to| {
            self.occupant(from, tick - 1)
                .is_some_and(|unit| self.occupant(to, tick) == Some(unit))
        };
        moves(one, other) || moves(other, one)
    }

    pub fn add(&mut self, unit: UnitId, path: &[Node]) {
        for (node, first, last) in stays_of(path) {
            let stays = self.at_mut(node);
            stays.insert(
                Self::index_at(stays, first),
                Stay {
                    first,
                    last,
                    unit,
                    ..END_OF_TIME
                },
            );
            self.stays += 1;
        }
    }

    pub fn remove(&mut self, path: &[Node]) {
        for (node, first, _) in stays_of(path) {
            let stays = self.at_mut(node);
            stays.remove(Self::index_at(stays, first));
            self.stays -= 1;
        }
    }
}

/// Each node of a path, with the first and the last tick of its stay there.
fn stays_of(path: &[Node]) -> impl Iterator<Item = (Node, u32, u32)> {
    path.chunk_by(PartialEq::eq).scan(0, |tick, stay| {
        let first = std::mem::replace(tick, *tick + stay.len() as u32);
        Some((
            stay[0],
            first,
            if *tick as usize == path.len() {
                NEVER
            } else {
                *tick - 1
            },
        ))
    })
}
