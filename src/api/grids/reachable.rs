//! `POST /maze/reachable`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::GridSummary;
use super::legend::MazeLegend;
use super::listing::Reachability;
use super::options::{Cols, Place, ends, read_maze};
use super::schema::Grid;
use crate::api::App;
use crate::api::problem::Result;
use crate::api::query::{Query, agree, scalar};
use crate::api::reply::Reply;
use crate::api::upload::Upload;
use crate::solver::Cell;
use crate::solver::maze::Moves;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReachableRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Grid, required)]
    grid: Option<&'a RawValue>,
    /// The length of a row, for a flat list.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    legend: Option<MazeLegend>,
    /// Default: the `S` marker, or else the top left.
    #[schema(value_type = Option<Cell>)]
    start: Option<Place>,
    /// Default: the `E` marker, or else the bottom right.
    #[schema(value_type = Option<Cell>)]
    goal: Option<Place>,
    /// Default: `cardinal`, or `octile` for a Moving AI map.
    moves: Option<Moves>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct ReachableQuery {
    #[serde(default, deserialize_with = "scalar")]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    /// As `row,col`.
    #[serde(default, deserialize_with = "Place::from_query")]
    #[param(value_type = Option<String>, pattern = r"^\d+,\d+$")]
    start: Option<Place>,
    /// As `row,col`.
    #[serde(default, deserialize_with = "Place::from_query")]
    #[param(value_type = Option<String>, pattern = r"^\d+,\d+$")]
    goal: Option<Place>,
    moves: Option<Moves>,
}

#[derive(Serialize, ToSchema)]
struct ReachableAnswer {
    #[serde(flatten)]
    reachability: Reachability,
    #[serde(flatten)]
    grid: GridSummary,
}

/// Can the goal be reached?
///
/// Floor is `.`, space, `0` or `false`. A wall is `W`, `w`, `#`, `X`, `x`, `█`, `1` or `true`. `S`
/// and `E` mark the start and the goal. The body may also be the bare grid, with the options in the
/// query. "No" is a 200 with a `reason`.
#[utoipa::path(post, path = "/maze/reachable", tag = "maze", params(ReachableQuery),
    request_body(content(
        (ReachableRequest = "application/json", example = json!({"grid": [".W.", ".W.", "..."]})),
        (String = "text/plain", example = ".W.\n.W.\n..."),
    )),
    responses((status = 200, description = "Whether there is a way.", body = ReachableAnswer)))]
pub(in crate::api) async fn maze_reachable(
    State(app): State<App>,
    Query(query): Query<ReachableQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve_grid(upload, move |body, job| {
        let request: ReachableRequest = body.fields()?;
        let (maze, notes) = read_maze(
            body,
            request.grid,
            request.legend,
            agree("cols", request.cols, query.cols)?,
            job,
        )?;
        let [start, goal] = ends(
            maze.size(),
            [request.start, request.goal],
            [query.start, query.goal],
            [maze.start(), maze.goal()],
        )?;
        let moves = agree("moves", request.moves, query.moves)?.unwrap_or(maze.moves);
        job.weigh(maze.size(), 1)?;

        let reachability = maze.obstacle(start, goal, moves, job.cancel)?.into();
        Ok(Reply::Json(ReachableAnswer {
            reachability,
            grid: GridSummary::new(maze.size(), notes),
        }))
    })
    .await
}
