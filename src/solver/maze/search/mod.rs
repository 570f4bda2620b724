//! The one Dijkstra, and the scratch space that searches use.
//!
//! `Dijkstra` runs on anything that is a `Graph`: a maze's steps, those steps made symmetric for
//! landmarks, or heights. It keeps each cell's cost in `Labels`, and orders cells in a `BucketQueue`.

mod dijkstra;
mod labels;
mod queue;

pub(super) use dijkstra::{Dijkstra, Graph, LinkStep, Visit};
pub(super) use labels::Labels;
pub(super) use queue::WeightRange;
