//! `POST /maze/path`

use axum::response::Response;

use super::options::{self, Ends};
use super::source::MazeSource;
use crate::answers::{PathAnswer, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{DRAWN_CELLS, Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::Work;
use crate::input::request::{Fields, Request};
use crate::render;
use crate::solver::maze::Moves;

struct PathRequest {
    maze: MazeSource,
    ends: Ends,
    moves: Option<Moves>,
    path_format: PathFormat,
    allow_partial: bool,
    format: Format,
}

impl Request for PathRequest {
    const HAS_GRID: bool = true;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            maze: MazeSource::declare(fields),
            ends: Ends::declare(fields),
            moves: options::moves(fields),
            path_format: options::path_format(fields),
            allow_partial: options::allow_partial(fields),
            format: Format::declare_for_grid(fields),
        }
    }
}

in_spec!(PathRequest);

/// A cheapest route
///
/// Takes the same mazes as `/maze/reachable`. Among equally cheap routes it prefers one that runs
/// straight.
#[utoipa::path(post, path = "/maze/path", tag = "maze", params(PathRequest),
    request_body(content(
        (PathRequest = "application/json", example = json!({"grid": ["S.W..", "..W.E", "....."]})),
        (String = "text/plain", example = "S.W..\n..W.E\n....."),
    )),
    responses((status = 200, description = "The route, or why there is none.",
        content((PathAnswer = "application/json"), (String = "image/svg+xml"))), NoMap))]
pub(in crate::api) async fn maze_path(mut job: Job) -> Result<Response> {
    let request: PathRequest = job.parse().await?;
    let Loaded {
        world: maze,
        mut summary,
    } = request.maze.load(&mut job).await?;
    let trip = request
        .ends
        .noted_trip(&maze, request.allow_partial, &mut summary)?;
    let moves = request.moves.unwrap_or(maze.moves);
    job.add_reply_work(request.format.drawing_work(&summary, DRAWN_CELLS)?);

    job.search(
        Work::route(&maze, trip.goals.cells().len()),
        move |cancel| {
            let journey = maze.journey(&trip, moves, cancel)?;
            Ok(match request.format {
                Format::Json => Reply::Json(PathAnswer::new(
                    &trip,
                    &journey,
                    request.path_format,
                    summary.clone(),
                )?),
                Format::Svg => Reply::Svg(render::journey(&maze, &trip, &journey)),
            })
        },
    )
    .await
}
