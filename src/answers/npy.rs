//! Costs as a NumPy `.npy` file.

use crate::solver::grid::Size;

/// The format's mark, its version, and the length of the header that follows.
const PREFIX: &[u8] = b"\x93NUMPY\x01\x00\x76\x00";
const HEADER_BYTES: usize = 0x76;

pub(crate) fn byte_count(size: Size) -> usize {
    PREFIX.len() + HEADER_BYTES + size.cells() * size_of::<f32>()
}

/// An array of `float32`, with `inf` for `None`. The `rows` are of that `size`.
pub(crate) fn of_costs(
    size: Size,
    rows: impl Iterator<Item = impl Iterator<Item = Option<f64>>>,
) -> Vec<u8> {
    let header = format!(
        "{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}",
        size.rows, size.cols
    );
    let mut file = Vec::with_capacity(byte_count(size));
    file.extend(PREFIX);
    file.extend(format!("{header:0$}\n", HEADER_BYTES - 1).bytes());
    for row in rows {
        file.extend(
            row.flat_map(|cost| cost.map_or(f32::INFINITY, |cost| cost as f32).to_le_bytes()),
        );
    }
    file
}
