//! `POST /lander/simulate`

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::commands::{CommandRequest, Commands};
use super::standing::Standing;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::in_spec;
use crate::api::work::Work;
use crate::input::request::{
    Fields, Points, Request, SetupFields, StartExact, StartState, named_values, object_only,
};
use crate::solver;

struct SimulateRequest {
    flights: Vec<Trial>,
}

impl Request for SimulateRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let flights =
            fields.required_list::<FlightRequest, 10_000>("flights", "Each is flown in turn.");
        Self {
            flights: flights.into_iter().map(Trial::from).collect(),
        }
    }
}

in_spec!(SimulateRequest);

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

named_values!(FlightRequest);

/// One flight to simulate.
struct Trial {
    setup: SetupFields,
    commands: Commands,
}

impl From<FlightRequest> for Trial {
    fn from(request: FlightRequest) -> Self {
        let FlightRequest {
            scenario,
            surface,
            state,
            exact,
            commands,
        } = request;
        Self {
            setup: SetupFields {
                scenario,
                surface,
                state,
                exact,
            },
            commands,
        }
    }
}

impl Trial {
    fn work(&self) -> Work {
        Work::flight(self.setup.most_points(), self.commands.kept.len())
    }

    /// `index` is its place in the request.
    fn fly(self, index: usize) -> solver::Result<FlightResult> {
        let commands = self
            .commands
            .items(format_args!("flights[{index}].commands"))?;
        let mut flight = self
            .setup
            .into_flight()
            .map_err(|error| error.under(&format!("flights[{index}]")))?;
        for command in commands {
            flight.step(command.into());
        }
        Ok(FlightResult {
            turns: flight.turn,
            standing: (&flight).into(),
        })
    }
}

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
pub(in crate::api) async fn lander_simulate(mut job: Job) -> Result<Response> {
    let SimulateRequest { flights } = job.parse().await?;
    let work = flights.iter().map(Trial::work).sum();

    job.solve(work, move |cancel| {
        let mut results = Vec::new();
        for (index, trial) in flights.into_iter().enumerate() {
            cancel.check()?;
            results.push(trial.fly(index)?);
        }
        Ok(Reply::Json(SimulateAnswer { results }))
    })
    .await
}
