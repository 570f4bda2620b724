//! A value for each of a cell's eight neighbours.

use crate::solver::Direction;

/// Indexed by side, which is the order of `Direction::ALL`: the four straight ones come first.
pub(crate) type Around<T> = [T; 8];

/// How far each neighbour is from a cell in reading order.
pub(crate) fn strides(cols: usize) -> Around<isize> {
    std::array::from_fn(|side| stride(side, cols))
}

#[inline(always)]
fn stride(side: usize, cols: usize) -> isize {
    let (down, right) = Direction::ALL[side].offset();
    down * cols as isize + right
}

/// The values next to the one at `here`, in a grid that lies in reading order. Those past the
/// grid's edge mean nothing.
#[inline(always)]
pub(crate) fn around<T: Copy + Default>(values: &[T], here: usize, cols: usize) -> Around<T> {
    std::array::from_fn(|side| {
        let value = values.get(here.wrapping_add_signed(stride(side, cols)));
        value.copied().unwrap_or_default()
    })
}
