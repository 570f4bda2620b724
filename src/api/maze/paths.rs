//! `POST /maze/paths`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::options::{self, Ends};
use super::source::MazeSource;
use crate::answers::{Batch, PathFormat, PathsAnswer};
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::{Job, Loaded};
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::Work;
use crate::input::request::{Capped, Fields, GivenCell, Request, named_values, object_only};
use crate::solver::maze::{MAX_GOALS, Maze, Moves, Trip};
use crate::solver::{self, Cell, Error};

struct PathsRequest {
    maze: MazeSource,
    queries: Vec<RouteQuery>,
    moves: Option<Moves>,
    path_format: PathFormat,
    allow_partial: bool,
}

impl Request for PathsRequest {
    const HAS_GRID: bool = true;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            maze: MazeSource::declare(fields),
            queries: fields.required_list::<_, 20_000>("queries", "Each is answered in turn."),
            moves: options::moves(fields),
            path_format: fields
                .option("path_format", "Default: `none`.")
                .unwrap_or(PathFormat::None),
            allow_partial: options::allow_partial(fields),
        }
    }
}

in_spec!(PathsRequest);

#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct RouteQuery {
    #[schema(value_type = Cell)]
    start: GivenCell,
    #[schema(value_type = Option<Cell>)]
    goal: Option<GivenCell>,
    /// In place of `goal`: the cheapest of these to reach. A request has at most 100,000 in all.
    #[schema(value_type = Option<Vec<Cell>>)]
    goals: Option<Capped<GivenCell, MAX_GOALS>>,
}

object_only!(RouteQuery, "a query with `start` and `goal`");

named_values!(RouteQuery);

impl RouteQuery {
    fn into_trip(self, maze: &Maze, allow_partial: bool) -> solver::Result<Trip> {
        if self.goal.is_none() && self.goals.is_none() {
            return Err(Error::request(
                "goal",
                "A query is missing its `goal`, or `goals`.",
            ));
        }
        let ends = Ends {
            start: Some(self.start),
            goal: self.goal,
            goals: self.goals.map(|goals| goals.kept),
        };
        ends.trip(maze, allow_partial)
    }
}

fn trips(queries: Vec<RouteQuery>, maze: &Maze, allow_partial: bool) -> solver::Result<Vec<Trip>> {
    let goals: usize = queries
        .iter()
        .flat_map(|query| &query.goals)
        .map(|goals| goals.count)
        .sum();
    if goals > MAX_GOALS {
        let message = format!(
            "The queries have {goals} `goals` in all, over the limit of {MAX_GOALS}. Send fewer \
             at a time."
        );
        return Err(Error::limit(message).in_field("queries"));
    }
    let mut trips = Vec::new();
    for (index, query) in queries.into_iter().enumerate() {
        let trip = query.into_trip(maze, allow_partial);
        trips.push(trip.map_err(|error| error.under(&format!("queries[{index}]")))?);
    }
    Ok(trips)
}

/// Many routes in one maze
///
/// Reads and prepares the maze once, then answers up to 20,000 queries as `/maze/path` would.
#[utoipa::path(post, path = "/maze/paths", tag = "maze", params(PathsRequest),
    request_body(content = PathsRequest, example = json!({"grid": [".W.", ".W.", "..."], "queries": [
        {"start": {"row": 0, "col": 0}, "goal": {"row": 0, "col": 2}},
        {"start": {"row": 0, "col": 0}, "goal": {"row": 1, "col": 1}},
    ]})),
    responses((status = 200, description = "A result for each query.", body = PathsAnswer), NoMap))]
pub(in crate::api) async fn maze_paths(mut job: Job) -> Result<Response> {
    let request: PathsRequest = job.parse().await?;
    let Loaded {
        world: maze,
        summary,
    } = request.maze.load(&mut job).await?;
    let trips = trips(request.queries, &maze, request.allow_partial)?;
    let moves = request.moves.unwrap_or(maze.moves);
    let work = trips
        .iter()
        .map(|trip| Work::route(&maze, trip.goals.cells().len()) + Work::listing(1))
        .sum();

    let mut batch = Batch::new(trips, request.path_format, summary);
    job.search(work, move |cancel| {
        Ok(Reply::Json(batch.solve(&maze, moves, cancel)?))
    })
    .await
}
