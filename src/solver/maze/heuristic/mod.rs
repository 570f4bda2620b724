//! Lower bounds on the cost from a cell to its goal, which lead A* and jump point search there.
//!
//! The bound for a `walk` is the larger of two: the cost over open ground, and what the maze's
//! `Landmarks` show. `placement` chooses those and measures from them, over the `symmetric` form of
//! the maze's graph, and `repair` follows its changes.
//! For a long route, a `perimeter` around the goals sharpens it. A `Heuristic` is the
//! least of the walk to a goal and the `shortcuts` by links, or through cells that are newer than the landmarks.

mod landmarks;
mod lower_bound;
mod open_ground;
mod perimeter;
mod placement;
mod repair;
mod shortcuts;
mod symmetric;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use landmarks::{GoalBounds, Landmarks, MOST_LANDMARKS};
pub(super) use lower_bound::Heuristic;
pub(super) use open_ground::open_ground_weight;
pub(super) use perimeter::perimeter_area;
pub(super) use placement::place_landmarks;
