//! A value for each of a cell's eight neighbours.

use crate::solver::Direction;

/// Indexed by side, which is the order of `Direction::ALL`: the four straight ones come first.
pub(in crate::solver::maze) type Around<T> = [T; 8];

/// How far each neighbour is from a cell in reading order.
pub(super) fn strides(cols: usize) -> Around<isize> {
    Direction::ALL.map(|direction| {
        let (down, right) = direction.offset();
        down * cols as isize + right
    })
}

/// The values next to the one at `here`, in a grid that lies in reading order. Those past the
/// grid's edge mean nothing.
#[inline(always)]
pub(in crate::solver::maze) fn around<T: Copy + Default>(
    values: &[T],
    here: usize,
    cols: usize,
) -> Around<T> {
    // A width fits in 32 bits. Told so, the compiler drops every bounds check but the first.
    let cols = cols as u32 as usize;
    let from_north_west = values.get(here.wrapping_sub(cols + 1)..);
    let Some(near) = from_north_west.and_then(|rest| rest.get(..2 * cols + 3)) else {
        return one_by_one(values, here, cols);
    };
    std::array::from_fn(|side| {
        let (down, right) = Direction::ALL[side].offset();
        near[(down + 1) as usize * cols + (right + 1) as usize]
    })
}

#[cold]
fn one_by_one<T: Copy + Default>(values: &[T], here: usize, cols: usize) -> Around<T> {
    strides(cols).map(|stride| {
        let value = values.get(here.wrapping_add_signed(stride));
        value.copied().unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_gives_the_same_values_at_every_place() {
        for (rows, cols) in [(1, 1), (1, 5), (5, 1), (3, 2), (4, 7)] {
            let values: Vec<usize> = (1..=rows * cols).collect();
            for here in 0..values.len() {
                assert_eq!(around(&values, here, cols), one_by_one(&values, here, cols));
            }
        }
    }
}
