//! A value for each square of a grid, in pages that are made when they are first written.

use crate::solver::Result;
use crate::solver::maze::traffic::memory::Memory;

/// A page has `SIDE` by `SIDE` values.
pub(super) struct Pages<T, const SIDE: usize> {
    pages_in_a_row: usize,
    /// For each page of the grid, its place in `pages`. The first of those is blank, and stands for all that are not made.
    places: Vec<u32>,
    pages: Vec<[[T; SIDE]; SIDE]>,
}

impl<T: Copy + Default, const SIDE: usize> Pages<T, SIDE> {
    const PAGE_BYTES: usize = size_of::<[[T; SIDE]; SIDE]>();

    pub fn new(rows: usize, cols: usize, memory: &Memory) -> Result<Self> {
        memory.take(Self::least_bytes(rows, cols, 0))?;
        Ok(Self {
            pages_in_a_row: cols.div_ceil(SIDE),
            places: vec![0; rows.div_ceil(SIDE) * cols.div_ceil(SIDE)],
            pages: vec![[[T::default(); SIDE]; SIDE]],
        })
    }

    /// What it takes once it has a line of so many squares.
    pub fn least_bytes(rows: usize, cols: usize, length: usize) -> usize {
        rows.div_ceil(SIDE) * cols.div_ceil(SIDE) * size_of::<u32>()
            + (1 + length / SIDE) * Self::PAGE_BYTES
    }

    #[inline(always)]
    pub fn get(&self, row: usize, col: usize) -> T {
        let place = self.places[row / SIDE * self.pages_in_a_row + col / SIDE];
        self.pages[place as usize][row % SIDE][col % SIDE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, row: usize, col: usize, memory: &Memory) -> Result<&mut T> {
        let page = row / SIDE * self.pages_in_a_row + col / SIDE;
        if self.places[page] == 0 {
            self.make(page, memory)?;
        }
        Ok(&mut self.pages[self.places[page] as usize][row % SIDE][col % SIDE])
    }

    #[cold]
    fn make(&mut self, page: usize, memory: &Memory) -> Result<()> {
        let made = self.pages.len();
        if made == self.pages.capacity() {
            let more = (made / 2 + 4).min(self.places.len() + 1 - made);
            memory.take(more * Self::PAGE_BYTES)?;
            self.pages.reserve_exact(more);
        }
        self.places[page] = made as u32;
        self.pages.push([[T::default(); SIDE]; SIDE]);
        Ok(())
    }
}
