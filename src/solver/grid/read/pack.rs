//! ASCII to bit rows, 64 bytes at a time, with the widest vectors that the CPU has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use crate::solver::grid::bits::low_bits;

/// A set of ASCII bytes. A byte's low nibble picks an entry, and its high nibble a bit of that entry.
#[derive(Clone, Copy)]
pub(super) struct ByteSet([u8; 16]);

impl ByteSet {
    pub fn of(contains: impl Fn(u8) -> bool) -> Self {
        Self(std::array::from_fn(|low| {
            (0..8)
                .map(|high| u8::from(contains(high << 4 | low as u8)) << high)
                .sum()
        }))
    }

    pub fn contains(&self, byte: u8) -> bool {
        byte.is_ascii() && self.0[usize::from(byte & 15)] >> (byte >> 4) & 1 == 1
    }

    pub fn occurs_in(&self, level: Level, bytes: &[u8]) -> bool {
        let (blocks, rest) = bytes.as_chunks::<64>();
        dispatch!(level, simd => occurs_in_blocks(simd, self, blocks))
            || rest.iter().any(|&byte| self.contains(byte))
    }
}

#[inline(always)]
fn occurs_in_blocks<S: Simd>(simd: S, set: &ByteSet, blocks: &[[u8; 64]]) -> bool {
    for block in blocks {
        if Nibbles::of(simd, block).members(set) != 0 {
            return true;
        }
    }
    false
}

/// Sets a bit in `rows[n]` for each byte that is in `sets[n]`. Returns whether every byte is in `expected`.
pub(super) fn pack<const N: usize>(
    level: Level,
    bytes: &[u8],
    expected: &ByteSet,
    sets: &[ByteSet; N],
    rows: [&mut [u64]; N],
) -> bool {
    dispatch!(level, simd => pack_blocks(simd, bytes, expected, sets, rows))
}

#[inline(always)]
fn pack_blocks<S: Simd, const N: usize>(
    simd: S,
    bytes: &[u8],
    expected: &ByteSet,
    sets: &[ByteSet; N],
    mut rows: [&mut [u64]; N],
) -> bool {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let (expected, sets) = (*expected, *sets);
    let mut unexpected = 0;
    for (index, block) in blocks.iter().enumerate() {
        let nibbles = Nibbles::of(simd, block);
        unexpected |= !nibbles.members(&expected);
        for (row, set) in rows.iter_mut().zip(&sets) {
            row[index] = nibbles.members(set);
        }
    }
    if !rest.is_empty() {
        // Bytes above 127 are in no set.
        let mut block = [u8::MAX; 64];
        block[..rest.len()].copy_from_slice(rest);
        let nibbles = Nibbles::of(simd, &block);
        unexpected |= !nibbles.members(&expected) & low_bits(rest.len());
        for (row, set) in rows.iter_mut().zip(&sets) {
            row[blocks.len()] = nibbles.members(set);
        }
    }
    unexpected == 0
}

/// 64 bytes, split ready for look-ups in a `ByteSet`.
struct Nibbles<S: Simd> {
    simd: S,
    low: u8x64<S>,
    high_bit: u8x64<S>,
}

impl<S: Simd> Nibbles<S> {
    #[inline(always)]
    fn of(simd: S, block: &[u8; 64]) -> Self {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let bytes = u8x64::from_slice(simd, block);
        Self {
            simd,
            low: bytes & 15,
            high_bit: look_up(simd, &BITS, bytes >> 4),
        }
    }

    #[inline(always)]
    fn members(&self, set: &ByteSet) -> u64 {
        !(look_up(self.simd, &set.0, self.low) & self.high_bit)
            .simd_eq(0)
            .to_bitmask()
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, table)).swizzle_dyn_within_blocks(indices)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::{seeded, vector_levels};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_vector_width_agrees_with_a_byte_loop(
            bytes in prop::collection::vec(prop_oneof![50 => 0..128u8, 1 => any::<u8>()], 0..200),
            members: u128,
            missing in 0..400u32,
        ) {
            let is_member = |byte: u8| byte < 128 && members >> byte & 1 == 1;
            let is_expected = |byte: u8| byte < 128 && u32::from(byte) != missing;
            let mut words = [0; 4];
            for (index, &byte) in bytes.iter().enumerate() {
                words[index / 64] |= u64::from(is_member(byte)) << (index % 64);
            }
            for level in vector_levels() {
                let mut packed = [0; 4];
                let clean = pack(level, &bytes, &ByteSet::of(is_expected), &[ByteSet::of(is_member)], [&mut packed]);
                prop_assert_eq!(packed, words);
                prop_assert_eq!(clean, bytes.iter().all(|&byte| is_expected(byte)));
                let rare = ByteSet::of(|byte| !is_expected(byte)).occurs_in(level, &bytes);
                prop_assert_eq!(rare, bytes.iter().any(|&byte| byte < 128 && !is_expected(byte)));
            }
        }
    }
}
