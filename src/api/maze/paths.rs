//! `POST /maze/paths`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::options;
use super::source::MazeSource;
use crate::answers::{PathFormat, PathsAnswer};
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::Work;
use crate::input::request::{Fields, Place, Request, named_values, object_only};
use crate::solver::grid::Size;
use crate::solver::maze::{Moves, Trip};
use crate::solver::{self, Cell};

struct PathsRequest {
    maze: MazeSource,
    queries: Vec<RouteQuery>,
    moves: Option<Moves>,
    path_format: PathFormat,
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
        }
    }
}

in_spec!(PathsRequest);

#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct RouteQuery {
    #[schema(value_type = Cell)]
    start: Place,
    #[schema(value_type = Cell)]
    goal: Place,
}

object_only!(RouteQuery, "a query with `start` and `goal`");

named_values!(RouteQuery);

impl RouteQuery {
    fn trip(&self, size: Size) -> solver::Result<Trip> {
        Ok(Trip {
            start: self.start.within(size, "start")?,
            goal: self.goal.within(size, "goal")?,
            allow_partial: false,
        })
    }
}

fn trips(queries: &[RouteQuery], size: Size) -> Result<Vec<Trip>> {
    let mut trips = Vec::new();
    for (index, query) in queries.iter().enumerate() {
        trips.push(
            query
                .trip(size)
                .map_err(|error| error.under(&format!("queries[{index}]")))?,
        );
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
    responses((status = 200, description = "A result for each query.", body = PathsAnswer)))]
pub(in crate::api) async fn maze_paths(mut job: Job) -> Result<Response> {
    let request: PathsRequest = job.parse().await?;
    let Loaded {
        world: maze,
        summary,
    } = request.maze.load(&mut job).await?;
    let trips = trips(&request.queries, maze.size())?;
    let moves = request.moves.unwrap_or(maze.moves);
    let work = (Work::route(maze.size()) + Work::listing(1)) * trips.len().max(1);

    job.solve(work, move |cancel| {
        let answer =
            PathsAnswer::solve(&maze, &trips, moves, request.path_format, summary, cancel)?;
        Ok(Reply::Json(answer))
    })
    .await
}
