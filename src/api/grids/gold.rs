//! `POST /roguelike/gold`

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::GridSummary;
use super::legend::DungeonLegend;
use super::listing::Allowance;
use super::options::{Cols, PathFormat};
use super::schema::Grid;
use crate::api::App;
use crate::api::problem::Result;
use crate::api::query::{Query, agree, scalar};
use crate::api::reply::{Format, Reply};
use crate::api::upload::Upload;
use crate::input::grid::{Reading, read_dungeon};
use crate::render;
use crate::solver::Cancel;
use crate::solver::Cell;
use crate::solver::dungeon::{PieceStatus, Reach};
use crate::solver::grid::Route;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GoldRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Grid, required)]
    grid: Option<&'a RawValue>,
    /// The length of a row, for a flat list.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    legend: Option<DungeonLegend>,
    /// List every piece with its status. Default: false.
    explain: Option<bool>,
    /// How to list a walk over the collected pieces. Default: `none`.
    path_format: Option<PathFormat>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct GoldQuery {
    #[serde(default, deserialize_with = "scalar")]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 1_000_000)]
    cols: Option<Cols>,
    #[serde(default, deserialize_with = "scalar")]
    explain: Option<bool>,
    path_format: Option<PathFormat>,
    /// `svg` returns a drawing, for a grid of up to 1,000,000 cells.
    format: Option<Format>,
}

#[derive(Serialize, ToSchema)]
struct GoldAnswer {
    /// The most pieces that the rogue can collect.
    gold: usize,
    total_gold: usize,
    /// With `explain`: every piece, in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<Vec<Piece>>,
    /// With `path_format`: how many moves the walk takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    /// With `path_format`: one legal walk over every collected piece. It need not be the shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Cell>>,
    #[serde(flatten)]
    grid: GridSummary,
}

#[derive(Serialize, ToSchema)]
struct Piece {
    row: usize,
    col: usize,
    /// `collected`; `guarded` if it could be reached were monsters never to wake; or `walled_off`.
    /// More may be added.
    #[schema(value_type = String)]
    status: PieceStatus,
}

/// How much gold can be collected?
///
/// `@` is the rogue, `$` gold, `#` a wall, and `.` or space floor. Letters, `*` and `&` are
/// sleeping monsters. The rogue moves in eight directions and may pass corners. A monster wakes if
/// the rogue is next to it on two turns in a row, which must never happen. The body may also be the
/// bare grid, with the options in the query.
#[utoipa::path(post, path = "/roguelike/gold", tag = "roguelike", params(GoldQuery),
    request_body(content(
        (GoldRequest = "application/json", example = json!({"grid": ["@....", ".$.g$", "....."], "explain": true})),
        (String = "text/plain", example = "@....\n.$.g$\n....."),
    )),
    responses((status = 200, description = "The gold that can be collected.",
        content((GoldAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn roguelike_gold(
    State(app): State<App>,
    Query(query): Query<GoldQuery>,
    upload: Upload,
) -> Result<Response> {
    app.solve_grid(upload, move |body, job| {
        let request: GoldRequest = body.fields()?;
        let explain = agree("explain", request.explain, query.explain)?.unwrap_or(false);
        let path_format = agree("path_format", request.path_format, query.path_format)?
            .unwrap_or(PathFormat::None);
        let legend = DungeonLegend::resolve(request.legend)?;
        let cols = agree("cols", request.cols, query.cols)?;
        let Reading {
            world: dungeon,
            notes,
        } = read_dungeon(body.grid(request.grid)?, &legend, &job.reading(cols))?;
        let draw = job.weigh_drawing(dungeon.size(), query.format)?;
        let total_gold = dungeon.total_gold();
        let mut allowance = Allowance::full();
        allowance.spend(if explain { total_gold } else { 0 }, "explain")?;

        let reach = dungeon.explore(job.cancel)?;
        if draw {
            let walk = walk(&reach, usize::MAX, job.cancel)?;
            return Ok(Reply::Svg(render::dungeon(
                &dungeon,
                &reach.pieces(job.cancel)?,
                &walk,
            )));
        }
        let gold = reach.gold();
        let walk = match path_format {
            PathFormat::None => None,
            PathFormat::Cells if gold >= allowance.0 => {
                return Err(Allowance::exceeded("path_format"));
            }
            _ => Some(walk(&reach, allowance.0, job.cancel)?),
        };
        let path = walk
            .as_ref()
            .map_or(Ok(None), |walk| allowance.list(walk, path_format))?;
        let piece = |(Cell { row, col }, status)| Piece { row, col, status };
        let pieces = explain
            .then(|| reach.pieces(job.cancel))
            .transpose()?
            .map(|pieces| pieces.into_iter().map(piece).collect());
        let steps = walk.map(|walk| walk.steps());
        let grid = GridSummary::new(dungeon.size(), notes);
        Ok(Reply::Json(GoldAnswer {
            gold,
            total_gold,
            pieces,
            steps,
            path,
            grid,
        }))
    })
    .await
}

fn walk(reach: &Reach, max_turns: usize, cancel: &Cancel) -> Result<Route> {
    reach
        .walk(max_turns, cancel)?
        .ok_or_else(|| Allowance::exceeded("path_format"))
}
