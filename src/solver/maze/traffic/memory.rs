//! The limit on what one plan may hold in memory.

use std::cell::Cell;

use super::query::TrafficQuery;
use crate::solver::maze::graph::Network;
use crate::solver::{Error, Result};

const MOST_BYTES: usize = 512 << 20;
/// A search among even a few units may need this much to find a plan, or to show that there is none.
const BYTES_FOR_ANY_SEARCH: usize = 24 << 20;

/// It counts bytes before they are allocated.
pub(super) struct Memory {
    left: Cell<usize>,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        Self {
            left: Cell::new(bytes),
        }
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    /// Returns whether there was room.
    pub fn try_to_take(&self, bytes: usize) -> bool {
        self.left()
            .checked_sub(bytes)
            .inspect(|&left| self.left.set(left))
            .is_some()
    }

    pub fn take(&self, bytes: usize) -> Result<()> {
        self.try_to_take(bytes).then_some(()).ok_or_else(too_large)
    }

    pub fn give_back(&self, bytes: usize) {
        self.left.set(self.left() + bytes);
    }
}

#[cold]
pub(super) fn too_large() -> Error {
    let message = format!(
        "The units' distance tables and their plan would take over the limit of {} MiB. Send fewer units, nearer goals \
         or a smaller grid. Tables are 32 times smaller with `cardinal` moves and no costs, edges or links.",
        MOST_BYTES >> 20
    );
    Error::limit(message).in_field("units")
}

impl TrafficQuery {
    /// The most memory that planning it takes.
    pub(in crate::solver::maze) fn most_bytes(&self, network: Network) -> usize {
        let size = network.maze.size();
        // Tables have pages of up to 32 rows and columns, and rows of nodes are up to twice as long as the grid's.
        let cells = size.rows.next_multiple_of(32) * size.cols.next_multiple_of(32);
        let for_tables = if network.is_four_way_and_even() {
            1
        } else {
            12
        };
        let (shared, for_ticks) = match self.horizon {
            Some(ticks) => (100 * cells, 12 * ticks),
            None => (BYTES_FOR_ANY_SEARCH + 700 * cells, 4 * cells),
        };
        let for_a_unit = 4096 + for_tables * cells + for_ticks;
        (shared + for_a_unit.saturating_mul(self.units.len())).min(MOST_BYTES)
    }
}
