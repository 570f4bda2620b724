//! `POST /lander/simulate`

use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::commands::{CommandRequest, Commands};
use super::source;
use super::standing::Standing;
use crate::api::problem::{PROBLEM_JSON, ProblemBody, Result};
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{NoSession, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{
    Fields, MAX_LISTED, Points, Request, SetupFields, StartExact, StartState, named_values,
    object_only,
};
use crate::solver::WorkLimit;
use crate::solver::lander::{Command, Flight, Frame};
use crate::solver::{self, Cancel, Error};

#[derive(Default)]
struct SimulateRequest {
    /// Where flights start that name no scenario or surface.
    base: SetupFields,
    session_id: Option<String>,
    /// That session's, once it has been loaded.
    session_flight: Option<Flight>,
    flights: Vec<Trial>,
    history: bool,
}

impl Request for SimulateRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let about = "Each is flown in turn. One that names no `scenario` or `surface` starts from the \
                     set-up or the session beside this list, and its own `state` replaces fields.";
        let flights = fields.required_list::<FlightRequest, 10_000>("flights", about);
        let history = fields.option(
            "history",
            "Add `frames` from turn 0, up to 1,000,000 in all. Default: false.",
        );
        let base = SetupFields::declare(fields);
        Self {
            session_id: source::session_id(fields, !base.is_empty()),
            session_flight: None,
            base,
            flights: flights.into_iter().map(Trial::from).collect(),
            history: history.unwrap_or(false),
        }
    }
}

impl Task for SimulateRequest {
    type Output = Reply<SimulateAnswer>;

    fn estimate(&self) -> Estimate {
        let base_points = self
            .session_flight
            .as_ref()
            .map_or(self.base.most_points(), |flight| {
                flight.surface.points().len()
            });
        let of_trial = |trial: &Trial| {
            let turns = trial.commands.kept.len();
            let frames = estimate::frames(if self.history { turns + 1 } else { 0 });
            estimate::flight(trial.setup.most_points().max(base_points), turns) + frames
        };
        Estimate::About(estimate::flight(base_points, 0) + self.flights.iter().map(of_trial).sum())
    }

    /// It spends nothing from `work`, so it is run only once.
    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        Ok(Reply::Json(std::mem::take(self).fly(work.cancel())?))
    }
}

impl SimulateRequest {
    fn fly(self, cancel: &Cancel) -> solver::Result<SimulateAnswer> {
        let base = match self.session_flight {
            Some(flight) => flight,
            None => self.base.into_setup()?.into_flight()?,
        };
        let mut results = Vec::new();
        let mut listed = 0;
        for (index, trial) in self.flights.into_iter().enumerate() {
            cancel.check()?;
            let result = trial.fly(index, &base, self.history)?;
            listed += result.frames.as_ref().map_or(0, Vec::len);
            if listed > MAX_LISTED {
                let message = format!(
                    "The response would list more than the limit of {MAX_LISTED} frames. Send fewer \
                     flights, or leave out `history`."
                );
                return Err(Error::limit(message).in_field("history"));
            }
            results.push(result);
        }
        Ok(SimulateAnswer { results })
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
    /// `index` is its place in the request.
    fn fly(self, index: usize, base: &Flight, history: bool) -> solver::Result<FlightResult> {
        let commands = self
            .commands
            .items(format_args!("flights[{index}].commands"))?;
        let flight = self
            .setup
            .into_setup()
            .and_then(|setup| setup.into_flight_from(base));
        let mut flight = flight.map_err(|error| error.under(&format!("flights[{index}]")))?;
        let commands: Vec<Command> = commands.into_iter().map(Into::into).collect();
        let mut frames = None;
        if history {
            frames = Some([vec![flight.frame(None)], flight.fly(&commands)].concat());
        } else {
            for command in commands {
                flight.step(command);
            }
        }
        Ok(FlightResult {
            turns: flight.turn,
            standing: (&flight).into(),
            frames,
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
    /// With `history`: every frame from turn 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
}

/// Fly many flights
///
/// Flies up to 10,000 flights and stores nothing, for learners and tree search. To go on from a
/// result, send its `state` and `exact` as a new set-up.
#[utoipa::path(post, path = "/lander/simulate", tag = "lander", params(SimulateRequest),
    request_body(content = SimulateRequest, example = json!({"flights": [
        {"commands": [{"power": 4}, {"power": 4}]},
        {"state": {"fuel": 100}, "commands": [{"power": 0}, {"power": 0}]},
    ]})),
    responses((status = 200, description = "Each flight's status and state.", body = SimulateAnswer),
        NoSession,
        (status = 409, description = "`flight_over`, with the session's `turn`.", body = ProblemBody, content_type = PROBLEM_JSON),
    ))]
pub(in crate::api) async fn lander_simulate(mut job: Job) -> Result<Response> {
    let mut request: SimulateRequest = job.parse().await?;
    if let Some(id) = &request.session_id {
        request.session_flight = Some(source::current_flight(id, &mut job).await?);
    }
    job.solve(request).await
}
