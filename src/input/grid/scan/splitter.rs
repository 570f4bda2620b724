//! The fast path for cells with a mark between them, as in `0,17,-1`.
//!
//! Marks are found 64 bytes at a time. A grid has few different fields, so each is parsed when it is
//! first met, and after that is known by its bytes.

use fearless_simd::Level;

use super::pack::{ByteSet, pack};
use crate::input::grid::symbols::Symbol;
use crate::solver::grid::ones;

const SLOT_BITS: u32 = 11;
/// How many words of marks are found at once.
const WORDS: usize = 64;

pub(crate) struct Splitter<P> {
    marks: ByteSet,
    parse: P,
    /// Fields of up to seven bytes, each with its mark. Each has one slot, which it takes from any
    /// other.
    known: Box<[(u64, Symbol); 1 << SLOT_BITS]>,
    level: Level,
}

impl<P: Fn(&[u8]) -> Option<Symbol>> Splitter<P> {
    /// `mark` is ASCII, and not 0.
    pub fn new(mark: u8, parse: P) -> Self {
        Self {
            marks: ByteSet::of(|byte| byte == mark),
            parse,
            known: Box::new([(0, Symbol::SPACE); 1 << SLOT_BITS]),
            level: Level::new(),
        }
    }

    /// Gives each field's symbol to `take`. It stops with `None` as soon as that or `parse` does.
    #[inline]
    pub fn split(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(Symbol) -> Option<()>,
    ) -> Option<()> {
        let mut start = 0;
        let mut words = [0; WORDS];
        for (chunk, offset) in bytes.chunks(64 * WORDS).zip((0..).step_by(64 * WORDS)) {
            pack(self.level, chunk, &self.marks, &self.marks, &mut words);
            for (index, &word) in words[..chunk.len().div_ceil(64)].iter().enumerate() {
                for bit in ones(word) {
                    let end = offset + 64 * index + bit;
                    take(self.symbol_of(&bytes[start..], end - start)?)?;
                    start = end + 1;
                }
            }
        }
        take((self.parse)(&bytes[start..])?)
    }

    /// `rest` starts with a field of that `length`, and then a mark.
    #[inline(always)]
    fn symbol_of(&mut self, rest: &[u8], length: usize) -> Option<Symbol> {
        let Some(&eight) = rest.first_chunk().filter(|_| length < 8) else {
            return (self.parse)(&rest[..length]);
        };
        let key = u64::from_le_bytes(eight) & (u64::MAX >> (56 - 8 * length));
        // Multiplying by a large odd number stirs every byte into the top bits.
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        if self.known[slot].0 != key {
            self.known[slot] = (key, (self.parse)(&rest[..length])?);
        }
        Some(self.known[slot].1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_agrees_with_parsing_every_field(fields in prop::collection::vec(r"[\x00 1é]{0,4}|[0-9]{1,9}", 1..3000)) {
            let text = fields.join(",");
            let fingerprint = |field: &[u8]| {
                let sum = field.iter().fold(1_i64, |sum, &byte| sum.wrapping_mul(257).wrapping_add(byte.into()));
                Some(Symbol::Number(sum))
            };
            let mut symbols = Vec::new();
            let outcome = Splitter::new(b',', fingerprint).split(text.as_bytes(), |symbol| {
                symbols.push(symbol);
                Some(())
            });
            let expected: Option<Vec<_>> = fields.iter().map(|field| fingerprint(field.as_bytes())).collect();
            prop_assert_eq!(outcome.map(|()| symbols), expected);
        }
    }
}
