//! The one Dijkstra, and the scratch space that searches use.

mod around;
mod dijkstra;
mod labels;
mod queue;

pub(super) use around::{Around, around};
pub(super) use dijkstra::{Dijkstra, Steps, Verdict};
pub(super) use labels::Labels;
pub(super) use queue::Spread;
