//! Commands as requests give them.

use serde::Deserialize;
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use crate::input::request::{Capped, Components, Value, Whole, named_values, object_only};
use crate::solver::lander::Command;

pub(super) const MAX_COMMANDS: usize = 10_000;

pub(super) type Tilt = Whole<i8, -90, 90>;
pub(super) type Power = Whole<u8, 0, 4>;
pub(super) type Commands = Capped<CommandRequest, MAX_COMMANDS>;

/// What to ask of the craft for one turn. It moves at most 15 degrees and 1 power towards it.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct CommandRequest {
    /// The tilt in degrees. A positive tilt pushes to the left. Default: 0.
    #[schema(value_type = Option<i32>, minimum = -90, maximum = 90)]
    pub rotate: Option<Tilt>,
    /// The thrust in m/s². It burns as many litres.
    #[schema(value_type = i32, minimum = 0, maximum = 4)]
    pub power: Power,
}

object_only!(
    CommandRequest,
    r#"a command such as {"rotate": 0, "power": 4}"#
);

named_values!(CommandRequest);

impl From<CommandRequest> for Command {
    fn from(CommandRequest { rotate, power }: CommandRequest) -> Self {
        Self {
            rotate: rotate.unwrap_or_default().0,
            power: power.0,
        }
    }
}

/// The commands of a step, of which there must be at least one.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct StepCommands(pub Commands);

impl Value for StepCommands {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        let list = ArrayBuilder::new().items(CommandRequest::schema(components));
        list.min_items(Some(1)).max_items(Some(MAX_COMMANDS)).into()
    }
}
