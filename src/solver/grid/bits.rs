//! One bit for each cell, packed in rows of 64-bit words.

use std::ops::Range;

use super::size::Size;
use super::window::Window;
use crate::solver::{Cell, Direction};

/// A set of cells inside a border of zeros, so that reading a neighbour needs no edge test.
///
/// Each row ends in at least one spare bit, which is also the next row's left border. A zero row
/// and two more zero words lie above and below. Grids of one size share word indices.
///
/// ```text
/// 0 0 0 0 0      Here a word is drawn as five bits. Column 0 is a word's lowest bit, but all
/// 1 0 1 1 0      pictures show it on the left. So `<< 1` moves cells east, and `>> 1` west.
/// 0 1 1 0 0
/// 0 0 0 0 0
/// ```
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BitGrid {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    pub fn empty(size: Size) -> Self {
        let stride = size.cols / 64 + 1;
        Self {
            size,
            stride,
            words: vec![0; (size.rows + 2) * stride + 4],
        }
    }

    pub fn from_fn(size: Size, mut contains: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::empty(size);
        for cell in size.all_cells() {
            if contains(cell) {
                grid.set(cell);
            }
        }
        grid
    }

    /// The cells whose byte, in reading order, is none of `left_out`.
    pub fn of_bytes_other_than(size: Size, bytes: &[u8], left_out: &[u8]) -> Self {
        let mut grid = Self::empty(size);
        let mut flags = vec![0; size.cols.next_multiple_of(64)];
        for (row, bytes) in bytes.chunks(size.cols).enumerate() {
            flags[..size.cols].fill(1);
            for other in left_out {
                flags
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(flag, byte)| *flag &= u8::from(byte != other));
            }
            for (word, flags) in grid.row_mut(row).iter_mut().zip(flags.chunks(64)) {
                // The product has the low bit of each of eight bytes in its top byte.
                let packed = |&eight: &[u8; 8]| {
                    u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
                };
                *word = flags
                    .as_chunks()
                    .0
                    .iter()
                    .map(packed)
                    .rfold(0, |word, byte| word << 8 | byte);
            }
        }
        grid
    }

    pub fn reserve_rows(&mut self, more_rows: usize) {
        self.words.reserve_exact(more_rows * self.stride);
    }

    /// A grid of the same size whose words are `word(index)`. Those must leave the spare bits zero.
    #[inline]
    pub fn derive(&self, word: impl Fn(usize) -> u64) -> Self {
        let mut derived = Self::empty(self.size);
        let inside = self.row_start(0)..self.row_start(self.size.rows);
        for (slot, index) in derived.words[inside.clone()].iter_mut().zip(inside) {
            *slot = word(index);
        }
        derived
    }

    /// Adds empty rows until there are `rows`, which must not be fewer than now.
    #[inline]
    pub fn grow_to(&mut self, rows: usize) {
        self.words.resize((rows + 2) * self.stride + 4, 0);
        self.size.rows = rows;
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let start = self.row_start(row);
        &mut self.words[start..start + self.stride]
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Words from one row to the next.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The index of a row's first word.
    #[inline]
    pub fn row_start(&self, row: usize) -> usize {
        row.wrapping_add(1) * self.stride + 2
    }

    /// The words of a row, or of the border row on either side.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[self.row_start(row)..][..self.stride]
    }

    /// The cell's bit, counted through all the words.
    #[inline]
    pub fn bit_index(&self, cell: Cell) -> usize {
        (self.row_start(cell.row) * 64).wrapping_add(cell.col)
    }

    /// What one step adds to a `bit_index`.
    #[inline]
    pub fn bit_stride(&self, direction: Direction) -> isize {
        let (down, right) = direction.offset();
        down * 64 * self.stride as isize + right
    }

    /// Whether it has each of `count` cells in a line, from `first` on.
    #[inline]
    pub fn has_line(&self, first: Cell, direction: Direction, count: usize) -> bool {
        let (origin, stride) = (self.bit_index(first), self.bit_stride(direction));
        (0..count as isize).all(|step| self.bit(origin.wrapping_add_signed(step * stride)))
    }

    #[inline]
    pub fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// `cell` may be one step outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.bit(self.bit_index(cell))
    }

    /// The nine cells from the one north-west of `cell` to the one south-east of it, in reading
    /// order from bit 0.
    ///
    /// ```text
    /// 0 1 2
    /// 3 4 5
    /// 6 7 8
    /// ```
    #[inline(always)]
    pub fn neighbourhood(&self, cell: Cell) -> usize {
        let west = self.bit_index(cell) - 1;
        let shift = west % 64;
        // A stride fits in 32 bits. Told so, the compiler drops every bounds check but the first.
        let stride = self.stride as u32 as usize;
        let near = &self.words[west / 64 - stride..][..2 * stride + 2];
        let three = |at: usize| {
            let spilled = if shift > 61 {
                near[at + 1] << (64 - shift)
            } else {
                0
            };
            (near[at] >> shift | spilled) & 7
        };
        (three(0) | three(stride) << 3 | three(2 * stride) << 6) as usize
    }

    #[inline]
    pub fn set(&mut self, cell: Cell) {
        let index = self.bit_index(cell);
        self.words[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        let index = self.bit_index(cell);
        self.words[index / 64] &= !(1 << (index % 64));
    }

    /// As `set` or `clear`, with no branch.
    #[inline]
    pub fn put(&mut self, cell: Cell, is_member: bool) {
        let index = self.bit_index(cell);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_member) << (index % 64);
    }

    /// Puts a run of one row's cells into the set, or takes it out.
    pub fn fill_run(&mut self, row: usize, cols: Range<usize>, is_member: bool) {
        let words = self.row_mut(row);
        let mut col = cols.start;
        while col < cols.end {
            let count = (64 - col % 64).min(cols.end - col);
            let run = low_bits(count) << (col % 64);
            if is_member {
                words[col / 64] |= run;
            } else {
                words[col / 64] &= !run;
            }
            col += count;
        }
    }

    pub fn fill(&mut self, window: Window, is_member: bool) {
        for row in window.row_range() {
            self.fill_run(row, window.col_range(), is_member);
        }
    }

    /// Makes the rows of `window` what they are in `source`, which has the same size. It copies
    /// whole words, so up to 63 cells on each side of the window change too.
    pub fn copy_around(&mut self, window: Window, source: &Self) {
        let words = window.col / 64..window.col_range().end.div_ceil(64);
        for row in window.row_range() {
            self.row_mut(row)[words.clone()].copy_from_slice(&source.row(row)[words.clone()]);
        }
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(self.words())
    }

    /// The word at `index`, with each bit replaced by that of the cell to its west.
    #[inline]
    pub fn west_of(&self, index: usize) -> u64 {
        self.words[index] << 1 | self.words[index - 1] >> 63
    }

    /// The word at `index`, with each bit replaced by that of the cell to its east.
    #[inline]
    pub fn east_of(&self, index: usize) -> u64 {
        self.words[index] >> 1 | self.words[index + 1] << 63
    }

    /// Its cells whose eight neighbours are all in it too.
    pub fn interior(&self) -> Self {
        let three = |at: usize| self.west_of(at) & self.words[at] & self.east_of(at);
        self.derive(|at| three(at - self.stride) & three(at) & three(at + self.stride))
    }

    /// Its cells that are not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        self.derive(|at| self.words[at] & !other.words[at])
    }

    /// The cells that are in both.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.derive(|at| self.words[at] & other.words[at])
    }

    /// The cells that are in either.
    pub fn with(&self, other: &Self) -> Self {
        self.derive(|at| self.words[at] | other.words[at])
    }

    pub fn count(&self) -> usize {
        self.count_shared(self)
    }

    pub fn count_shared(&self, other: &Self) -> usize {
        self.words
            .iter()
            .zip(&other.words)
            .map(|(ours, theirs)| (ours & theirs).count_ones() as usize)
            .sum()
    }

    /// The cells in the set, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.rows).flat_map(|row| self.cells_in_row(row))
    }

    pub fn cells_in_row(&self, row: usize) -> impl Iterator<Item = Cell> {
        let words = self.row(row).iter().enumerate();
        words.flat_map(move |(index, &word)| {
            ones(word).map(move |bit| Cell::new(row, index * 64 + bit))
        })
    }

    /// The smallest window that holds its cells, if it has any.
    pub fn window(&self) -> Option<Window> {
        let of_row = |row: usize| {
            let words = self.row(row);
            let (first, last) = (
                words.iter().position(|&word| word != 0)?,
                words.iter().rposition(|&word| word != 0)?,
            );
            let first = Cell::new(row, 64 * first + words[first].trailing_zeros() as usize);
            Some(
                Window::of(first)
                    .including(Cell::new(row, 64 * last + words[last].ilog2() as usize)),
            )
        };
        (0..self.size.rows).filter_map(of_row).reduce(Window::union)
    }

    /// The grid with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let Size { rows, cols } = self.size;
        let mut swapped = Self::empty(Size {
            rows: cols,
            cols: rows,
        });
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..rows) {
                    *word = self.row(row)[left / 64];
                }
                transpose_block(&mut block);
                for (word, col) in block.into_iter().zip(left..cols) {
                    let index = swapped.row_start(col) + top / 64;
                    swapped.words[index] = word;
                }
            }
        }
        swapped
    }
}

/// A word with its lowest `count` bits set, for `count` from 1 to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Swaps the two off-diagonal quarters of the block, then those of each quarter, down to single
/// bits.
///
/// ```text
/// a b c d      a b i j      a e i m
/// e f g h      e f m n      b f j n
/// i j k l  ->  c d k l  ->  c g k o
/// m n o p      g h o p      d h l p
/// ```
fn transpose_block(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> half ^ *lower) & low_halves;
                *upper ^= difference << half;
                *lower ^= difference;
            }
        }
    }
}
