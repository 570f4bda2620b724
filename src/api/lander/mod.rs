//! The lander's routes, one group to a file.

pub(super) mod plan;
pub(super) mod scenarios;
pub(super) mod sessions;
pub(super) mod setup;
pub(super) mod simulate;
pub(super) mod step;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fields::{Capped, Whole, object_only};
use crate::solver::lander::{Command, CrashReason, Exact, Flight, State, Status};

const MAX_COMMANDS: usize = 10_000;

type Tilt = Whole<i8, -90, 90>;
type Power = Whole<u8, 0, 4>;
type Commands = Capped<CommandRequest, MAX_COMMANDS>;

/// What to ask of the craft for one turn. It moves at most 15 degrees and 1 power towards it.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct CommandRequest {
    /// The tilt in degrees. A positive tilt pushes to the left. Default: 0.
    #[schema(value_type = Option<i32>, minimum = -90, maximum = 90)]
    rotate: Option<Tilt>,
    /// The thrust in m/s². It burns as many litres.
    #[schema(value_type = i32, minimum = 0, maximum = 4)]
    power: Power,
}

object_only!(
    CommandRequest,
    r#"a command such as {"rotate": 0, "power": 4}"#
);

impl From<CommandRequest> for Command {
    fn from(CommandRequest { rotate, power }: CommandRequest) -> Self {
        Self {
            rotate: rotate.unwrap_or_default().0,
            power: power.0,
        }
    }
}

/// How a flight stands.
#[derive(Serialize, ToSchema)]
struct Standing {
    /// `flying`, `landed`, `crashed` or `lost`. More may be added.
    #[schema(value_type = String)]
    status: Status,
    /// After a crash, each that applies of `not_flat`, `tilted`, `too_fast_vertically` and
    /// `too_fast_horizontally`. More may be added.
    #[schema(value_type = Vec<String>)]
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
