//! A search's scratch space: a number for each cell, which is wiped in proportion to its use.

use parking_lot::Mutex;

use crate::solver::grid::{Around, around};

/// Wiped arrays. A short search on a large maze takes far less time than zeroing a new one would.
static SPARES: Mutex<Vec<Vec<u64>>> = Mutex::new(Vec::new());
const MOST_SPARES: usize = 4;
/// Smaller arrays are quick to make, and larger ones come from the system already zeroed.
const WORTH_KEEPING: std::ops::RangeInclusive<usize> = 1 << 14..=1 << 22;

/// Every label starts as 0.
pub(in crate::solver::maze) struct Labels {
    /// A spare may be longer than `cells`.
    values: Vec<u64>,
    cells: usize,
    /// Which labels to wipe. Once it is full, all of them are.
    written: Vec<u32>,
}

impl Labels {
    pub fn new(cells: usize) -> Self {
        let spare = if WORTH_KEEPING.contains(&cells) {
            SPARES.lock().pop()
        } else {
            None
        };
        let fitting = spare.filter(|spare| spare.len() >= cells);
        Self {
            values: fitting.unwrap_or_else(|| vec![0; cells]),
            cells,
            written: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> u64 {
        self.values[index]
    }

    #[inline]
    pub fn set(&mut self, index: usize, label: u64) {
        if !self.has_lost_track() && self.values[index] == 0 {
            self.written.push(index as u32);
        }
        self.values[index] = label;
    }

    /// As `set`, for a cell that has a label.
    #[inline]
    pub fn replace(&mut self, index: usize, label: u64) {
        self.values[index] = label;
    }

    #[inline(always)]
    pub fn around(&self, index: usize, cols: usize) -> Around<u64> {
        around(&self.values, index, cols)
    }

    /// Zeros, for a caller that puts them back itself, and so needs no list of what to wipe.
    #[inline]
    pub fn untracked(&mut self) -> &mut [u64] {
        self.wipe();
        self.values_mut()
    }

    /// The caller must then `note_written` each label that it has set.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [u64] {
        &mut self.values[..self.cells]
    }

    #[inline]
    pub fn note_written(&mut self, indices: impl Iterator<Item = u32>) {
        if !self.has_lost_track() {
            self.written.extend(indices);
        }
    }

    pub fn wipe(&mut self) {
        if self.has_lost_track() {
            self.values[..self.cells].fill(0);
        } else {
            for &index in &self.written {
                self.values[index as usize] = 0;
            }
        }
        self.written.clear();
    }

    #[inline]
    fn has_lost_track(&self) -> bool {
        self.written.len() > self.cells / 16
    }
}

impl Drop for Labels {
    fn drop(&mut self) {
        if !WORTH_KEEPING.contains(&self.values.len()) {
            return;
        }
        self.wipe();
        let mut spares = SPARES.lock();
        if spares.len() < MOST_SPARES {
            spares.push(std::mem::take(&mut self.values));
        }
    }
}
