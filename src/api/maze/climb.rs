//! `POST /maze/climb`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::options;
use crate::answers::{ClimbAnswer, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{DRAWN_CELLS, Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::Work;
use crate::input::grid::read_heights;
use crate::input::request::{Fields, GivenCell, GridInput, Request, named_values};
use crate::render;
use crate::solver::Cell;
use crate::solver::maze::climb;

struct ClimbRequest {
    grid: GridInput,
    start: Option<GivenCell>,
    goal: Option<GivenCell>,
    path_format: PathFormat,
    format: Format,
}

impl Request for ClimbRequest {
    const HAS_GRID: bool = true;

    fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        fields.forbid(
            "legend",
            "A climb takes no `legend`, since every cell is a height.",
        );
        let start = fields.option("start", "Default: the top left.");
        let goal = fields.option("goal", "Default: the bottom right.");
        fields.option::<ClimbMoves>("moves", "Only `cardinal`.");
        Self {
            grid,
            start,
            goal,
            path_format: options::path_format(fields),
            format: Format::declare_for_grid(fields),
        }
    }
}

in_spec!(ClimbRequest);

/// A climb moves in four directions only.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ClimbMoves {
    Cardinal,
}

named_values!(ClimbMoves);

/// The route with the least climbing
///
/// Each cell is a height: a digit, or in a matrix or separated text, a whole number within
/// ±1,000,000. Going up and going down cost alike.
#[utoipa::path(post, path = "/maze/climb", tag = "maze", params(ClimbRequest),
    request_body(content(
        (ClimbRequest = "application/json", example = json!({"grid": [[0, 7, 0], [1, 9, 2], [1, 2, 2]]})),
        (String = "text/plain", example = "070\n192\n122"),
    )),
    responses((status = 200, description = "The cost and the route.",
        content((ClimbAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn maze_climb(mut job: Job) -> Result<Response> {
    let request: ClimbRequest = job.parse().await?;
    let Loaded {
        world: heights,
        mut summary,
    } = job
        .read_grid(request.grid, Work::heights, read_heights)
        .await?;
    let size = heights.size;
    let start = GivenCell::or_default(request.start, Cell::new(0, 0), size, "start")?;
    let goal = GivenCell::or_default(request.goal, size.bottom_right(), size, "goal")?;
    summary.echo_ends(Some(start), Some(goal));
    job.add_reply_work(request.format.drawing_work(&summary, DRAWN_CELLS)?);

    job.solve(Work::climb(size), move |cancel| {
        let (cost, route) = climb(&heights, start, goal, cancel)?;
        Ok(match request.format {
            Format::Json => Reply::Json(ClimbAnswer::new(
                cost,
                &route,
                request.path_format,
                summary,
            )?),
            Format::Svg => Reply::Svg(render::climb(&heights, &route, cost)),
        })
    })
    .await
}
