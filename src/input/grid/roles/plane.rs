//! The cells of one kind, painted row by row.

use fearless_simd::Level;

use crate::input::grid::scan::{ByteSet, pack};
use crate::solver::grid::{BitGrid, Size};

/// It takes neither room nor time until the first of them is met.
#[derive(Default)]
pub(super) struct Plane {
    pub bits: Option<BitGrid>,
    /// The bytes that stand for such cells in a row of ASCII, and in a row of layer masks.
    pub bytes: ByteSet,
    pub masks: ByteSet,
}

impl Plane {
    pub fn start(&mut self, expected: Size) -> &mut BitGrid {
        self.bits.get_or_insert_with(|| {
            let mut bits = BitGrid::empty(Size {
                rows: 0,
                ..expected
            });
            bits.reserve_rows(expected.rows);
            bits
        })
    }

    /// Sets the cells whose bytes are `members`. Returns whether every byte is `familiar`.
    #[inline]
    pub fn pack_row(
        &mut self,
        level: Level,
        row: usize,
        bytes: &[u8],
        members: ByteSet,
        familiar: &ByteSet,
    ) -> bool {
        self.bits.as_mut().is_some_and(|bits| {
            bits.grow_to(row + 1);
            pack(level, bytes, familiar, &members, bits.row_mut(row))
        })
    }
}
