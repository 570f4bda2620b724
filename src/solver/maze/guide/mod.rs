//! Lower bounds that lead a search to its goal: straight lines, and landmarks.

mod estimate;
mod even_ground;
mod landmarks;
mod outlook;
mod placement;
#[cfg(test)]
mod tests;

pub(super) use estimate::{Estimate, unhindered_price};
pub(super) use landmarks::{Bearing, Landmarks};
pub(super) use outlook::Outlook;
pub(super) use placement::{CELLS_FOR_LANDMARKS, place_landmarks};
