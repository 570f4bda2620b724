//! `POST /maze/paths`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::GridSummary;
use super::legend::MazeLegend;
use super::listing::{Allowance, RouteResult};
use super::options::{Cols, PathFormat, Place, read_maze};
use super::schema::Grid;
use crate::api::App;
use crate::api::fields::{Capped, object_only};
use crate::api::problem::Result;
use crate::api::query::{Query, agree, scalar};
use crate::api::reply::Reply;
use crate::api::upload::Upload;
use crate::solver::Cell;
use crate::solver::grid::Size;
use crate::solver::maze::Obstacle;
use crate::solver::{self, maze::Moves};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PathsRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Grid, required)]
    grid: Option<&'a RawValue>,
    /// The length of a row, for a flat list.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    legend: Option<MazeLegend>,
    #[schema(value_type = Vec<RouteQuery>, max_items = 20_000)]
    queries: Capped<RouteQuery, 20_000>,
    /// Default: `cardinal`, or `octile` for a Moving AI map.
    moves: Option<Moves>,
    /// Default: `none`.
    path_format: Option<PathFormat>,
}

#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct RouteQuery {
    #[schema(value_type = Cell)]
    start: Place,
    #[schema(value_type = Cell)]
    goal: Place,
}

object_only!(RouteQuery, "a query with `start` and `goal`");

impl RouteQuery {
    fn within(&self, size: Size) -> solver::Result<(Cell, Cell)> {
        Ok((
            self.start.within(size, "start")?,
            self.goal.within(size, "goal")?,
        ))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct PathsQuery {
    #[serde(default, deserialize_with = "scalar")]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    moves: Option<Moves>,
    path_format: Option<PathFormat>,
}

#[derive(Serialize, ToSchema)]
struct PathsAnswer {
    /// One for each query, in order.
    results: Vec<RouteResult>,
    #[serde(flatten)]
    grid: GridSummary,
}

/// Many routes in one maze
///
/// Reads and prepares the maze once, then answers up to 20,000 queries as `/maze/path` would.
#[utoipa::path(post, path = "/maze/paths", tag = "maze", params(PathsQuery),
    request_body(content = PathsRequest, example = json!({"grid": [".W.", ".W.", "..."], "queries": [
        {"start": {"row": 0, "col": 0}, "goal": {"row": 0, "col": 2}},
        {"start": {"row": 0, "col": 0}, "goal": {"row": 1, "col": 1}},
    ]})),
    responses((status = 200, description = "A result for each query.", body = PathsAnswer)))]
pub(in crate::api) async fn maze_paths(
    State(app): State<App>,
    Query(query): Query<PathsQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve_grid(upload, move |body, job| {
        let request: PathsRequest = body.json()?;
        let queries = request.queries.items("queries")?;
        let (maze, notes) = read_maze(
            body,
            request.grid,
            request.legend,
            agree("cols", request.cols, query.cols)?,
            job,
        )?;
        let moves = agree("moves", request.moves, query.moves)?.unwrap_or(maze.moves);
        let path_format = agree("path_format", request.path_format, query.path_format)?
            .unwrap_or(PathFormat::None);
        let locate = |(index, query): (usize, &RouteQuery)| {
            query
                .within(maze.size())
                .map_err(|error| error.under(&format!("queries[{index}]")))
        };
        let ends = queries
            .iter()
            .enumerate()
            .map(locate)
            .collect::<solver::Result<Vec<_>>>()?;
        job.weigh(maze.size(), ends.len().max(1))?;

        let mut router = maze.router(moves);
        let mut allowance = Allowance::full();
        let answer = |(start, goal)| {
            let route = router.route(start, goal, job.cancel)?;
            let obstacle = maze
                .blocked_end(start, goal)?
                .or(route.is_none().then_some(Obstacle::NoRoute));
            let path = route
                .as_ref()
                .map_or(Ok(None), |route| allowance.list(route, path_format))?;
            Ok(RouteResult::new(obstacle, route.as_ref(), moves, path))
        };
        let results = ends.into_iter().map(answer).collect::<Result<_>>()?;
        Ok(Reply::Json(PathsAnswer {
            results,
            grid: GridSummary::new(maze.size(), notes),
        }))
    })
    .await
}
