//! Everything that can be reached from one cell, found 64 cells at a time.

use std::collections::VecDeque;

use super::{BitGrid, Size};
use crate::solver::{Cell, Result, Work, WorkLimit};

/// Passing one word's cells on to the words around it.
const WORK_FOR_A_WORD: Work = Work(15);

/// The legal moves of a grid. Moves go both ways, so four directions describe all eight.
pub(crate) struct Adjacency {
    /// Each of these holds the cells from which that move may be made.
    pub east: BitGrid,
    pub south: BitGrid,
    pub south_east: BitGrid,
    pub south_west: BitGrid,
}

impl Adjacency {
    /// Moves between open neighbours, with or without diagonals that pass corners.
    pub fn between(open: &BitGrid, diagonals: bool, work: &WorkLimit) -> Result<Self> {
        work.spend(Work::copying(4 * open.byte_count()))?;
        let words = open.words();
        let down = open.stride();
        let diagonals = if diagonals { u64::MAX } else { 0 };
        Ok(Self {
            east: open.derive(|at| words[at] & open.east_of(at)),
            south: open.derive(|at| words[at] & words[at + down]),
            south_east: open.derive(|at| words[at] & open.east_of(at + down) & diagonals),
            south_west: open.derive(|at| words[at] & open.west_of(at + down) & diagonals),
        })
    }

    pub fn size(&self) -> Size {
        self.east.size()
    }

    /// For each cell in reading order, its moves, as the bits of `Directions`.
    pub fn moves_by_cell(&self) -> Vec<u8> {
        /// Eight bits, each as the low bit of a byte.
        fn spread(bits: u8) -> u64 {
            let alone = u64::from(bits).wrapping_mul(0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            (alone + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
        }
        let Self {
            east,
            south,
            south_east,
            south_west,
        } = self;
        let Size { rows, cols } = self.size();
        let mut moves = Vec::with_capacity(rows * cols + 8);
        for row in 0..rows {
            for (at, col) in (east.row_start(row)..).zip((0..cols).step_by(64)) {
                let above = at - east.stride();
                let by_side = [
                    east.words()[at],
                    south.words()[at],
                    east.west_of(at),
                    south.words()[above],
                    south_east.words()[at],
                    south_west.words()[at],
                    south_east.west_of(above),
                    south_west.east_of(above),
                ];
                for shift in (0..(cols - col).min(64)).step_by(8) {
                    let eight = by_side
                        .iter()
                        .rfold(0, |eight, side| eight << 1 | spread((side >> shift) as u8));
                    moves.extend(eight.to_le_bytes());
                }
            }
            moves.truncate((row + 1) * cols);
        }
        moves
    }

    /// The cells that can be reached from `start`.
    pub fn flood(&self, start: Cell, work: &WorkLimit) -> Result<BitGrid> {
        self.flood_across(start, &[], work)
    }

    /// As `flood`, where each of `links` also leads from its first cell to its second. They are
    /// sorted. A word is visited again only when it gains a cell.
    pub fn flood_across(
        &self,
        start: Cell,
        links: &[(Cell, Cell)],
        work: &WorkLimit,
    ) -> Result<BitGrid> {
        let mut reached = BitGrid::empty(self.size());
        let first = reached.bit_index(start);
        reached.set(start);
        self.spread(reached, [first / 64], links, work)
    }

    /// The cells that can be reached from any of `starts`.
    pub fn flood_from(&self, starts: &BitGrid, work: &WorkLimit) -> Result<BitGrid> {
        let words = starts.words().iter().enumerate();
        let filled = words.filter(|&(_, &word)| word != 0).map(|(at, _)| at);
        self.spread(starts.clone(), filled, &[], work)
    }

    /// `filled` are the words of `reached` that have any cells.
    fn spread(
        &self,
        mut reached: BitGrid,
        filled: impl IntoIterator<Item = usize>,
        links: &[(Cell, Cell)],
        work: &WorkLimit,
    ) -> Result<BitGrid> {
        work.spend(Work::copying(reached.byte_count()))?;
        let as_bits = |&(from, to): &(Cell, Cell)| (reached.bit_index(from), reached.bit_index(to));
        let links: Vec<_> = links.iter().map(as_bits).collect();
        let down = reached.stride();
        let mut front = Front::new(reached.words_mut());
        filled.into_iter().for_each(|at| front.push(at));
        let [east, south, south_east, south_west] =
            [&self.east, &self.south, &self.south_east, &self.south_west].map(BitGrid::words);

        while let Some(at) = front.pop() {
            work.spend(WORK_FOR_A_WORD)?;
            let cells = spread_along_row(front.reached[at], east[at]);
            front.reached[at] = cells;
            if !links.is_empty() {
                work.spend(WORK_FOR_A_WORD * 3)?;
                front.take_links(at, &links);
            }
            let above = at - down;
            let below = at + down;
            let to_east = cells & south_east[at];
            let to_west = cells & south_west[at];
            front.add(below, cells & south[at] | to_east << 1 | to_west >> 1);
            front.add(
                above,
                cells & south[above]
                    | cells >> 1 & south_east[above]
                    | cells << 1 & south_west[above],
            );
            // The word's last and first cells also lead into the words beside it.
            if cells >> 63 == 1 {
                front.add(at + 1, east[at] >> 63);
                front.add(below + 1, to_east >> 63);
                front.add(above + 1, south_west[above + 1] & 1);
            }
            if cells & 1 == 1 {
                front.add(at - 1, east[at - 1] & 1 << 63);
                front.add(below - 1, to_west << 63);
                front.add(above - 1, south_east[above - 1] & 1 << 63);
            }
        }
        Ok(reached)
    }
}

/// The words that have gained cells and not yet passed them on.
struct Front<'a> {
    reached: &'a mut [u64],
    queued: Vec<bool>,
    queue: VecDeque<usize>,
}

impl<'a> Front<'a> {
    fn new(reached: &'a mut [u64]) -> Self {
        Self {
            queued: vec![false; reached.len()],
            reached,
            queue: VecDeque::new(),
        }
    }

