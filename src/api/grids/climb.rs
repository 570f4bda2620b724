//! `POST /maze/climb`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::GridSummary;
use super::legend::MazeLegend;
use super::listing::Allowance;
use super::options::{Cols, PathFormat, Place, ends};
use super::schema::Grid;
use crate::api::App;
use crate::api::problem::Problem;
use crate::api::problem::Result;
use crate::api::query::{Query, agree, scalar};
use crate::api::reply::{Format, Reply};
use crate::api::upload::Upload;
use crate::input::grid::{Reading, read_heights};
use crate::render;
use crate::solver::Cell;
use crate::solver::maze::climb;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClimbRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Grid, required)]
    grid: Option<&'a RawValue>,
    /// The length of a row, for a flat list.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    /// Known only so that it can be refused with a reason.
    #[schema(ignore)]
    legend: Option<MazeLegend>,
    /// Default: the top left.
    #[schema(value_type = Option<Cell>)]
    start: Option<Place>,
    /// Default: the bottom right.
    #[schema(value_type = Option<Cell>)]
    goal: Option<Place>,
    moves: Option<ClimbMoves>,
    /// Default: `cells`.
    path_format: Option<PathFormat>,
}

/// A climb moves in four directions only.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ClimbMoves {
    Cardinal,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct ClimbQuery {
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
    moves: Option<ClimbMoves>,
    path_format: Option<PathFormat>,
    /// `svg` returns a drawing, for a grid of up to 1,000,000 cells.
    format: Option<Format>,
}

#[derive(Serialize, ToSchema)]
struct ClimbAnswer {
    /// The least sum of absolute height changes.
    cost: u64,
    /// The fewest moves of any route with that cost.
    steps: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Cell>>,
    #[serde(flatten)]
    grid: GridSummary,
}

/// The route with the least climbing
///
/// Each cell is a height: a digit, or in a matrix or separated text, a whole number within
/// ±1,000,000. Going up and going down cost alike.
#[utoipa::path(post, path = "/maze/climb", tag = "maze", params(ClimbQuery),
    request_body(content(
        (ClimbRequest = "application/json", example = json!({"grid": [[0, 7, 0], [1, 9, 2], [1, 2, 2]]})),
        (String = "text/plain", example = "070\n192\n122"),
    )),
    responses((status = 200, description = "The cost and the route.",
        content((ClimbAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn maze_climb(
    State(app): State<App>,
    Query(query): Query<ClimbQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve_grid(upload, move |body, job| {
        let request: ClimbRequest = body.fields()?;
        if request.legend.is_some() {
            return Err(Problem::invalid(
                "legend",
                "A climb takes no `legend`, since every cell is a height.",
            ));
        }
        agree("moves", request.moves, query.moves)?;
        let path_format = agree("path_format", request.path_format, query.path_format)?
            .unwrap_or(PathFormat::Cells);
        let cols = agree("cols", request.cols, query.cols)?;
        let Reading {
            world: heights,
            notes,
        } = read_heights(body.grid(request.grid)?, &job.reading(cols))?;
        let corners = [Cell::new(0, 0), heights.size.bottom_right()];
        let [start, goal] = ends(
            heights.size,
            [request.start, request.goal],
            [query.start, query.goal],
            corners,
        )?;
        let draw = job.weigh_drawing(heights.size, query.format)?;

        let (cost, route) = climb(&heights, start, goal, job.cancel)?;
        if draw {
            return Ok(Reply::Svg(render::climb(&heights, &route, cost)));
        }
        let path = Allowance::full().list(&route, path_format)?;
        Ok(Reply::Json(ClimbAnswer {
            cost,
            steps: route.steps(),
            path,
            grid: GridSummary::new(heights.size, notes),
        }))
    })
    .await
}
