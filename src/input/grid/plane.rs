//! The cells of one kind, painted row by row.

use fearless_simd::Level;
use strum::VariantArray;

use super::legend::Role;
use super::pack::{ByteSet, pack};
use crate::solver::grid::{BitGrid, Size};

/// It takes neither room nor time until the first of them is met.
pub(super) struct Plane {
    pub bits: BitGrid,
    /// The bytes that stand for such cells.
    pub bytes: ByteSet,
    pub is_used: bool,
    expected_rows: usize,
}

impl Plane {
    pub fn new(expected: Size) -> Self {
        Self {
            bits: BitGrid::empty(Size {
                rows: 0,
                ..expected
            }),
            bytes: ByteSet::default(),
            is_used: false,
            expected_rows: expected.rows,
        }
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        if self.bits.size().rows == 0 {
            self.bits.reserve_rows(self.expected_rows);
        }
        self.bits.grow_to(row + 1);
        self.bits.row_mut(row)
    }

    /// Returns whether every byte is `familiar`.
    pub fn pack_row(&mut self, level: Level, row: usize, bytes: &[u8], familiar: &ByteSet) -> bool {
        let members = self.bytes;
        pack(level, bytes, familiar, &members, self.row_mut(row))
    }

    /// Each of `roles` is a `Role`, as a byte.
    pub fn paint_row(
        &mut self,
        level: Level,
        row: usize,
        roles: &[u8],
        is_member: fn(Role) -> bool,
    ) {
        if !self.is_used {
            return;
        }
        let mut members = ByteSet::default();
        for &role in Role::VARIANTS.iter().filter(|&&role| is_member(role)) {
            members.insert(role as u8);
        }
        pack(level, roles, &members, &members, self.row_mut(row));
    }

    pub fn finish(mut self, size: Size) -> BitGrid {
        if !self.is_used && self.bits.size().rows == 0 {
            // Memory that is never written takes no room.
            return BitGrid::empty(size);
        }
        self.bits.grow_to(size.rows);
        self.bits
    }
}
