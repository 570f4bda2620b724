//! A priority queue for totals that never fall, and that mostly rise by a little at a time.
//!
//! Cells wait unsorted in a ring of buckets, and a bucket is sorted only when its turn comes:
//!
//! ```text
//! totals    40..48   48..56   56..64   64..72
//! ring      (open)   51 49    .        70 64 66
//! sorted    47 44 41                             the open bucket, taken from the right
//! late      46                                   joined it after it was sorted
//! ```

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a search knows in advance about its totals.
#[derive(Clone, Copy)]
pub(in crate::solver::maze) struct WeightRange {
    /// Totals that differ by less than this may be taken in any order. 1 asks for the exact order.
    pub slack: u64,
    /// The most by which one step usually raises a total.
    pub widest_step: u64,
}

/// With more buckets there is less to sort in each, but more to skip.
const BUCKETS_PER_STEP: u64 = 256;
/// Emptied buckets keep room for this many cells between them, and free any more.
const KEPT_CAPACITY: usize = 1 << 18;

/// A total's distance from the start of its bucket, above a cell's index.
type Waiting = u64;

thread_local! {
    /// The emptied buckets of the last queue that had many. A short search puts a few cells in each
    /// of them, and would spend much of its time on allocating them anew.
    static SPARE_RING: Cell<Vec<Vec<Waiting>>> = Cell::default();
}

pub(super) struct BucketQueue {
    /// A bucket is `1 << shift` wide.
    shift: u32,
    needs_sorting: bool,
    ring: Vec<Vec<Waiting>>,
    /// A bit for each bucket of the ring that has cells.
    occupied: Vec<u64>,
    /// The open bucket's first total, divided by its width.
    open: u64,
    sorted: Vec<Waiting>,
    late: BinaryHeap<Reverse<Waiting>>,
    /// Cells at the total that was last taken. The newest goes first, which heads for the goal.
    ties: Vec<u32>,
    last_total: u64,
    /// Totals beyond the ring, each with its cell. They are rare: a link leads to one, or a leap
    /// in a heuristic.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl BucketQueue {
    /// No total may be below `first_total`.
    pub fn new(weight_range: WeightRange, first_total: u64) -> Self {
        let width = weight_range
            .slack
            .max(weight_range.widest_step / BUCKETS_PER_STEP);
        let shift = width.ilog2().min(32);
        let buckets = ((weight_range.widest_step >> shift) + 2).next_power_of_two() as usize;
        let mut ring = if buckets as u64 >= BUCKETS_PER_STEP {
            SPARE_RING.take()
        } else {
            Vec::new()
        };
        ring.resize_with(buckets, Vec::new);
        Self {
            shift,
            needs_sorting: 1 << shift > weight_range.slack,
            ring,
            occupied: vec![0; buckets.div_ceil(64)],
            open: first_total >> shift,
            sorted: Vec::new(),
            late: BinaryHeap::new(),
            ties: Vec::new(),
            last_total: first_total,
            far: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, total: u64, index: u32) {
        let bucket = total >> self.shift;
        let waiting = (total - (bucket << self.shift)) << 32 | u64::from(index);
        if !self.is_within_ring(total) {
            self.far.push(Reverse((total, index)));
        } else if bucket > self.open {
            let slot = bucket as usize & (self.ring.len() - 1);
            self.ring[slot].push(waiting);
            self.occupied[slot / 64] |= 1 << (slot % 64);
        } else if total <= self.last_total || !self.needs_sorting {
            self.ties.push(index);
        } else {
            self.late.push(Reverse(waiting));
        }
    }

    #[inline(always)]
    fn is_within_ring(&self, total: u64) -> bool {
        total >> self.shift < self.open + self.ring.len() as u64
    }

    /// Moves into the ring the far totals that it has come to cover.
    fn bring_near(&mut self) {
        if let Some(&Reverse((least, _))) = self.far.peek()
            && self.first_occupied(0).is_none()
        {
            self.open = (least >> self.shift) - 1;
        }
        while let Some(&Reverse((total, index))) = self.far.peek()
            && self.is_within_ring(total)
        {
            self.far.pop();
            self.push(total, index);
        }
    }

    /// The index of a cell with the least total.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if let Some(index) = self.ties.pop() {
            return Some(index);
        }
        if self.sorted.is_empty() && self.late.is_empty() {
            self.open_next_bucket()?;
        }
        let waiting = match self.late.peek() {
            Some(Reverse(late)) if self.sorted.last().is_none_or(|next| late < next) => {
                self.late.pop()?.0
            }
            _ => self.sorted.pop()?,
        };
        self.last_total = (self.open << self.shift) + (waiting >> 32);
        Some(waiting as u32)
    }

    #[inline(never)]
    fn open_next_bucket(&mut self) -> Option<()> {
        self.bring_near();
        let last_slot = self.ring.len() - 1;
        let open_slot = self.open as usize & last_slot;
        let slot = self
            .first_occupied(open_slot)
            .or_else(|| self.first_occupied(0))?;
        self.open += (slot.wrapping_sub(open_slot) & last_slot) as u64;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.sorted.shrink_to(KEPT_CAPACITY / self.ring.len());
        std::mem::swap(&mut self.sorted, &mut self.ring[slot]);
        if self.needs_sorting {
            self.sorted
                .sort_unstable_by_key(|&waiting| Reverse(waiting >> 32));
        }
        Some(())
    }

    /// The first slot with cells, from `from` to the end of the ring.
    fn first_occupied(&self, from: usize) -> Option<usize> {
        let mut wanted = u64::MAX << (from % 64);
        for (index, word) in self.occupied.iter().enumerate().skip(from / 64) {
            if word & wanted != 0 {
                return Some(index * 64 + (word & wanted).trailing_zeros() as usize);
            }
            wanted = u64::MAX;
        }
        None
    }
}

impl Drop for BucketQueue {
    fn drop(&mut self) {
        let buckets = self.ring.len();
        if (buckets as u64) < BUCKETS_PER_STEP {
            return;
        }
        let mut from = 0;
        while let Some(slot) = self.first_occupied(from) {
            self.ring[slot].clear();
            self.ring[slot].shrink_to(KEPT_CAPACITY / buckets);
            from = slot + 1;
        }
        SPARE_RING.set(std::mem::take(&mut self.ring));
    }
}
