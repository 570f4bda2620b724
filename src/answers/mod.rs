//! What the grid endpoints compute, in the shapes that they answer with. Nothing here knows of HTTP.
//!
//! There is a file for each kind of response. All of them end with a `GridSummary`, which says how the
//! grid was read, and keep to the `Allowance` on how much one response may list. `options` has what several
//! maze questions take.

mod check;
mod climb;
mod cost;
mod distances;
mod gold;
mod links;
mod listing;
mod map_changes;
mod map_source;
pub(crate) mod npy;
pub(crate) mod options;
mod path_checks;
mod path_question;
mod repaired;
mod routes;
mod summary;
mod table;
mod traffic;

pub(crate) use check::CheckAnswer;
pub(crate) use climb::ClimbAnswer;
pub(crate) use distances::{DistancesAnswer, Include};
pub(crate) use gold::{GoldAnswer, GoldQuestion};
pub(crate) use listing::{PathFormat, STEPS_FOR_A_CELL};
pub(crate) use map_changes::MapChange;
pub(crate) use map_source::{MapInclude, MapSource};
pub(crate) use path_checks::CheckPathsAnswer;
pub(crate) use path_question::PathQuestion;
pub(crate) use repaired::RepairedLevel;
pub(crate) use routes::{Batch, PathAnswer, PathsAnswer, ReachableAnswer};
pub(crate) use summary::GridSummary;
pub(crate) use table::TableAnswer;
pub(crate) use traffic::{TrafficAnswer, TrafficPathFormat};
