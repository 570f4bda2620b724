//! The one Dijkstra, and the scratch space that searches use.
//!
//! `Dijkstra` runs on anything that is a `Graph`: a maze's steps, those steps made symmetric for
//! landmarks, or heights. It keeps each cell's cost in `Labels`, and orders cells in a `BucketQueue`.
//! Where all steps are equal, it can fill the same labels `breadth_first`.

mod breadth_first;
mod dijkstra;
mod labels;
mod queue;

pub(super) use breadth_first::EqualSteps;
pub(super) use dijkstra::{Dijkstra, Graph, LinkStep, Visit};
pub(super) use labels::Labels;
pub(super) use queue::WeightRange;
