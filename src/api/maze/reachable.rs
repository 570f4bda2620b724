//! `POST /maze/reachable`

use axum::response::Response;

use super::options::{self, Ends};
use super::source::MazeSource;
use crate::answers::ReachableAnswer;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::{Job, Loaded};
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::Work;
use crate::input::request::{Fields, Request};
use crate::solver::maze::Moves;

struct ReachableRequest {
    maze: MazeSource,
    ends: Ends,
    moves: Option<Moves>,
}

impl Request for ReachableRequest {
    const HAS_GRID: bool = true;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            maze: MazeSource::declare(fields),
            ends: Ends::declare(fields),
            moves: options::moves(fields),
        }
    }
}

in_spec!(ReachableRequest);

/// Can the goal be reached?
///
/// Floor is `.`, space, `0` or `false`. A wall is `W`, `w`, `#`, `X`, `x`, `█`, `1` or `true`. `S`
/// and `E` mark the start and the goal. The body may also be the bare grid, with the options in the
/// query. "No" is a 200 with a `reason`.
#[utoipa::path(post, path = "/maze/reachable", tag = "maze", params(ReachableRequest),
    request_body(content(
        (ReachableRequest = "application/json", example = json!({"grid": [".W.", ".W.", "..."]})),
        (String = "text/plain", example = ".W.\n.W.\n..."),
    )),
    responses((status = 200, description = "Whether there is a way.", body = ReachableAnswer), NoMap))]
pub(in crate::api) async fn maze_reachable(mut job: Job) -> Result<Response> {
    let request: ReachableRequest = job.parse().await?;
    let Loaded {
        world: maze,
        mut summary,
    } = request.maze.load(&mut job).await?;
    let trip = request.ends.noted_trip(&maze, false, &mut summary)?;
    let moves = request.moves.unwrap_or(maze.moves);

    job.search(Work::flood(maze.size()), move |cancel| {
        let obstacle = maze.trip_obstacle(&trip, moves, cancel)?;
        Ok(Reply::Json(ReachableAnswer::new(obstacle, summary.clone())))
    })
    .await
}
