//! ASCII to bit rows, 64 bytes at a time, with the widest vectors that the CPU has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use crate::solver::grid::low_bits;

/// A set of ASCII bytes, shaped for the CPU's 16-entry table look-up.
///
/// A byte's low nibble picks an entry, and its high nibble picks a bit of that entry:
///
/// ```text
/// '#' is 0x23, so it is bit 2 of entry 3:  0000_0100
/// 'S' is 0x53, so it is bit 5 of entry 3:  0010_0000
/// ```
#[derive(Clone, Copy, Default)]
pub(crate) struct ByteSet([u8; 16]);

impl ByteSet {
    pub fn of(contains: impl Fn(u8) -> bool) -> Self {
        let mut set = Self::default();
        for byte in (0..128).filter(|&byte| contains(byte)) {
            set.insert(byte);
        }
        set
    }

    /// `byte` must be ASCII.
    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte & 15)] |= 1 << (byte >> 4);
    }

    pub fn contains(&self, byte: u8) -> bool {
        byte.is_ascii() && self.0[usize::from(byte & 15)] >> (byte >> 4) & 1 == 1
    }

    /// The place of the first of `bytes` that is not in the set.
    pub fn first_outside(&self, level: Level, bytes: &[u8]) -> Option<usize> {
        let skipped = 64 * dispatch!(level, simd => blocks_inside(simd, self, bytes));
        let place = bytes[skipped..]
            .iter()
            .position(|&byte| !self.contains(byte))?;
        Some(skipped + place)
    }
}

/// How many whole blocks at the start of `bytes` have only members of `set`.
#[inline(always)]
fn blocks_inside<S: Simd>(simd: S, set: &ByteSet, bytes: &[u8]) -> usize {
    let (blocks, _) = bytes.as_chunks::<64>();
    for (index, block) in blocks.iter().enumerate() {
        if Nibbles::of(simd, block).members(set) != u64::MAX {
            return index;
        }
    }
    blocks.len()
}

/// Sets a bit in `words` for each byte in `members`. Returns whether every byte is in `expected`.
pub(crate) fn pack(
    level: Level,
    bytes: &[u8],
    expected: &ByteSet,
    members: &ByteSet,
    words: &mut [u64],
) -> bool {
    dispatch!(level, simd => pack_blocks(simd, bytes, *expected, *members, words))
}

#[inline(always)]
fn pack_blocks<S: Simd>(
    simd: S,
    bytes: &[u8],
    expected: ByteSet,
    members: ByteSet,
    words: &mut [u64],
) -> bool {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut unexpected = 0;
    for (word, block) in words.iter_mut().zip(blocks) {
        let nibbles = Nibbles::of(simd, block);
        unexpected |= !nibbles.members(&expected);
        *word = nibbles.members(&members);
    }
    if !rest.is_empty() {
        // Bytes above 127 are in no set.
        let mut block = [u8::MAX; 64];
        block[..rest.len()].copy_from_slice(rest);
        let nibbles = Nibbles::of(simd, &block);
        unexpected |= !nibbles.members(&expected) & low_bits(rest.len());
        words[blocks.len()] = nibbles.members(&members);
    }
    unexpected == 0
}

/// 64 bytes, split ready for look-ups in a `ByteSet`.
struct Nibbles<S: Simd> {
    simd: S,
    /// Which entry each byte picks.
    entry: u8x64<S>,
    /// Which bit of that entry it picks, as a mask.
    bit: u8x64<S>,
}

impl<S: Simd> Nibbles<S> {
    #[inline(always)]
    fn of(simd: S, block: &[u8; 64]) -> Self {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let bytes = u8x64::from_slice(simd, block);
        Self {
            simd,
            entry: bytes & 15,
            bit: look_up(simd, &BITS, bytes >> 4),
        }
    }

    /// A bit for each byte that is in `set`.
    #[inline(always)]
    fn members(&self, set: &ByteSet) -> u64 {
        let picked = look_up(self.simd, &set.0, self.entry) & self.bit;
        !picked.simd_eq(0).to_bitmask()
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, table)).swizzle_dyn_within_blocks(indices)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::{seeded, vector_levels};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_vector_width_agrees_with_a_byte_loop(
            bytes in vec(prop_oneof![50 => 0..128u8, 1 => any::<u8>()], 0..200),
            members: u128,
            missing in 0..400u32,
        ) {
            let is_member = |byte: u8| byte < 128 && members >> byte & 1 == 1;
            let is_expected = |byte: u8| byte < 128 && u32::from(byte) != missing;
            let mut words = [0; 4];
            for (index, &byte) in bytes.iter().enumerate() {
                words[index / 64] |= u64::from(is_member(byte)) << (index % 64);
            }
            let first_unexpected = bytes.iter().position(|&byte| !is_expected(byte));

            let expected = ByteSet::of(is_expected);
            for level in vector_levels() {
                let mut packed = [0; 4];
                let is_clean = pack(level, &bytes, &expected, &ByteSet::of(is_member), &mut packed);
                prop_assert_eq!(packed, words);
                prop_assert_eq!(is_clean, first_unexpected.is_none());
                prop_assert_eq!(expected.first_outside(level, &bytes), first_unexpected);
            }
        }
    }
}
