//! `POST /lander/simulate`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{Points, Setup, StartExact, StartState};
use super::{CommandRequest, Commands, Standing};
use crate::api::App;
use crate::api::fields::{Capped, object_only};
use crate::api::pool::Lane;
use crate::api::problem::Result;
use crate::api::query::{NoOptions, Query};
use crate::api::reply::Reply;
use crate::api::upload::Upload;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SimulateRequest {
    #[schema(value_type = Vec<FlightRequest>, max_items = 10_000)]
    flights: Capped<FlightRequest, 10_000>,
}

/// A set-up as for `POST /lander/sessions`, and the commands to fly from it.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct FlightRequest {
    scenario: Option<String>,
    #[schema(value_type = Option<Vec<Vec<i32>>>)]
    surface: Option<Points>,
    state: Option<StartState>,
    exact: Option<StartExact>,
    /// Flown in order until they or the flight end.
    #[schema(value_type = Vec<CommandRequest>, max_items = 10_000)]
    commands: Commands,
}

object_only!(FlightRequest, "a set-up with `commands`");

#[derive(Serialize, ToSchema)]
struct SimulateAnswer {
    /// One for each flight, in order.
    results: Vec<FlightResult>,
}

#[derive(Serialize, ToSchema)]
struct FlightResult {
    /// How many of the commands were flown.
    turns: u32,
    #[serde(flatten)]
    standing: Standing,
}

/// Fly many flights
///
/// Flies up to 10,000 flights and stores nothing, for learners and tree search. To go on from a
/// result, send its `state` and `exact` as a new set-up.
#[utoipa::path(post, path = "/lander/simulate", tag = "lander",
    request_body(content = SimulateRequest, example = json!({"flights": [
        {"scenario": "episode-1", "commands": [{"power": 4}, {"power": 4}]},
        {"scenario": "episode-1", "state": {"y": 105}, "commands": [{"power": 0}, {"power": 0}]},
    ]})),
    responses((status = 200, description = "How each flight stands.", body = SimulateAnswer)))]
pub(in crate::api) async fn lander_simulate(
    State(app): State<App>,
    _: Query<NoOptions>,
    upload: Upload,
) -> Result<Response> {
    app.solve(Lane::Quick, upload, |body, job| {
        let fly = |(
            index,
            FlightRequest {
                scenario,
                surface,
                state,
                exact,
                commands,
            },
        )| {
            job.cancel.check()?;
            let commands = commands.items(format_args!("flights[{index}].commands"))?;
            let setup = Setup {
                scenario,
                surface,
                state,
                exact,
            };
            let mut flight = setup
                .into_flight()
                .map_err(|error| error.under(&format!("flights[{index}]")))?;
            for command in commands {
                flight.step(command.into());
            }
            Ok(FlightResult {
                turns: flight.turn,
                standing: (&flight).into(),
            })
        };
        let flights = body.json::<SimulateRequest>()?.flights.items("flights")?;
        Ok(Reply::Json(SimulateAnswer {
            results: flights
                .into_iter()
                .enumerate()
                .map(fly)
                .collect::<Result<_>>()?,
        }))
    })
    .await
}
