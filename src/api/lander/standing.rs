//! The part of a response that every flight has.

use serde::Serialize;
use utoipa::ToSchema;

use crate::solver::lander::{CrashReason, Exact, Flight, State, Status};

/// How a flight stands.
#[derive(Serialize, ToSchema)]
pub(super) struct Standing {
    /// `flying`, `landed`, `crashed` or `lost`.
    status: Status,
    /// After a crash, each that applies of `not_flat`, `tilted`, `too_fast_vertically` and
    /// `too_fast_horizontally`.
    reasons: Vec<CrashReason>,
    state: State,
    exact: Exact,
}

impl From<&Flight> for Standing {
    fn from(flight: &Flight) -> Self {
        Self {
            status: flight.status(),
            reasons: flight.reasons(),
            state: flight.state(),
            exact: flight.craft.exact,
        }
    }
}
