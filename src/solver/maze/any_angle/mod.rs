//! Routes whose segments may run at any angle.
//!
//! The geometry is that of the places, as points of a lattice. A unit that is between four of them overlaps the cells of
//! all four. So a segment is open if each square of the lattice whose inside it crosses allows an octile diagonal.
//!
//! ```text
//! A---o---o---o    The segment from A to B crosses the three squares. So all eight places must be open, and no
//! |   |   |   |    edge may forbid going right or down between them.
//! o---o---o---B
//! ```
//!
//! `segment` says whether one is open, and what it costs. `hull` finds the way round the walls inside a bend, and `taut`
//! pulls a whole route tight.

mod hull;
mod segment;
mod taut;
#[cfg(test)]
mod tests;

pub(super) use segment::Segments;
pub(super) use taut::pull_taut;