    #[inline]
    fn add(&mut self, at: usize, cells: u64) {
        if cells & !self.reached[at] != 0 {
            self.reached[at] |= cells;
            self.push(at);
        }
    }

    #[inline]
    fn push(&mut self, at: usize) {
        if !self.queued[at] {
            self.queued[at] = true;
            self.queue.push_back(at);
        }
    }

    /// `links` are pairs of bit indices, sorted.
    fn take_links(&mut self, at: usize, links: &[(usize, usize)]) {
        let first = links.partition_point(|&(from, _)| from / 64 < at);
        for &(from, to) in links[first..]
            .iter()
            .take_while(|&&(from, _)| from / 64 == at)
        {
            self.add(to / 64, (self.reached[at] >> (from % 64) & 1) << (to % 64));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        let at = self.queue.pop_front()?;
        self.queued[at] = false;
        Some(at)
    }
}

/// Spreads `cells` both ways through one word, where bit `n` of `joins` joins cells `n` and `n +
/// 1`.
///
/// ```text
/// joins      1 1 1 1 0 1 0
/// cells      0 0 1 0 0 0 0
/// eastward   0 0 1 1 1 0 0     adding the cell to the joins carries along their chain
/// reach 1    0 1 1 1 1 0 0     westward, the reach doubles at each step
/// reach 2    1 1 1 1 1 0 0
/// ```
#[inline]
fn spread_along_row(cells: u64, mut joins: u64) -> u64 {
    let mut spread = cells | ((cells & joins).wrapping_add(joins) ^ joins);
    for reach in [1, 2, 4, 8, 16, 32] {
        spread |= spread >> reach & joins;
        joins &= joins >> reach;
    }
    spread
}
