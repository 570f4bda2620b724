//! A few cells of a large grid, in memory that grows with their number and not with the grid.

/// With this many bits of filter for each member, about 3% of other cells get past it.
const BITS_FOR_A_MEMBER: usize = 32;

/// A set of cells, each given by its place in reading order. A search asks it about every cell that
/// it settles, so it says "no" by one bit of a hashed filter, and searches only if that is set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SparseSet {
    /// Sorted, and without repeats.
    members: Vec<u32>,
    filter: Vec<u64>,
}

impl SparseSet {
    pub fn new(mut members: Vec<u32>) -> Self {
        members.sort_unstable();
        members.dedup();
        let words = (members.len() * BITS_FOR_A_MEMBER / 64 + 8).next_power_of_two();
        let mut filter = vec![0; words];
        for &member in &members {
            let (word, bit) = filter_bit(member as usize, words);
            filter[word] |= bit;
        }
        Self { members, filter }
    }

    /// The cell's place among the members, if it is one.
    #[inline]
    pub fn position(&self, index: usize) -> Option<usize> {
        let (word, bit) = filter_bit(index, self.filter.len());
        if self.filter[word] & bit == 0 {
            return None;
        }
        self.members.binary_search(&(index as u32)).ok()
    }
}

#[inline]
fn filter_bit(index: usize, words: usize) -> (usize, u64) {
    let hash = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((hash / 64) as usize & (words - 1), 1 << (hash % 64))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn it_agrees_with_a_sorted_list(members in prop::collection::btree_set(0..3000u32, 0..400)) {
            let set = SparseSet::new(members.iter().rev().chain(&members).copied().collect());
            for index in 0..3000 {
                prop_assert_eq!(set.position(index as usize), members.iter().position(|&member| member == index));
            }
        }
    }
}
