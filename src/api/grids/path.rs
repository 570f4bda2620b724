//! `POST /maze/path`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::GridSummary;
use super::legend::MazeLegend;
use super::listing::{Allowance, RouteResult};
use super::options::{Cols, PathFormat, Place, ends, read_maze};
use super::schema::Grid;
use crate::api::App;
use crate::api::problem::Result;
use crate::api::query::{Query, agree, scalar};
use crate::api::reply::{Format, Reply};
use crate::api::upload::Upload;
use crate::render;
use crate::solver::Cell;
use crate::solver::maze::Moves;
use crate::solver::maze::Obstacle;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PathRequest<'a> {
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
    /// Default: `cells`.
    path_format: Option<PathFormat>,
    /// If the goal cannot be reached, give the route to the reachable cell that is closest to it.
    /// Default: false.
    allow_partial: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct PathQuery {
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
    path_format: Option<PathFormat>,
    #[serde(default, deserialize_with = "scalar")]
    allow_partial: Option<bool>,
    /// `svg` returns a drawing, for a grid of up to 1,000,000 cells.
    format: Option<Format>,
}

#[derive(Serialize, ToSchema)]
struct PathAnswer {
    #[serde(flatten)]
    result: RouteResult,
    /// Where a partial route ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Cell>,
    #[serde(flatten)]
    grid: GridSummary,
}

/// A cheapest route
///
/// Takes the same mazes as `/maze/reachable`. Among equally cheap routes it prefers one that runs
/// straight.
#[utoipa::path(post, path = "/maze/path", tag = "maze", params(PathQuery),
    request_body(content(
        (PathRequest = "application/json", example = json!({"grid": ["S.W..", "..W.E", "....."], "moves": "octile"})),
        (String = "text/plain", example = "S.W..\n..W.E\n....."),
    )),
    responses((status = 200, description = "The route, or why there is none.",
        content((PathAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn maze_path(
    State(app): State<App>,
    Query(query): Query<PathQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve_grid(upload, move |body, job| {
        let request: PathRequest = body.fields()?;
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
        let path_format = agree("path_format", request.path_format, query.path_format)?
            .unwrap_or(PathFormat::Cells);
        let allow_partial =
            agree("allow_partial", request.allow_partial, query.allow_partial)?.unwrap_or(false);
        let draw = job.weigh_drawing(maze.size(), query.format)?;

        let obstacle = maze.obstacle(start, goal, moves, job.cancel)?;
        let partial =
            allow_partial && obstacle.is_some_and(|obstacle| obstacle != Obstacle::StartBlocked);
        let nearest = partial
            .then(|| maze.nearest(start, goal, moves, job.cancel))
            .transpose()?;
        let destination = if obstacle.is_none() {
            Some(goal)
        } else {
            nearest
        };
        let route = destination.map_or(Ok(None), |end| {
            maze.router(moves).route(start, end, job.cancel)
        })?;
        if draw {
            return Ok(Reply::Svg(render::maze(
                &maze,
                [start, goal],
                route.as_ref(),
                obstacle,
            )));
        }
        let path = route
            .as_ref()
            .map_or(Ok(None), |route| Allowance::full().list(route, path_format))?;
        let result = RouteResult::new(obstacle, route.as_ref(), moves, path);
        Ok(Reply::Json(PathAnswer {
            result,
            nearest,
            grid: GridSummary::new(maze.size(), notes),
        }))
    })
    .await
}
